package store

import (
	"context"
	"os"
	"path/filepath"

	"plumbline/data/paths"
)

// applyingFile is there from before apply replaces its first baseline file until after its last. Git ignores it.
const applyingFile = "applying"

func (s *Store) applyingPath() string { return filepath.Join(s.Dir, outputFolder, applyingFile) }

// Applying calls write, and leaves a mark if it is killed meanwhile. The mark of an earlier kill goes only
// when a write that covers the whole review succeeds. The caller holds the lock.
func (s *Store) Applying(wholeReview bool, write func() error) error {
	wasHalfDone := paths.Exists(s.applyingPath())
	if _, err := s.Export(applyingFile, nil); err != nil {
		return err
	}
	err := write()
	if !wasHalfDone || wholeReview && err == nil {
		_ = os.Remove(s.applyingPath()) // if it stays, apply is asked for once more
	}
	return err
}

// HalfApplied returns the reviews among some folders whose apply was killed.
func HalfApplied(ctx context.Context, dirs []string) []string {
	var killed []string
	for _, dir := range dirs {
		s := &Store{Dir: dir}
		if !paths.Exists(s.applyingPath()) {
			continue
		}
		_ = s.withLock(ctx, func() error { return nil }) // waits for an apply that is still running
		if paths.Exists(s.applyingPath()) {
			killed = append(killed, dir)
		}
	}
	return killed
}
