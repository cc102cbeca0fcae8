package github

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v93/github"

	"plumbline/data/fetch"
)

// Workflow is the runs of one workflow on one branch. It is a fetch.Service.
type Workflow struct {
	Client *Client
	// File is the workflow's, such as nightly.yml.
	File, Branch string
}

// OwnEvents start runs that measure the branch itself. One for a comment or another workflow is also
// said to be on the default branch, though it may have checked out a pull request.
var OwnEvents = []string{"schedule", "push", "workflow_dispatch"}

// Builds implements fetch.Service.
func (w Workflow) Builds(ctx context.Context, since time.Time) ([]fetch.Build, error) {
	const mostFound = 1000 // GitHub ends a search there, so the next goes on from its oldest run
	c := w.Client
	from := since.UTC().Format(time.RFC3339)
	options := &gh.ListWorkflowRunsOptions{Branch: w.Branch, Status: "completed", ListOptions: fullPages}
	file := url.PathEscape(path.Base(w.File))
	var builds []fetch.Build
	for span := ">=" + from; span != options.Created; {
		options.Created = span
		found := 0
		for run, err := range c.api.Actions.ListWorkflowRunsByFileNameIter(ctx, c.Owner, c.Name, file, options) {
			if err != nil {
				return nil, c.cannot("list the runs of "+w.File, readActions, err)
			}
			if w.owns(run) {
				builds = append(builds, buildOf(run))
			}
			if found++; found == mostFound {
				span = from + ".." + run.GetCreatedAt().UTC().Format(time.RFC3339)
				break
			}
		}
	}
	return builds, nil
}

// owns is false of a pull request from a fork's branch of the same name.
func (w Workflow) owns(run *gh.WorkflowRun) bool {
	isOwnRepository := strings.EqualFold(run.GetHeadRepository().GetFullName(), run.GetRepository().GetFullName())
	return isOwnRepository && run.GetHeadBranch() == w.Branch && slices.Contains(OwnEvents, run.GetEvent())
}

func buildOf(run *gh.WorkflowRun) fetch.Build {
	return fetch.Build{
		ID:      run.GetID(),
		Commit:  run.GetHeadSHA(),
		Branch:  run.GetHeadBranch(),
		URL:     run.GetHTMLURL(),
		Created: run.GetCreatedAt().Time,
		Attempt: strconv.Itoa(run.GetRunAttempt()),
	}
}

// Artifacts implements fetch.Service. A job that is run again uploads its name again, with a higher id.
func (w Workflow) Artifacts(ctx context.Context, build fetch.Build) ([]fetch.Artifact, error) {
	c := w.Client
	newest := map[string]*gh.Artifact{}
	for listed, err := range c.api.Actions.ListWorkflowRunArtifactsIter(ctx, c.Owner, c.Name, build.ID, &fullPages) {
		if err != nil {
			return nil, c.cannot("list the artifacts", readActions, err)
		}
		if listed.GetID() >= newest[listed.GetName()].GetID() {
			newest[listed.GetName()] = listed
		}
	}
	var artifacts []fetch.Artifact
	for _, name := range slices.Sorted(maps.Keys(newest)) {
		listed := newest[name]
		artifacts = append(artifacts, fetch.Artifact{
			Name:     name,
			Folder:   fetch.Folder{Label: name},
			Size:     listed.GetSizeInBytes(),
			Expired:  listed.GetExpired(),
			Digest:   listed.GetDigest(),
			Download: func(ctx context.Context) (fetch.Download, error) { return c.download(ctx, listed) },
		})
	}
	return artifacts, nil
}

func (c *Client) download(ctx context.Context, artifact *gh.Artifact) (fetch.Download, error) {
	address := fmt.Sprintf("%srepos/%s/actions/artifacts/%d/zip", c.api.BaseURL(), c.Repository(), artifact.GetID())
	reply, err := c.web.Get(ctx, address)
	switch {
	case err != nil:
		return fetch.Download{}, err
	case reply.Status == http.StatusGone:
		return fetch.Download{}, fetch.ErrExpired
	case reply.Status != http.StatusOK:
		return fetch.Download{}, c.refusal(reply.Status, reply.Message(), readActions)
	}
	// upload-artifact's `archive: false` stores one file as it is.
	_, about, _ := mime.ParseMediaType(reply.Header.Get("Content-Disposition"))
	name := cmp.Or(about["filename"], artifact.GetName())
	if strings.HasSuffix(name, ".zip") || http.DetectContentType(reply.Body) == "application/zip" {
		name = ""
	}
	return fetch.Download{Path: name, Content: reply.Body}, nil
}
