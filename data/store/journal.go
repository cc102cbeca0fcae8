package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"plumbline/data/paths"
	"plumbline/model"
)

// Written is a value that apply has written, or was about to. An absent Value is a removal.
type Written struct {
	Row   model.RowID  `json:"row"`
	Value model.Number `json:"value"`
}

// Journal is everything that a review has written. It tells the review's own edits from anyone else's.
type Journal map[Written]bool

// JournalFiles is a journal by the names of its files. One apply writes A.json, and a refresh that finds its rows in
// other baseline files adds A.B.json.
type JournalFiles map[string][]Written

func applyOf(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem
}

// All returns the whole journal.
func (files JournalFiles) All() Journal { return files.Within(slices.Collect(maps.Keys(files))) }

// Within returns what was written by the applies that some files record, such as those of a git branch.
func (files JournalFiles) Within(names []string) Journal {
	journal := Journal{}
	for name, entries := range files {
		if slices.ContainsFunc(names, func(other string) bool { return applyOf(other) == applyOf(name) }) {
			for _, entry := range entries {
				journal[entry] = true
			}
		}
	}
	return journal
}

// Journal reads the review's journal.
func (s *Store) Journal() (JournalFiles, error) {
	names, err := jsonFiles(s.path(JournalFolder))
	if err != nil {
		return nil, err
	}
	files := JournalFiles{}
	for _, name := range names {
		var entries []Written
		if err := load(s.path(JournalFolder, name), &entries); err != nil {
			return nil, err
		}
		files[name] = entries
	}
	return files, nil
}

// Record adds to the journal. The caller holds the lock.
func (s *Store) Record(entries []Written) error { return s.record("", entries) }

// RecordMoves repeats the journal's entries under the new ids of their rows. The caller holds the lock.
func (s *Store) RecordMoves(ids map[model.RowID]model.RowID) error {
	files, err := s.Journal()
	if err != nil {
		return err
	}
	for name, entries := range files {
		var moved []Written
		for _, entry := range entries {
			if id, hasMoved := ids[entry.Row]; hasMoved {
				moved = append(moved, Written{Row: id, Value: entry.Value})
			}
		}
		if err := s.record(applyOf(name)+".", moved); err != nil {
			return err
		}
	}
	return nil
}

// record names its file by its content, so that no two branches conflict.
func (s *Store) record(prefix string, entries []Written) error {
	if len(entries) == 0 {
		return nil
	}
	content := append(appendLines(nil, entries, ""), '\n')
	digest := sha256.Sum256(content)
	return writing(fmt.Sprintf("%s/%s%x.json", JournalFolder, prefix, digest[:6]), content).makeIn(s.Dir)
}

// applyingFile is there from before apply replaces its first baseline file until after its last. Git ignores it.
const applyingFile = "applying"

func (s *Store) applyingPath() string { return s.path(outputFolder, applyingFile) }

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
