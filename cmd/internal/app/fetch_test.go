package app

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plumbline/data/buildkite/buildkitetest"
	"plumbline/data/config"
	"plumbline/data/github/githubtest"
	"plumbline/data/web"
	"plumbline/data/web/webtest"
)

const (
	fromBuildkite = "[[fetch]]\nbuildkite = 'acme/engine'\nartifacts = ['**/*.json']\n"
	fromGitHub    = "[[fetch]]\ngithub = 'acme/engine'\nworkflow = 'nightly.yml'\nartifacts = ['perf-*']\n"
)

// fetchTrial is a project, and a stand-in for each service.
type fetchTrial struct {
	*testing.T
	dir       string
	buildkite *buildkitetest.Server
	github    *githubtest.Server
	variables []string
}

func newFetchTrial(t *testing.T) *fetchTrial {
	f := &fetchTrial{T: t, dir: t.TempDir(), buildkite: buildkitetest.New(t), github: githubtest.New(t)}
	f.variables = append(f.buildkite.Variables(), f.github.Join(githubtest.Account{Login: "lead"})...)
	return f
}

func aprilDay(day int) time.Time { return time.Date(2026, 4, day, 18, 0, 0, 0, time.UTC) }

func (f *fetchTrial) fetch(ctx context.Context, settings string) (Fetched, error) {
	f.Helper()
	location := filepath.Join(f.dir, config.FileName)
	if err := os.WriteFile(location, []byte("results = 'results'\n"+settings), 0o666); err != nil {
		f.Fatal(err)
	}
	project := &Project{Inputs: config.Inputs{Config: location}, Listener: Silence{}}
	if err := project.Load(); err != nil {
		return Fetched{}, err
	}
	env := web.Environment{Getenv: webtest.Getenv(f.variables...), Clock: f.buildkite.Clock}
	all, err := New(project).Fetcher.Fetch(ctx, Fetching{Env: env, Now: aprilDay(13)})
	return append(all, Fetched{})[0], err
}

// expect fetches, and requires a part of the error ("" for none) and the files, as "BUILD/PATH=CONTENT".
func (f *fetchTrial) expect(settings, fault string, files ...string) Fetched {
	f.Helper()
	fetched, err := f.fetch(f.Context(), settings)
	said := fmt.Sprint(err)
	if (err == nil) != (fault == "") || !strings.Contains(said, fault) || strings.Contains(said, "made-up") {
		f.Errorf("the error is %v, want %q", err, fault)
	}
	var found []string
	_ = filepath.WalkDir(f.dir, func(path string, entry fs.DirEntry, _ error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, f.dir))
		parts := strings.SplitN(name, "/", 5) // "", results, the day, the build, the rest
		content, _ := os.ReadFile(path)
		switch {
		case bytes.Contains(content, []byte("made-up")):
			f.Errorf("%s holds a token or a signature", name)
		case entry.IsDir() || name == "/"+config.FileName:
		case strings.Contains(name, ".plumbline-fetch") && !strings.Contains(name, "drafts"):
		case len(parts) < 5:
			found = append(found, name)
		case parts[4] != "build.json":
			build, _, _ := strings.Cut(parts[3], "-")
			found = append(found, build+"/"+parts[4]+"="+string(content))
		}
		return nil
	})
	if got, want := strings.Join(found, " "), strings.Join(files, " "); got != want {
		f.Errorf("the files are\n%s\nwant\n%s", got, want)
	}
	return fetched
}

func job(name string, pathsAndContents ...string) buildkitetest.Job {
	files := map[string]string{}
	for i := 0; i < len(pathsAndContents); i += 2 {
		files[pathsAndContents[i]] = pathsAndContents[i+1]
	}
	return buildkitetest.Job{Name: name, Files: files}
}

func (f *fetchTrial) night(day int, jobs ...buildkitetest.Job) {
	f.buildkite.AddBuild(buildkitetest.Build{Number: int64(day), Created: aprilDay(day), Jobs: jobs})
}

