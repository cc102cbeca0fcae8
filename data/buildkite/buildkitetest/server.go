// Package buildkitetest is a stand-in for Buildkite on loopback, with one pipeline. Only tests import it.
package buildkitetest

import (
	"cmp"
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"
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

// Server is the stand-in. Set its fields before the requests that they bear on.
type Server struct {
	*webtest.Server
	Storage *webtest.Storage
	// PageSize is the most that a page holds.
	PageSize int
	// Lacks is a scope that the token does not have.
	Lacks string
	// PerMinute, if set, is the user's rate limit, by the Clock.
	PerMinute int
	Clock     *webtest.Clock

	mutex   sync.Mutex
	builds  map[int64]Build
	used    map[time.Time]int // requests, by minute
	refused int
}

type object = map[string]any

const builds = "/v2/organizations/acme/pipelines/engine/builds"

// Set runs a change of the server's fields between requests.
func (s *Server) Set(change func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	change()
}

// New starts a server without builds.
func New(t testing.TB) *Server {
	s := &Server{PageSize: 100, Clock: &webtest.Clock{}, builds: map[int64]Build{}, used: map[time.Time]int{}}
	s.Storage = webtest.NewStorage(t)
	mux := http.NewServeMux()
	mux.Handle("GET /", s.admit("", func(http.ResponseWriter, *http.Request) (int, any) {
		return http.StatusNotFound, object{"message": "No pipeline found"}
	}))
	mux.Handle("GET "+builds, s.admit("read_builds", s.listBuilds))
	mux.Handle("GET "+builds+"/{number}", s.admit("read_builds", s.getBuild))
	mux.Handle("GET "+builds+"/{number}/artifacts", s.admit("read_artifacts", s.listArtifacts))
	mux.Handle("GET "+builds+"/{number}/jobs/{job}/artifacts/{id}/download", s.admit("read_artifacts", s.download))
	s.Server = webtest.Serve(t, mux)
	return s
}

// Variables lead a program to this server, as NAME=VALUE.
func (s *Server) Variables() []string {
	return []string{"BUILDKITE_API_URL=" + s.URL, "BUILDKITE_API_TOKEN=" + Token}
}

// AddBuild adds a build, or replaces the one with its number.
func (s *Server) AddBuild(build Build) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.builds[build.Number] = build
}

// Refused counts the requests that came after the rate limit was used up.
func (s *Server) Refused() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.refused
}

func (s *Server) admit(scope string, answer func(http.ResponseWriter, *http.Request) (int, any)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		var status int
		var reply any
		switch {
		case r.Header.Get("Authorization") != "Bearer "+Token:
			status, reply = http.StatusUnauthorized, object{"message": "Authentication required"}
		case scope != "" && scope == s.Lacks:
			status, reply = http.StatusForbidden, object{"message": "Your access token doesn't have that scope"}
		case !s.isWithinLimit(w.Header()):
			s.refused++
			status, reply = http.StatusTooManyRequests, object{"message": "You have exceeded your API rate limit"}
		default:
			status, reply = answer(w, r)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(reply)
	}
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
