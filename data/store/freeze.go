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
			existing, err := s.loadLocked()
			same = err == nil && slices.EqualFunc(existing.Models, plan.Models, s.sameEvidence)
			return err
		}
		created = true
		for _, folder := range []string{evidenceFolder, addableFolder} { // of a start that was killed
			if err := os.RemoveAll(filepath.Join(dir, folder)); err != nil {
				return err
			}
		}
		if err := s.write(
			safefile.File{Path: filepath.Join(dir, gitignoreFile), Content: []byte(gitignore)},
			safefile.File{Path: filepath.Join(dir, gitattributesFile), Content: []byte(gitattributes)},
		); err != nil {
			return err
		}
		return s.carryOut(s.replacementBy(plan, origin))
	})
	return created, same, err
}

// sameEvidence compares a review of an older format by the statistics of its window alone, since it froze less.
func (s *Store) sameEvidence(saved, fresh *review.ModelReview) bool {
	if s.manifest.Version < Version {
		return saved.With(review.Answers{}).Digest() == fresh.Digest()
	}
	// Saving drops some differences, such as that between an empty list and none, so both must have been saved.
	asSaved, _, err := decodeEvidence(s.Dir, encodeEvidence(fresh.Evidence, fresh.Frozen, 0))
	return err == nil &&
		bytes.Equal(encodeEvidence(saved.Evidence, saved.Frozen, 0), encodeEvidence(asSaved, asSaved.Frozen, 0))
}

// checkVacant refuses a folder that holds anything but what a killed Create leaves, which begins with .gitignore.
func (s *Store) checkVacant() error {
	ignoring, _ := read(filepath.Join(s.Dir, gitignoreFile))
	parts := []string{lockFile}
	if string(ignoring) == gitignore {
		parts = append(parts, gitignoreFile, gitattributesFile, manifestFile,
			evidenceFolder, addableFolder, decisionsFolder, JournalFolder, outputFolder)
	}
	entries, _ := os.ReadDir(s.Dir)
	for _, entry := range entries {
		if name := entry.Name(); !slices.Contains(parts, name) && !strings.HasSuffix(name, safefile.ScratchSuffix) {
			return fmt.Errorf("%s holds %s and is not a review; give --review a new or empty folder", s.Dir, name)
		}
	}
	return nil
}