func archive(name string, pathsAndContents ...string) githubtest.Artifact {
	return githubtest.Artifact{Name: name, Content: githubtest.Zip(job("", pathsAndContents...).Files)}
}

func (f *fetchTrial) run(day int, artifacts ...githubtest.Artifact) {
	f.github.AddRun(githubtest.Run{ID: int64(day), Created: aprilDay(day), Artifacts: artifacts})
}

func TestOnlyTheBranchsOwnFinishedBuildsAreFetched(t *testing.T) {
	f := newFetchTrial(t)
	for i, build := range []buildkitetest.Build{
		{}, {Source: "api", Message: "the nightly build"}, {Running: true}, {Branch: "topic"},
		{PullRequest: true, Message: "nightly"}, {Created: aprilDay(-90)},
	} {
		build.Number, build.Jobs = int64(i+1), []buildkitetest.Job{job("perf", "a.json", "1", "a.log", "2")}
		if build.Created.IsZero() {
			build.Created = aprilDay(1)
		}
		f.buildkite.AddBuild(build)
	}
	f.expect(fromBuildkite, "", "1/perf/a.json=1")
	f.expect(fromBuildkite+"message = 'nightly'", "", "1/perf/a.json=1", "2/perf/a.json=1")

	f = newFetchTrial(t)
	for i, run := range []githubtest.Run{
		{}, {Event: "push"}, {Running: true}, {Branch: "topic"}, {Event: "pull_request"}, {Event: "issue_comment"},
		{Fork: "stranger/engine"},
	} {
		run.ID, run.Created = int64(i+1), aprilDay(1)
		run.Artifacts = []githubtest.Artifact{archive("perf-a", "a.json", "1"), archive("wheels", "a.whl", "2")}
		f.github.AddRun(run)
	}
	f.expect(fromGitHub, "", "1/perf-a/a.json=1", "2/perf-a/a.json=1")
	f.expect(fromGitHub+"[git]\nbranch = 'topic'", "", "1/perf-a/a.json=1", "2/perf-a/a.json=1", "4/perf-a/a.json=1")
}

func TestARetriedJobCountsOnceEvenAfterAFetch(t *testing.T) {
	f := newFetchTrial(t)
	first, parallel := job(":gpu: Perf", `out\a.json`, "failed"), job(":gpu: Perf", "out/a.json", "parallel")
	f.night(1, first, parallel)
	f.expect(fromBuildkite, "", "1/gpu-Perf/out/a.json=failed", "1/gpu-Perf-2/out/a.json=parallel")
	first.Retried = true
	f.night(1, first, parallel, job(":gpu: Perf", "out/a.json", "retried"))
	f.expect(fromBuildkite, "", "1/gpu-Perf/out/a.json=parallel", "1/gpu-Perf-2/out/a.json=retried")

	f = newFetchTrial(t)
	f.run(1, archive("perf-a", "a.json", "failed"))
	f.expect(fromGitHub, "", "1/perf-a/a.json=failed")
	again := []githubtest.Artifact{archive("perf-a", "a.json", "failed"), archive("perf-a", "b.json", "retried")}
	f.github.AddRun(githubtest.Run{ID: 1, Created: aprilDay(1), Attempt: 2, Artifacts: again})
	f.expect(fromGitHub, "", "1/perf-a/b.json=retried")
}

