package store

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/safefile"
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
	names, err := jsonFiles(filepath.Join(s.Dir, JournalFolder))
	if err != nil {
		return nil, err
	}
	files := JournalFiles{}
	for _, name := range names {
		path := filepath.Join(s.Dir, JournalFolder, name)
		raw, err := read(path)
		if err != nil {
			return nil, err
		}
		var entries []Written
		if err := decode(path, raw, &entries); err != nil {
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
	path := filepath.Join(s.Dir, JournalFolder, prefix+hex.EncodeToString(digest[:6])+".json")
	return s.write(safefile.File{Path: path, Content: content})
}
