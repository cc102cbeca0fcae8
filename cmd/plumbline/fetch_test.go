package main

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"plumbline/data/buildkite/buildkitetest"
	"plumbline/data/fixture"
	"plumbline/data/github/githubtest"
	"plumbline/data/web/webtest"
)

// ciService is a stand-in that has April's nights.
type ciService struct {
	api, storage *webtest.Server
	variables    []string
	settings     string
}

// aprilCommit is made up, since the fixtures have none.
func aprilCommit(build int64) string { return strings.Repeat(strconv.FormatInt(build, 10), 10) }

func serveApril(t *testing.T, name string) ciService {
	buildkite, github := buildkitetest.New(t), githubtest.New(t)
	buildkite.Set(func() { buildkite.PageSize = 5 })
	github.Set(func() { github.PageSize = 5 })
	nights, err := os.ReadDir(fixture.Path(t, "april/nightly"))
	if err != nil {
		t.Fatal(err)
	}
	for i, night := range nights {
		files := newProject(t).snapshot(fixture.Path(t, "april/nightly/"+night.Name()))
		number, _ := strconv.ParseInt(night.Name(), 10, 64)
		created, commit := time.Date(2026, 4, i+1, 18, 0, 0, 0, time.UTC), aprilCommit(number)
		jobs := []buildkitetest.Job{{Name: "Perf", Files: files}}
		buildkite.AddBuild(buildkitetest.Build{Number: number, Created: created, Commit: commit, Jobs: jobs})
		artifacts := []githubtest.Artifact{{Name: "perf-results", Content: githubtest.Zip(files)}}
		github.AddRun(githubtest.Run{ID: number, Created: created, Commit: commit, Artifacts: artifacts})
	}
	if name == "buildkite" {
		const settings = "[[fetch]]\nbuildkite = 'acme/engine'\nartifacts = ['**/*result*_*.json']\n"
		return ciService{buildkite.Server, buildkite.Storage.Server, buildkite.Variables(), settings}
	}
	const settings = "[[fetch]]\ngithub = 'acme/engine'\nworkflow = 'nightly.yml'\nartifacts = ['perf-*']\n"
	return ciService{github.Server, github.Storage.Server, github.Join(githubtest.Account{Login: "lead"}), settings}
}

func TestAprilIsFetchedWholeOnceAndAfterAKill(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"buildkite", "github"} {
		t.Run(name, func(t *testing.T) {
			service := serveApril(t, name)
			p := newProject(t)
			p.variables = service.variables
			p.write("plumbline.toml", "results = 'nightly'\n"+service.settings)
			fetch := []string{"fetch", "--from", "2026-04-01"}
			filed := func() []string {
				builds, err := filepath.Glob(p.path("nightly/2026-*/*"))
				p.must(err)
				return builds
			}

			// The oldest night is asked for only once some newer ones are in.
			killed := p.command(binary, fetch...)
			started := make(chan struct{})
			kill := func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
				<-started
				_ = killed.Process.Kill()
				<-r.Context().Done()
			}
			service.storage.Fail("GET /5654/", webtest.Always, kill)
			p.must(killed.Start())
			close(started)
			if killed.Wait() == nil || len(filed()) == 0 || len(filed()) == 12 {
				t.Fatalf("the fetch that was killed filed %v", filed())
			}
			before := filed()
			whole := filepath.Base(before[0])[:4]
			downloads := len(service.storage.Requests("GET /" + whole))

			service.storage.Mend()
			service.api.Fail("page=2", 1, webtest.Status(http.StatusTooManyRequests, "", "Retry-After", "0"))
			said := p.ok(fetch...)
			contains(t, said, fmt.Sprint("filed ", 12-len(before), " build"), fmt.Sprint(len(before), " here already"))
			equal(t, "downloads of a build that was in", len(service.storage.Requests("GET /"+whole)), downloads)
			contains(t, p.read(p.only("nightly/2026-04-04/*/build.json")), `"commit": "`+aprilCommit(5860)+`"`)

			for _, window := range [][]string{{"--from", "2026-04-01", "--to", "2026-04-08"}, nil} {
				plan := append([]string{"plan", "--strict", "--format", "csv"}, window...)
				want := newProject(t).ok(april(t, plan...)...)
				equal(t, "the plan", p.ok(append(plan, "--baselines", fixture.Path(t, "april/baselines"))...), want)
			}

			asked := len(service.api.Requests("artifacts")) + len(service.storage.Requests(""))
			contains(t, p.ok(fetch...), "nothing new; 12 here already")
			equal(t, "requests", len(service.api.Requests("artifacts"))+len(service.storage.Requests("")), asked)
			for _, content := range p.snapshot(".") {
				lacks(t, content, "made-up")
			}
		})
	}
}