func TestWhatHasExpiredIsNamedAndWhatWasFiledStays(t *testing.T) {
	f := newFetchTrial(t)
	gone := archive("perf-old", "a.json", "1")
	gone.Expired = true
	f.run(1, gone)
	f.run(2, gone, archive("perf-a", "a.json", "2"))
	f.run(3, archive("perf-late", "a.json", "3")) // it expires between the list and the download
	f.github.Fail("/artifacts/5/zip", 1, webtest.Status(http.StatusGone, ""))
	fetched := f.expect(fromGitHub, "", "2/perf-a/a.json=2")
	var named []string
	for _, expired := range fetched.Expired {
		named = append(named, fmt.Sprint(expired.ID, expired.Names))
	}
	if got := fmt.Sprint(named); got != "[1 [perf-old] 2 [perf-old] 3 [perf-late]]" {
		t.Errorf("expired: %s", got)
	}
	asked := len(f.github.Requests("artifacts"))
	if f.expect(fromGitHub, "", "2/perf-a/a.json=2"); len(f.github.Requests("artifacts")) != asked {
		t.Error("the second fetch asked about artifacts")
	}

	f = newFetchTrial(t)
	old := job("perf", "a.json", "1")
	f.night(1, old)
	f.expect(fromBuildkite, "", "1/perf/a.json=1")
	old.Expired = true
	f.night(1, old, job("other", "b.json", "2"))
	f.expect(fromBuildkite, "", "1/perf/a.json=1")
}

func TestOtherPatternsFetchABuildAnew(t *testing.T) {
	f := newFetchTrial(t)
	f.night(1, job("perf", "out/a.json", "1"))
	f.expect(strings.Replace(fromBuildkite, "**/", "", 1),
		"no build of acme/engine still has an artifact that matches *.json; "+
			"check `artifacts` under [[fetch]] against names such as out/a.json")
	f.expect(fromBuildkite, "", "1/perf/out/a.json=1")
}

func TestAWrongDigestKeepsItsBuildOutAndNoOther(t *testing.T) {
	corrupt := func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = w.Write([]byte("noise")) }
	for settings, folder := range map[string]string{fromBuildkite: "perf", fromGitHub: "perf-a"} {
		f := newFetchTrial(t)
		var all []string
		for day := 1; day <= 5; day++ {
			f.night(day, job("perf", "a.json", "1", "b.json", "2"))
			f.run(day, archive("perf-a", "a.json", "1", "b.json", "2"))
			all = append(all, fmt.Sprint(day, "/", folder, "/a.json=1"), fmt.Sprint(day, "/", folder, "/b.json=2"))
		}
		for _, storage := range []*webtest.Storage{f.buildkite.Storage, f.github.Storage} {
			storage.Fail("GET /[2-5]/(0/1|perf-a)", webtest.Always, corrupt)
			storage.Fail("GET /1/", 1, corrupt)
		}
		f.expect(settings, "differ from its digest", all[:2]...)
		f.buildkite.Storage.Mend()
		f.github.Storage.Mend()
		f.expect(settings, "", all...)
	}
}

func TestAnArchiveStaysInItsFolderAndWithinItsLimits(t *testing.T) {
	packed := func(entries int, header zip.FileHeader) githubtest.Artifact {
		var content bytes.Buffer
		writer := zip.NewWriter(&content)
		for i := range entries {
			entry := header
			entry.Name = fmt.Sprint(i, ".json")
			_, _ = writer.CreateRaw(&entry)
		}
		_ = writer.Close()
		return githubtest.Artifact{Name: "perf-a", Content: content.Bytes()}
	}
	for fault, artifact := range map[string]githubtest.Artifact{
		`"../../../a.json" leads out`: archive("perf-a", "../../../a.json", "1"),
		`"..\\a.json" leads out`:      archive("perf-a", `..\a.json`, "1"),
		`"/a.json" leads out`:         archive("perf-a", "/a.json", "1"),
		"two of its files are called": archive("perf-a", "a.json", "1", "./a.json", "2"),
		"over 10000 files":            packed(10_001, zip.FileHeader{}),
		"or 1 GiB":                    packed(2, zip.FileHeader{UncompressedSize64: 1 << 63}),
		`"0.json" is damaged`:         packed(1, zip.FileHeader{UncompressedSize64: 5}),
		"not a valid zip file":        {Name: "perf-a", Content: []byte("text")},
	} {
		f := newFetchTrial(t)
		f.run(1, archive("perf-b", "b.json", "2"), artifact)
		f.expect(fromGitHub, fault)
	}

	f := newFetchTrial(t)
	var link zip.FileHeader
	link.SetMode(fs.ModeSymlink)
	f.run(1, packed(1, link),
		archive("perf-b", ".benchmarks/b.json", "1", ".git/config", "2", ".gitignore", "3"),
		githubtest.Artifact{Name: "perf-c.csv", Filename: "perf-c.csv", Content: []byte("plain")})
	f.expect(fromGitHub, "", "1/perf-b/_benchmarks/b.json=1", "1/perf-b/_git/config=2", "1/perf-c-csv/perf-c.csv=plain")
}

