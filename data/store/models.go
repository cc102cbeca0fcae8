package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/review"
)

// modelFiles is what was last read of one model.
type modelFiles struct {
	evidenceInfo fs.FileInfo
	order        int
	decisions    decisionsOnDisk
	review       *review.ModelReview
	encoder      *decisionsEncoder
}

// decisionsOnDisk is the content of a model's decisions, and a cheap way to tell that it is still there.
type decisionsOnDisk struct {
	content []byte
	settled fs.FileInfo // set once the file is old enough that no later save could look the same
}

// clockGrain is the coarsest that a file system keeps times.
const clockGrain = 2 * time.Second

func sameFile(a, b fs.FileInfo) bool {
	return a != nil && b != nil && os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size()
}

// unchanged compares a young file by content, since two saves can fall within one tick of the clock.
func (l *decisionsOnDisk) unchanged(path string) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return l.content == nil && errors.Is(err, fs.ErrNotExist)
	case sameFile(info, l.settled):
		return true
	case !info.Mode().IsRegular() || info.Size() != int64(len(l.content)) || !holds(path, l.content):
		return false
	case time.Since(info.ModTime()) > clockGrain:
		l.settled = info
	}
	return true
}

func holds(path string, content []byte) bool {
	present, err := os.ReadFile(path)
	return err == nil && bytes.Equal(present, content)
}

func (s *Store) loadModel(name string) (*modelFiles, error) {
	evidencePath := filepath.Join(s.Dir, evidenceFolder, name)
	decisionsPath := filepath.Join(s.Dir, decisionsFolder, name)
	info, err := os.Stat(evidencePath)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", evidencePath, textfile.Cause(err))
	}
	known := s.models[name]
	sameEvidence := known != nil && sameFile(info, known.evidenceInfo)
	if sameEvidence && known.decisions.unchanged(decisionsPath) {
		return known, nil
	}
	files := &modelFiles{evidenceInfo: info, encoder: &decisionsEncoder{}}
	var answers review.Answers
	if files.decisions.content, err = read(decisionsPath); err == nil {
		answers, err = decodeDecisions(decisionsPath, files.decisions.content)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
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
