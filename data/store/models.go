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
	order        int
	decisions    []byte // nil if there is no such file
	review       *review.ModelReview
	encoder      *decisionsEncoder
}

func sameFile(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

func (s *Store) loadModel(name string) (*modelFiles, error) {
	evidencePath := filepath.Join(s.Dir, evidenceFolder, name)
	decisionsPath := filepath.Join(s.Dir, decisionsFolder, name)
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
	files := &modelFiles{evidenceInfo: info, decisions: decisions, encoder: &decisionsEncoder{}}
	var answers review.Answers
	if err == nil {
		if answers, err = decodeDecisions(decisionsPath, decisions); err != nil {
			return nil, err
		}
	}
	if sameEvidence {
		files.order, files.review = known.order, known.review.With(answers)
	} else {
		var evidence *review.Evidence
		if evidence, files.order, err = readEvidence(evidencePath); err != nil {
			return nil, err
		}
		evidence.LoadAddable = sync.OnceValues(func() ([]*model.Row, error) {
			path := filepath.Join(s.Dir, addableFolder, name)
			addable, _, err := readEvidence(path)
			if errors.Is(err, fs.ErrNotExist) && s.mayLack {
				return nil, nil
			} else if errors.Is(err, fs.ErrNotExist) {
				return nil, missing(path)
			}
			if err != nil {
				return nil, err
			}
			return addable.Frozen, nil
		})
		files.review = review.NewModelReview(evidence, answers)
	}
	if files.review.DecidesBeyondFiles() {
		_, err = files.review.LoadAddable()
		return files, err
	}
	return files, nil
}

func readEvidence(path string) (evidence *review.Evidence, order int, err error) {
	raw, err := read(path)
	if err != nil {
		return nil, 0, err
	}
	if evidence, order, err = decodeEvidence(path, raw); err != nil {
		return nil, 0, err
	}
	if modelFile(evidence.Name) != filepath.Base(path) {
		err := fmt.Errorf("it holds %s, which belongs in %s", evidence.Name, modelFile(evidence.Name))
		return nil, 0, damaged(path, err)
	}
	for _, row := range evidence.Frozen {
		if row.Addable != (filepath.Base(filepath.Dir(path)) == addableFolder) {
			return nil, 0, damaged(path, fmt.Errorf("%s is in the wrong file", row.Title()))
		}
	}
	return evidence, order, nil
}
