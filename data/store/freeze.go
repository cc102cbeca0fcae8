package store

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/safefile"
	"plumbline/model/review"
)

// Create freezes a plan as a new review. Until its last write the folder is no review,
// so after a kill it is enough to call Create again. If the folder is a review already,
// it is left alone, and same reports whether it has this very evidence.
func Create(ctx context.Context, dir string, plan *review.Review, origin Origin) (created, same bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, false, err
	}
	s := &Store{Dir: dir}
	if !Exists(dir) {
		if err := s.checkVacant(); err != nil {
			return false, false, err
		}
		if err := makeFolder(dir); err != nil {
			return false, false, err
		}
	}
	err = s.withLock(ctx, func() error {
		if Exists(dir) {
			existing, err := s.Load()
			same = err == nil && slices.EqualFunc(existing.Models, plan.Models, s.sameEvidence)
			return err
		}
		created = true
		if err := s.write(
			safefile.File{Path: filepath.Join(dir, gitignoreFile), Content: []byte(gitignore)},
			safefile.File{Path: filepath.Join(dir, gitattributesFile), Content: []byte(gitattributes)},
		); err != nil {
			return err
		}
		return s.Replace(plan, origin)
	})
	return created, same, err
}

// sameEvidence compares an older format's evidence by its window alone, since this release freezes more.
func (s *Store) sameEvidence(saved, fresh *review.ModelReview) bool {
	if s.Format < Version {
		return saved.With(review.Answers{}).Digest() == fresh.Digest()
	}
	return bytes.Equal(encodeEvidence(saved.Evidence, saved.Frozen, 0), encodeEvidence(fresh.Evidence, fresh.Frozen, 0))
}

// checkVacant refuses a folder that holds anything but the parts of an unfinished review.
func (s *Store) checkVacant() error {
	ours := map[string]string{gitignoreFile: gitignore, gitattributesFile: gitattributes}
	parts := []string{evidenceFolder, addableFolder, decisionsFolder, writtenFolder, outputFolder, manifestFile}
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		name := entry.Name()
		if content, isOurs := ours[name]; isOurs {
			// An earlier release wrote only the first lines.
			raw, err := read(filepath.Join(s.Dir, name))
			if err == nil && len(raw) > 0 && strings.HasPrefix(content, string(raw)) {
				delete(ours, name)
				continue
			}
		}
		begun := len(ours) == 0 && slices.Contains(parts, name)
		if !begun && name != lockFile && !strings.HasSuffix(name, safefile.ScratchSuffix) {
			return fmt.Errorf("%s holds %s and is not a review; give --review a new or empty folder", s.Dir, name)
		}
	}
	return nil
}

// Replace makes a plan the review's evidence and header. Decisions are not touched: each
// holds or reopens by its basis. The caller holds the lock.
func (s *Store) Replace(plan *review.Review, origin Origin) error {
	var files []safefile.File
	var wanted []string
	for order, m := range plan.Models {
		files = append(files, s.evidenceFiles(m, order)...)
		wanted = append(wanted, modelFile(m.Name))
	}
	if err := s.write(files...); err != nil {
		return err
	}
	present, err := jsonFiles(filepath.Join(s.Dir, evidenceFolder))
	if err != nil {
		return err
	}
	for _, name := range present {
		if !slices.Contains(wanted, name) {
			if err := s.removeEvidence(name); err != nil {
				return err
			}
		}
	}
	content := encodeManifest(s.Dir, plan.Header, origin)
	return s.write(safefile.File{Path: filepath.Join(s.Dir, manifestFile), Content: content})
}

func (s *Store) removeEvidence(name string) error {
	for _, folder := range []string{evidenceFolder, addableFolder} {
		if err := refuseLink(filepath.Join(s.Dir, folder)); err != nil {
			return err
		}
		if err := os.Remove(filepath.Join(s.Dir, folder, name)); err != nil && !os.IsNotExist(err) {
			return err
		}
	}
	return nil
}

// ReplaceModels changes the evidence of some models, and of no other. The caller holds the lock.
func (s *Store) ReplaceModels(models []*review.ModelReview) error {
	files := s.upgraded()
	for _, m := range models {
		order := len(s.models)
		if known := s.models[modelFile(m.Name)]; known != nil {
			order = known.order
		}
		files = append(files, s.evidenceFiles(m, order)...)
	}
	return s.write(files...)
}

// evidenceFiles returns a model's evidence if it differs from what is there, and its decisions if it has
// no file for them or has inherited some.
func (s *Store) evidenceFiles(m *review.ModelReview, order int) []safefile.File {
	name := modelFile(m.Name)
	var files []safefile.File
	for _, file := range []safefile.File{
		{Path: filepath.Join(s.Dir, addableFolder, name), Content: encodeEvidence(m.Evidence, m.AddableRows(), order)},
		{Path: filepath.Join(s.Dir, evidenceFolder, name), Content: encodeEvidence(m.Evidence, m.Frozen, order)},
	} {
		if present, err := read(file.Path); err != nil || !bytes.Equal(present, file.Content) {
			files = append(files, file)
		}
	}
	decisionsPath := filepath.Join(s.Dir, decisionsFolder, name)
	_, err := os.Lstat(decisionsPath)
	known := s.models[name]
	var saved review.Answers
	if known != nil {
		saved = known.review.Answers
	}
	inherited := !m.Answers.Equal(review.Answers{}) && !m.Answers.Equal(saved)
	if err != nil || inherited {
		// Before the evidence, so that a kill between the two leaves no model without its decisions.
		content := new(decisionsEncoder).encode(m, nil)
		files = slices.Insert(files, 0, safefile.File{Path: decisionsPath, Content: content})
	}
	return files
}
