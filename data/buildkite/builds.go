package buildkite

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/fetch"
)

// The scopes of a token.
const (
	readBuilds    = "read_builds"
	readArtifacts = "read_artifacts"
)

type build struct {
	Number   int64     `json:"number"`
	Commit   string    `json:"commit"`
	Branch   string    `json:"branch"`
	Message  string    `json:"message"`
	Source   string    `json:"source"`
	URL      string    `json:"web_url"`
	Created  time.Time `json:"created_at"`
	Finished string    `json:"finished_at"`
	// PullRequest is null or empty for any other build.
	PullRequest map[string]jsontext.Value `json:"pull_request"`
	Jobs        []job                     `json:"jobs"`
}

type job struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Retried bool   `json:"retried"`
}

type artifact struct {
	Job     string `json:"job_id"`
	Path    string `json:"path"`
	State   string `json:"state"`
	Size    int64  `json:"file_size"`
	SHA1    string `json:"sha1sum"`
	Address string `json:"download_url"`
}

// Builds implements fetch.Service.
func (p *Pipeline) Builds(ctx context.Context, since time.Time) ([]fetch.Build, error) {
	query := url.Values{
		"branch":           {p.Branch},
		"state":            {"finished"},
		"created_from":     {since.UTC().Format(time.RFC3339)},
		"exclude_jobs":     {"true"},
		"exclude_pipeline": {"true"},
		"per_page":         {"100"},
	}
	listed, err := list[build](ctx, p, p.address+"/builds?"+query.Encode(), readBuilds)
	var builds []fetch.Build
	for _, b := range listed {
		if !p.wants(b) {
			continue
		}
		if b.Commit == "HEAD" { // no job has checked it out
			b.Commit = ""
		}
		builds = append(builds, fetch.Build{
			ID:      b.Number,
			Commit:  b.Commit,
			Branch:  b.Branch,
			URL:     b.URL,
			Created: b.Created,
			Attempt: b.Finished,
		})
	}
	return builds, err
}

func (p *Pipeline) wants(b build) bool {
	if len(b.PullRequest) > 0 || b.Branch != p.Branch {
		return false
	}
	if p.Message != "" {
		return strings.Contains(b.Message, p.Message)
	}
	return b.Source == "schedule"
}

// Artifacts implements fetch.Service. Each job has a folder, since two may upload one path.
func (p *Pipeline) Artifacts(ctx context.Context, b fetch.Build) ([]fetch.Artifact, error) {
	address := fmt.Sprintf("%s/builds/%d", p.address, b.ID)
	listed, err := list[artifact](ctx, p, address+"/artifacts?per_page=100", readArtifacts)
	if err != nil || len(listed) == 0 {
		return nil, err
	}
	whole, _, err := get[build](ctx, p, address+"?include_retried_jobs=true&exclude_pipeline=true", readBuilds)
	if err != nil {
		return nil, err
	}
	jobs := map[string]job{}
	for _, j := range whole.Jobs {
		jobs[j.ID] = j
	}
	var artifacts []fetch.Artifact
	for _, a := range listed {
		if jobs[a.Job].Retried || a.State == "new" || a.State == "error" { // these two were never uploaded
			continue
		}
		found := fetch.Artifact{
			Name:     strings.ReplaceAll(a.Path, `\`, "/"),
			Folder:   fetch.Folder{Label: jobs[a.Job].Name, ID: a.Job},
			Size:     a.Size,
			Expired:  a.State == "expired" || a.State == "deleted",
			Download: func(ctx context.Context) (fetch.Download, error) { return p.download(ctx, a) },
		}
		if a.SHA1 != "" {
			found.Digest = "sha1:" + a.SHA1
		}
		// A job may upload a path again, and the later upload counts.
		artifacts = slices.DeleteFunc(artifacts, func(earlier fetch.Artifact) bool {
			return earlier.Name == found.Name && earlier.Folder == found.Folder
		})
		artifacts = append(artifacts, found)
	}
	return artifacts, nil
}

func (p *Pipeline) download(ctx context.Context, a artifact) (fetch.Download, error) {
	reply, err := p.web.Get(ctx, a.Address)
	switch {
	case err != nil:
		return fetch.Download{}, err
	case reply.Status == http.StatusGone || reply.Status == http.StatusNotFound:
		return fetch.Download{}, fetch.ErrExpired
	case reply.Status != http.StatusOK:
		return fetch.Download{}, p.refusal(reply, readArtifacts)
	}
	return fetch.Download{Path: a.Path, Content: reply.Body}, nil
}
