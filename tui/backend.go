// Package tui is the screen. It reads no file and does no arithmetic on measurements.
package tui

import (
	"plumbline/model/review"
	"plumbline/model/triage"
)

// Backend is the screen's only way to the disk.
type Backend interface {
	// Load returns the review on disk: the same *Review as before, if nothing changed.
	Load() (*review.Review, error)
	// Save writes a patch before it returns. Even with an error, the review is the one on disk.
	Save(review.Patch) (*review.Review, error)
	Preview() (Preview, error)
	// Write edits the baseline files and writes the PR body, unless the review is no longer
	// the one previewed. It says what it did.
	Write(previewed *review.Review) ([]string, error)
	// Export writes an incident's bug report, and returns its path.
	Export(*triage.Incident) (string, error)
	// Remember keeps the user's handle outside the review.
	Remember(handle string) error
}

// Preview is what Write would write.
type Preview struct {
	Diff           string
	Body           []string
	Numbers, Files int
	// Cautions are what the user should know before writing, such as a workload that changed since it was measured.
	Cautions []string
}

// Options is what the screen starts with.
type Options struct {
	Backend     Backend
	Review      *review.Review
	Who         string
	WhoIsChosen bool // otherwise the screen asks, if Who is not a listed owner
	Notice      string
	Now         func() string // RFC 3339
}
