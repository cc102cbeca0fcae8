// Package buildkitetest is a stand-in for Buildkite on loopback, with one pipeline. Only tests import it.
package buildkitetest

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"time"

	"plumbline/data/web/webtest"
)

// The pipeline that the server has, and the token that it takes.
const (
	Pipeline = "acme/engine"
	Token    = "made-up-buildkite-token"
)

// Build is by default a scheduled build of main that has ended.
type Build struct {
	Number                          int64
	Created                         time.Time
	Commit, Branch, Source, Message string
	Running, PullRequest            bool
	Jobs                            []Job
}

// Job is one try of a step.
type Job struct {
	Name             string
	Retried, Expired bool
	// Files are its artifacts, by path.
	Files map[string]string
}

// Server is the stand-in. Its fields are used within Set.
type Server struct {
	*webtest.API
	// Lacks is a scope that the token does not have.
	Lacks string
	// PerMinute, if set, is the user's rate limit, by the Clock.
	PerMinute int
	Clock     *webtest.Clock
	// Refused counts the requests that came after the rate limit was used up.
	Refused int

	builds map[int64]Build
	used   map[time.Time]int // requests, by minute
}

type object = map[string]any

const builds = "/v2/organizations/acme/pipelines/engine/builds"

// New starts a server without builds.
func New(t testing.TB) *Server {
	s := &Server{API: webtest.NewAPI(t), Clock: &webtest.Clock{}, builds: map[int64]Build{}, used: map[time.Time]int{}}
	s.handle("/", "", func(http.ResponseWriter, *http.Request) (int, any) {
		return webtest.Refuse(http.StatusNotFound, "No pipeline found")
	})
	s.handle(builds, "read_builds", s.listBuilds)
	s.handle(builds+"/{number}", "read_builds", s.getBuild)
	s.handle(builds+"/{number}/artifacts", "read_artifacts", s.listArtifacts)
	s.handle(builds+"/{number}/jobs/{job}/artifacts/{id}/download", "read_artifacts", s.download)
	return s
}

// Variables lead a program to this server, as NAME=VALUE.
func (s *Server) Variables() []string {
	return []string{"BUILDKITE_API_URL=" + s.URL, "BUILDKITE_API_TOKEN=" + Token}
}

// AddBuild adds a build, or replaces the one with its number.
func (s *Server) AddBuild(build Build) { s.Set(func() { s.builds[build.Number] = build }) }

func (s *Server) handle(path, scope string, answer func(http.ResponseWriter, *http.Request) (int, any)) {
	s.Handle("GET "+path, func(w http.ResponseWriter, r *http.Request) (int, any) {
		switch {
		case r.Header.Get("Authorization") != "Bearer "+Token:
			return webtest.Refuse(http.StatusUnauthorized, "Authentication required")
		case scope != "" && scope == s.Lacks:
			return webtest.Refuse(http.StatusForbidden, "Your access token doesn't have that scope")
		case !s.isWithinLimit(w.Header()):
			s.Refused++
			return webtest.Refuse(http.StatusTooManyRequests, "You have exceeded your API rate limit")
		}
		return answer(w, r)
	})
}

func (s *Server) isWithinLimit(header http.Header) bool {
	if s.PerMinute == 0 {
		return true
	}
	now := s.Clock.Now()
	minute := now.Truncate(time.Minute)
	s.used[minute]++
	header.Set("RateLimit-User-Remaining", strconv.Itoa(max(0, s.PerMinute-s.used[minute])))
	header.Set("RateLimit-User-Reset", strconv.Itoa(60-now.Second()))
	return s.used[minute] <= s.PerMinute
}

func (s *Server) buildOf(r *http.Request) Build {
	number, _ := strconv.ParseInt(r.PathValue("number"), 10, 64)
	return s.builds[number]
}

func describe(build Build, r *http.Request) object {
	described := object{
		"number":       build.Number,
		"commit":       build.Commit,
		"branch":       cmp.Or(build.Branch, "main"),
		"source":       cmp.Or(build.Source, "schedule"),
		"message":      build.Message,
		"web_url":      fmt.Sprintf("https://buildkite.example/%s/builds/%d", Pipeline, build.Number),
		"created_at":   build.Created,
		"finished_at":  build.Created.Add(time.Duration(len(build.Jobs)) * time.Minute),
		"pull_request": []any{nil, object{}}[build.Number%2], // the documentation has both
	}
	if build.PullRequest {
		described["pull_request"] = object{"id": "7", "base": "main"}
	}
	jobs := []object{{"id": "wait", "type": "waiter"}}
	for id, job := range build.Jobs {
		if !job.Retried || r.URL.Query().Get("include_retried_jobs") == "true" {
			jobs = append(jobs, object{"id": strconv.Itoa(id), "name": job.Name, "retried": job.Retried})
		}
	}
	if r.URL.Query().Get("exclude_jobs") != "true" {
		described["jobs"] = jobs
	}
	return described
}

func (s *Server) getBuild(_ http.ResponseWriter, r *http.Request) (int, any) {
	return http.StatusOK, describe(s.buildOf(r), r)
}

func (s *Server) listBuilds(w http.ResponseWriter, r *http.Request) (int, any) {
	query := r.URL.Query()
	from, _ := time.Parse(time.RFC3339, query.Get("created_from"))
	var listed []object
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(s.builds))) {
		build := s.builds[number]
		isInState := !build.Running || query.Get("state") != "finished"
		if cmp.Or(build.Branch, "main") == query.Get("branch") && !build.Created.Before(from) && isInState {
			listed = append(listed, describe(build, r))
		}
	}
	return http.StatusOK, webtest.Page(w, r, listed, s.PageSize)
}

func (s *Server) listArtifacts(w http.ResponseWriter, r *http.Request) (int, any) {
	build := s.buildOf(r)
	var listed []object
	for jobID, job := range build.Jobs {
		for id, path := range slices.Sorted(maps.Keys(job.Files)) {
			const download = "%s%s/%d/jobs/%d/artifacts/%d/download"
			listed = append(listed, object{
				"job_id":       strconv.Itoa(jobID),
				"path":         path,
				"state":        map[bool]string{false: "finished", true: "expired"}[job.Expired],
				"file_size":    len(job.Files[path]),
				"sha1sum":      fmt.Sprintf("%x", sha1.Sum([]byte(job.Files[path]))),
				"download_url": fmt.Sprintf(download, "http://"+r.Host, builds, build.Number, jobID, id),
			})
		}
	}
	return http.StatusOK, webtest.Page(w, r, listed, s.PageSize)
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) (int, any) {
	jobID, _ := strconv.Atoi(r.PathValue("job"))
	id, _ := strconv.Atoi(r.PathValue("id"))
	files := s.buildOf(r).Jobs[jobID].Files
	content := files[slices.Sorted(maps.Keys(files))[id]]
	address := s.Storage.Put(fmt.Sprintf("%s/%d/%d", r.PathValue("number"), jobID, id), []byte(content))
	w.Header().Set("Location", address)
	return http.StatusFound, object{"url": address}
}
