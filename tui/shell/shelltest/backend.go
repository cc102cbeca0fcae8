package shelltest

import (
	"cmp"
	"context"

	"plumbline/model/incident"
	"plumbline/model/review"
)

// Memory is a shell.Backend without a disk.
type Memory struct {
	Saved     *review.Review
	SaveFault error
	Tracked   []*incident.Known
}

// Review implements shell.Backend.
func (m *Memory) Review() *review.Review { return m.Saved }

// Reload implements shell.Backend.
func (m *Memory) Reload(context.Context) error { return nil }

// Now implements shell.Backend.
func (m *Memory) Now() string { return "now" }

// Track implements shell.Backend.
func (m *Memory) Track(regression *incident.Known, _ review.Note) error {
	m.Tracked = append(m.Tracked, regression)
	return nil
}

// Untrack implements shell.Backend.
func (m *Memory) Untrack([]*incident.Known) error { return nil }

// Save applies a patch, unless there is a SaveFault.
func (m *Memory) Save(_ context.Context, patch review.Patch) error {
	next, err := m.Saved.Apply(patch)
	if err = cmp.Or(m.SaveFault, err); err == nil {
		m.Saved = next
	}
	return err
}
