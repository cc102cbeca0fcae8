package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/review"
)

// modelFiles is what was last read of one model.
type modelFiles struct {
	evidenceInfo fs.FileInfo
	decisions    []byte // nil if there is no such file
	review       *review.ModelReview
	encoded      encodedRows
}

func sameFile(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

func (s *Store) loadModel(name string) (*modelFiles, error) {
	evidencePath := s.path(evidenceFolder, name)
	decisionsPath := s.path(decisionsFolder, name)
	info, err := os.Stat(evidencePath)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", evidencePath, textfile.Cause(err))
	}
	decisions, err := read(decisionsPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	known := s.models[name]
	sameEvidence := known != nil && sameFile(info, known.evidenceInfo)
	if sameEvidence && bytes.Equal(decisions, known.decisions) {
		return known, nil
	}
	files := &modelFiles{evidenceInfo: info, decisions: decisions, encoded: encodedRows{}}
	_, answers, err := decodeDecisions(decisionsPath, decisions)
	if err != nil {
		return nil, err
	}
	if sameEvidence {
		files.review = known.review.With(answers)
	} else {
		evidence, err := readEvidence(evidencePath)
		if err != nil {
			return nil, err
		}
		evidence.LoadAddable = sync.OnceValues(func() ([]*model.Row, error) { return s.readAddable(name) })
		files.review = review.NewModelReview(evidence, answers)
	}
	if files.review.DecidesBeyondFiles() {
		_, err = files.review.LoadAddable()
		return files, err
	}
	return files, nil
}

func (s *Store) readAddable(name string) ([]*model.Row, error) {
	path := s.path(addableFolder, name)
	switch addable, err := readEvidence(path); {
	case err == nil:
		return addable.Frozen, nil
	case !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case s.mayLack:
		return nil, nil
	}
	return nil, missing(path)
}

func readEvidence(path string) (*review.Evidence, error) {
	raw, err := read(path)
	if err != nil {
		return nil, err
	}
	evidence, err := decodeEvidence(path, raw)
	if err != nil {
		return nil, err
	}
	if name := modelFile(evidence.Name); name != filepath.Base(path) {
		return nil, damaged(path, fmt.Errorf("it holds %s, which belongs in %s", evidence.Name, name))
	}
	for _, row := range evidence.Frozen {
		if row.Addable != (filepath.Base(filepath.Dir(path)) == addableFolder) {
			return nil, damaged(path, fmt.Errorf("%s is in the wrong file", row.Title()))
		}
	}
	return evidence, nil
}
