package fetch_test

import (
	"fmt"
	"testing"
	"time"

	"plumbline/data/buildkite"
	"plumbline/data/buildkite/buildkitetest"
	"plumbline/data/fetch"
	"plumbline/data/github"
	"plumbline/data/github/githubtest"
	"plumbline/data/web"
	"plumbline/data/web/webtest"
)

var first = time.Date(2026, 3, 1, 18, 0, 0, 0, time.UTC)

func syntheticFiles(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("out/%d.json", i)] = fmt.Sprintf(`{"latency_ms": %d}`, i)
	}
	return files
}

func pipeline(t testing.TB, builds, files int) (*buildkitetest.Server, fetch.Service) {
	server := buildkitetest.New(t)
	for i := range builds {
		jobs := []buildkitetest.Job{{Files: syntheticFiles(files)}}
		server.AddBuild(buildkitetest.Build{Number: int64(i + 1), Created: first.AddDate(0, 0, i), Jobs: jobs})
	}
	env := web.Environment{Getenv: webtest.Getenv(server.Variables()...), Clock: server.Clock}
	service, err := buildkite.Connect(env, buildkitetest.Pipeline)
	if err != nil {
		t.Fatal(err)
	}
	service.Branch = "main"
	return server, service
}

func workflow(t testing.TB, runs, files int) (*githubtest.Server, fetch.Service) {
	server := githubtest.New(t)
	artifacts := []githubtest.Artifact{{Name: "perf", Content: githubtest.Zip(syntheticFiles(files))}}
	for i := range runs {
		created := first.Add(time.Duration(i) * time.Hour)
		server.AddRun(githubtest.Run{ID: int64(i + 1), Created: created, Artifacts: artifacts})
	}
	client, err := github.ConnectTo(t.Context(), server.Environment(githubtest.Account{}), githubtest.Repository)
	if err != nil {
		t.Fatal(err)
	}
	return server, github.Workflow{Client: client, File: githubtest.Workflow, Branch: "main"}
}

func fetchAll(t testing.TB, service fetch.Service, atOnce, builds int) {
	var last fetch.Progress
	outcome, err := fetch.Run(t.Context(), fetch.Request{
		Service:  service,
		Patterns: []string{"**"},
		Results:  t.TempDir(),
		AtOnce:   atOnce,
		Progress: func(progress fetch.Progress) { last = progress },
	})
	if err != nil || len(outcome.Filed) != builds {
		t.Fatalf("%d builds were filed: %v, %v", len(outcome.Filed), outcome.Failed, err)
	}
	if want := (fetch.Progress{Done: builds, Builds: builds, Files: builds * outcome.Filed[0].Files}); last != want {
		t.Errorf("the progress ends at %+v, want %+v", last, want)
	}
}

func TestBuildkitesLimitIsKept(t *testing.T) {
	server, service := pipeline(t, 3, 50)
	server.Set(func() { server.PerMinute = 50 })
	fetchAll(t, service, 1, 3)
	// 157 requests fill three minutes, and begin a fourth.
	server.Set(func() {
		if server.Refused > 0 || server.Clock.Slept() != 3*time.Minute {
			t.Errorf("%d requests were refused in %s", server.Refused, server.Clock.Slept())
		}
	})
}

func TestRunsAreFoundPastGitHubsThousand(t *testing.T) {
	server, service := workflow(t, 1010, 0)
	builds, err := service.Builds(t.Context(), first)
	ids := map[int64]bool{}
	for _, build := range builds {
		ids[build.ID] = true
	}
	if err != nil || len(ids) != 1010 || len(server.Requests("")) != 11 {
		t.Errorf("%d runs were found (%v)", len(ids), err)
	}
}

// BenchmarkFetch takes three minutes, nearly all of them spent waiting for one request at a time.
func BenchmarkFetch(b *testing.B) {
	const builds, files, latency, target = 30, 50, 50 * time.Millisecond, 4
	buildkiteServer, fromBuildkite := pipeline(b, builds, files)
	githubServer, fromGitHub := workflow(b, builds, files)
	for _, server := range []*webtest.Server{
		buildkiteServer.Server, buildkiteServer.Storage.Server, githubServer.Server, githubServer.Storage.Server,
	} {
		server.Delay(latency)
	}
	for name, service := range map[string]fetch.Service{"buildkite": fromBuildkite, "github": fromGitHub} {
		b.Run(name, func(b *testing.B) {
			start := time.Now()
			fetchAll(b, service, 1, builds)
			singly := time.Since(start)
			for b.Loop() {
				fetchAll(b, service, fetch.AtOnce, builds)
			}
			speedup := singly.Seconds() * float64(b.N) / b.Elapsed().Seconds()
			b.ReportMetric(singly.Seconds(), "s-singly")
			b.ReportMetric(speedup, "x-faster")
			if speedup < target {
				b.Errorf("it is %.1f times as fast as one request at a time, and the target is %d", speedup, target)
			}
		})
	}
}
