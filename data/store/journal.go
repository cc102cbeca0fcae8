package store

import (
	"crypto/sha256"
	"encoding/hex"
	"path/filepath"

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

// Journal reads the review's journal.
func (s *Store) Journal() (Journal, error) {
	names, err := jsonFiles(filepath.Join(s.Dir, writtenFolder))
	if err != nil {
		return nil, err
	}
	journal := Journal{}
	for _, name := range names {
		path := filepath.Join(s.Dir, writtenFolder, name)
		raw, err := read(path)
		if err != nil {
			return nil, err
		}
		var entries []Written
		if err := decode(path, raw, &entries); err != nil {
			return nil, err
		}
		for _, entry := range entries {
			journal[entry] = true
		}
	}
	return journal, nil
}

// Record adds to the journal, in a file named by its content, so that no two branches conflict.
// The caller holds the lock.
func (s *Store) Record(entries []Written) error {
	if len(entries) == 0 {
		return nil
	}
	content := append(appendLines(nil, entries, ""), '\n')
	digest := sha256.Sum256(content)
	path := filepath.Join(s.Dir, writtenFolder, hex.EncodeToString(digest[:6])+".json")
	return s.write(safefile.File{Path: path, Content: content})
}
