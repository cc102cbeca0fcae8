package githubtest

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"plumbline/data/web/webtest"
)

// Workflow is the one that the repository has.
const Workflow = "nightly.yml"

// Run is one of the workflow's. By default it is the first attempt at a scheduled run of main, and has ended.
type Run struct {
	ID                          int64
	Created                     time.Time
	Commit, Branch, Event, Fork string
	Attempt                     int
	Running                     bool
	Artifacts                   []Artifact
}

// Artifact is a zip archive or, with a Filename, one plain file.
type Artifact struct {
	Name, Filename string
	Content        []byte
	Expired        bool

	id int64
}

// Zip packs files, by their names.
func Zip(files map[string]string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		entry, _ := archive.Create(name) // a buffer does not fail
		_, _ = entry.Write([]byte(files[name]))
	}
	_ = archive.Close()
	return packed.Bytes()
}

// AddRun adds a run, or replaces the one with its ID.
func (s *Server) AddRun(run Run) {
	run.Artifacts = slices.Clone(run.Artifacts)
	s.Set(func() {
		for i := range run.Artifacts {
			run.Artifacts[i].id = s.nextID()
		}
		s.runs = append(slices.DeleteFunc(s.runs, func(old *Run) bool { return old.ID == run.ID }), &run)
	})
}

func (s *Server) handleActions() {
	s.handle("GET "+repo+"/actions/workflows/{workflow_id}/runs", "actions: read", s.listRuns)
	s.handle("GET "+repo+"/actions/runs/{run_id}/artifacts", "actions: read", s.listArtifacts)
	s.handle("GET "+repo+"/actions/artifacts/{artifact_id}/{archive_format}", "actions: read", s.download)
}

// readSpan reads a range of times, as ">=A" or "A..B".
func readSpan(span string) (first, last time.Time, err error) {
	from, to, _ := strings.Cut(span, "..")
	if after, isOpen := strings.CutPrefix(span, ">="); isOpen {
		from, to = after, "9999-01-01T00:00:00Z"
	}
	first, firstErr := time.Parse(time.RFC3339, from)
	last, lastErr := time.Parse(time.RFC3339, to)
	return first, last, cmp.Or(firstErr, lastErr)
}

func (s *Server) listRuns(c call) (int, any) {
	if c.PathValue("workflow_id") != Workflow {
		return notFound()
	}
	query := c.URL.Query()
	first, last, err := readSpan(query.Get("created"))
	if err != nil {
		return invalid(err.Error())
	}
	runs := slices.DeleteFunc(slices.Clone(s.runs), func(run *Run) bool {
		return cmp.Or(run.Branch, "main") != query.Get("branch") || run.Created.Before(first) ||
			run.Created.After(last) || run.Running && query.Get("status") == "completed"
	})
	slices.SortFunc(runs, func(a, b *Run) int { return b.Created.Compare(a.Created) })
	const mostFound = 1000
	listed := []object{}
	for _, run := range webtest.Page(c.w, c.Request, runs[:min(len(runs), mostFound)], s.PageSize) {
		listed = append(listed, object{
			"id":              run.ID,
			"run_attempt":     max(run.Attempt, 1),
			"head_sha":        run.Commit,
			"head_branch":     cmp.Or(run.Branch, "main"),
			"event":           cmp.Or(run.Event, "schedule"),
			"created_at":      run.Created.UTC().Format(time.RFC3339),
			"html_url":        fmt.Sprintf("https://github.example/%s/actions/runs/%d", Repository, run.ID),
			"repository":      object{"full_name": Repository},
			"head_repository": object{"full_name": cmp.Or(run.Fork, Repository)},
		})
	}
	return http.StatusOK, object{"total_count": len(runs), "workflow_runs": listed}
}

func (s *Server) listArtifacts(c call) (int, any) {
	at := slices.IndexFunc(s.runs, func(run *Run) bool { return run.ID == c.number("run_id") })
	if at < 0 {
		return notFound()
	}
	listed := []object{}
	for _, artifact := range webtest.Page(c.w, c.Request, s.runs[at].Artifacts, s.PageSize) {
		listed = append(listed, object{
			"id":            artifact.id,
			"name":          artifact.Name,
			"size_in_bytes": len(artifact.Content),
			"expired":       artifact.Expired,
			"digest":        fmt.Sprintf("sha256:%x", sha256.Sum256(artifact.Content)),
		})
	}
	return http.StatusOK, object{"total_count": len(s.runs[at].Artifacts), "artifacts": listed}
}

func (s *Server) download(c call) (int, any) {
	for _, run := range s.runs {
		for _, artifact := range run.Artifacts {
			if artifact.id != c.number("artifact_id") {
				continue
			}
			if artifact.Expired {
				return webtest.Refuse(http.StatusGone, "Artifact has expired")
			}
			address := s.Storage.Put(strconv.FormatInt(run.ID, 10)+"/"+artifact.Name, artifact.Content)
			c.w.Header().Set("Location", address+"&filename="+cmp.Or(artifact.Filename, artifact.Name+".zip"))
			return http.StatusFound, nil
		}
	}
	return notFound()
}