func TestAServicesFaultsComeWithTheirRemedies(t *testing.T) {
	t.Setenv("PATH", "") // so that there is no gh
	for fault, c := range map[string]struct {
		settings string
		prepare  func(*fetchTrial)
	}{
		"no token for Buildkite; set BUILDKITE_API_TOKEN": {fromBuildkite, setting("BUILDKITE_API_TOKEN=")},
		"401 (Authentication required); the token is":     {fromBuildkite, setting("BUILDKITE_API_TOKEN=stale")},
		"no token for 127.0.0.1; set GH_TOKEN":            {fromGitHub, setting("GH_TOKEN=")},
		"give the token the scope read_artifacts": {fromBuildkite, func(f *fetchTrial) {
			f.buildkite.Set(func() { f.buildkite.Lacks = "read_artifacts" })
		}},
		"give the token the permission `actions: read`": {fromGitHub, func(f *fetchTrial) {
			f.variables = f.github.Join(githubtest.Account{Login: "job", Lacks: []string{"actions: read"}})
		}},
		"500 Internal Server Error, 6 times running": {fromGitHub, func(f *fetchTrial) {
			f.github.Fail("/zip", webtest.Always, webtest.Status(500, ""))
		}},
		"failed (unexpected EOF), 6 times running": {fromBuildkite, func(f *fetchTrial) {
			f.buildkite.Storage.Fail("", webtest.Always, webtest.Drop)
		}},
		"is not Buildkite's": {fromBuildkite, func(f *fetchTrial) {
			f.buildkite.Fail("", 1, webtest.Status(200, "a portal"))
		}},
		"404 (No pipeline found); check the name": {strings.Replace(fromBuildkite, "engine", "engin", 1), nil},
		"the runs of night.yml in acme/engine":    {strings.Replace(fromGitHub, "nightly", "night", 1), nil},
		"no finished scheduled build of master":   {fromBuildkite + "[git]\nbranch = 'master'", nil},
		"nothing says what to fetch":              {"", nil},
		"number 1: write two names":               {strings.Replace(fromGitHub, "acme", "https://host/acme", 1), nil},
		"number 2: an earlier one has the same":   {fromGitHub + fromGitHub, nil},
	} {
		f := newFetchTrial(t)
		for day := 1; day <= 12; day++ {
			f.night(day, job("perf", "a.json", "1"))
			f.run(day, archive("perf-a", "a.json", "1"))
		}
		if c.prepare != nil {
			c.prepare(f)
		}
		f.expect(c.settings, fault)
	}
}

func setting(variable string) func(*fetchTrial) {
	return func(f *fetchTrial) { f.variables = append(f.variables, variable) }
}

func TestASecondFetchOfOneFolderIsRefusedWhileTheFirstRuns(t *testing.T) {
	f := newFetchTrial(t)
	f.night(1, job("perf", "a.json", "1"))
	f.buildkite.Storage.Fail("", 1, func(w http.ResponseWriter, r *http.Request, own http.Handler) {
		f.expect(fromBuildkite, "another fetch is filling")
		own.ServeHTTP(w, r)
	})
	f.expect(fromBuildkite, "", "1/perf/a.json=1")
}
