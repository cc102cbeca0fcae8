// Package tui is the shell of the screen: the frame, the keys, slow work and undo. Each screen is a package below it.
// None of them reads a file or does arithmetic on measurements.
package tui

import (
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/preview"
	"plumbline/tui/share"
	"plumbline/tui/triage"
	"plumbline/tui/warnings"
)

// Backend is the screen's only way to the disk. Its methods are called off the event loop, one at a time.
type Backend interface {
	// Load returns the review on disk: the same *Review as before, if nothing changed.
	Load() (*review.Review, error)
	// Save writes a patch before it returns. Even with an error, the review is the one on disk.
	Save(review.Patch) (*review.Review, error)
	// Remember keeps the user's handle outside the review.
	Remember(handle string) error
	Tracker
	preview.Writer
	share.Sharer
	triage.Exporter
}

// Tracker makes a regression known, or forgets some. Even with an error, the review has what is known on disk.
type Tracker interface {
	Track(*incident.Known, review.Note) (*review.Review, error)
	Untrack([]*incident.Known) (*review.Review, error)
}

// Preview is what Write would write.
type Preview = preview.Preview

// Written is the outcome of Write.
type Written = preview.Written

// ShareRequest asks for a sync, or for the pull request.
type ShareRequest = share.Request

// Shared is the outcome of Share.
type Shared = share.Outcome

// Options is what the screen starts with.
type Options struct {
	Backend     Backend
	Watch       *Watch     // in place of Backend
	Bisection   *Bisection // in place of Backend and Review
	Bisector    Bisector
	Review      *review.Review
	Warnings    warnings.Settler
	Renamer     Renamer
	Who         string
	WhoIsChosen bool // otherwise the screen asks, if Who is not a listed owner
	Notice      string
	IsPast      bool          // the review is merged, so the screen offers the next
	Now         func() string // RFC 3339
}
