// Package fetch brings the artifacts of a CI service's builds into a results folder.
package fetch

import (
	"context"
	"errors"
	"time"
)

// Service is one pipeline or workflow, on one branch.
type Service interface {
	// Builds lists those that began since a time and have ended.
	Builds(ctx context.Context, since time.Time) ([]Build, error)
	// Artifacts lists a build's. Of a job that was retried, only the last try counts.
	Artifacts(ctx context.Context, build Build) ([]Artifact, error)
}

// Build is one run of a pipeline or a workflow.
type Build struct {
	ID                  int64
	Commit, Branch, URL string
	Created             time.Time
	// Attempt changes when some of the build is run again.
	Attempt string
}

// Artifact is one thing that a build uploaded.
type Artifact struct {
	// Name is what the patterns are matched against: a file's path, or an archive's name.
	Name    string
	Folder  Folder
	Size    int64
	Expired bool
	// Digest is "sha1:HEX" or "sha256:HEX"; "" if the service has none.
	Digest   string
	Download func(ctx context.Context) (Download, error)
}

// Folder is where within its build an artifact goes: that of its job, or one of its own.
type Folder struct {
	// Label may be any text. ID tells apart the folders of one label, such as those of parallel jobs.
	Label, ID string
}

// Download is an artifact's bytes.
type Download struct {
	// Path is that of the one file that Content is; "" if it is a zip archive.
	Path    string
	Content []byte
}

// ErrExpired is what Download returns for an artifact that the service no longer has.
var ErrExpired = errors.New("it has expired")
