package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/model/review"
)

// Create freezes a plan as a new review. Until its last write the folder is no review,
// so after a kill it is enough to call Create again. A folder that is a review already
// is left alone, and refused unless it has this very evidence.
func Create(ctx context.Context, dir string, plan *review.Review, origin Origin) (existed bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	s := &Store{Dir: dir}
	if !Exists(dir) {
		if err := s.checkVacant(); err != nil {
			return false, err
		}
		if err := makeFolder(dir); err != nil {
			return false, err
		}
	}
	err = s.withLock(ctx, func() error {
		if existed = Exists(dir); existed {
			existing, err := s.loadLocked()
			if err == nil && !slices.EqualFunc(existing.Models, plan.Models, s.sameEvidence) {
				err = fmt.Errorf("%s is already a review, with other evidence; `plumbline start --refresh` "+
					"updates it and keeps its decisions, or give --review a new folder", dir)
			}
			return err
		}
		forGit := edit{Write: map[string]string{gitignoreFile: gitignore, gitattributesFile: gitattributes}}
		if err := forGit.makeIn(dir); err != nil {
			return err
		}
		// The models of a start that was killed must be gone before the folder becomes a review.
		frozen := s.freezing(plan, origin)
		if err := (edit{Remove: frozen.Remove}).makeIn(dir); err != nil {
			return err
		}
		return frozen.makeIn(dir)
	})
	return existed, err
}

// sameEvidence compares a review of an older format by the statistics of its window alone, since it froze less.
func (s *Store) sameEvidence(saved, fresh *review.ModelReview) bool {
	if s.manifest.Version < Version {
		return saved.With(review.Answers{}).Digest() == fresh.Digest()
	}
	// Saving drops some differences, such as that between an empty list and none, so both must have been saved.
	asSaved, err := decodeEvidence(s.Dir, encodeEvidence(fresh.Evidence, fresh.Frozen))
	if err != nil {
		return false
	}
	asSaved.Order = saved.Order
	return bytes.Equal(encodeEvidence(saved.Evidence, saved.Frozen), encodeEvidence(asSaved, asSaved.Frozen))
}

// checkVacant refuses a folder that holds anything but what a killed Create leaves, which begins with .gitignore.
func (s *Store) checkVacant() error {
	ignoring, _ := read(s.path(gitignoreFile))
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

// Replace makes a plan the review's evidence and header. Decisions are not touched: each
// holds or reopens by its basis. The caller holds the lock.
func (s *Store) Replace(plan *review.Review, origin Origin) error {
	return s.replace(s.freezing(plan, origin))
}

// freezing writes a plan, and removes the evidence of any other model.
func (s *Store) freezing(plan *review.Review, origin Origin) edit {
	e := manifest{Version: Version, Header: plan.Header, Origin: origin, Models: plan.ModelNames()}.toEdit(s.Dir)
	isOwn := map[string]bool{}
	for order, m := range plan.Models {
		s.addModel(e, m, order)
		isOwn[modelFile(m.Name)] = true
	}
	for _, folder := range []string{evidenceFolder, addableFolder} {
		names, _ := jsonFiles(s.path(folder)) // the review was read, or is new
		for _, name := range names {
			if !isOwn[name] {
				e.Remove = append(e.Remove, folder+"/"+name)
			}
		}
	}
	return e
}

// ReplaceModels changes the evidence of some models, and of no other. The caller holds the lock.
func (s *Store) ReplaceModels(models []*review.ModelReview) error {
	e := edit{Write: map[string]string{}}
	next := *s.manifest
	next.Version = Version
	if len(next.Models) == 0 {
		next.Models = s.review.ModelNames()
	}
	for _, m := range models {
		order := len(s.models)
		if known := s.models[modelFile(m.Name)]; known != nil {
			order = known.review.Order
		}
		s.addModel(e, m, order)
		if !slices.Contains(next.Models, m.Name) {
			next.Models = append(slices.Clip(next.Models), m.Name)
		}
	}
	// Owners refresh their models on branches of their own, which must not conflict in review.json.
	if s.manifest.Version < Version || len(next.Models) > len(s.manifest.Models) {
		maps.Copy(e.Write, next.toEdit(s.Dir).Write)
	}
	return s.replace(e)
}

// addModel adds a model's evidence if it differs from what is there, and its decisions if it has
// no file for them or has inherited some.
func (s *Store) addModel(e edit, m *review.ModelReview, order int) {
	evidence := *m.Evidence
	evidence.Order = order
	name := modelFile(m.Name)
	for folder, content := range map[string][]byte{
		addableFolder:  encodeEvidence(&evidence, m.AddableRows()),
		evidenceFolder: encodeEvidence(&evidence, slices.Concat(m.Frozen, m.Others)),
	} {
		if present, err := read(s.path(folder, name)); err != nil || !bytes.Equal(present, content) {
			e.Write[folder+"/"+name] = string(content)
		}
	}
	var saved review.Answers
	if known := s.models[name]; known != nil {
		saved = known.review.Answers
	}
	inherited := !m.Answers.Equal(review.Answers{}) && !m.Answers.Equal(saved)
	if inherited || !paths.Exists(s.path(decisionsFolder, name)) {
		e.Write[decisionsFolder+"/"+name] = string(encodedRows{}.fileOf(m))
	}
}

func (s *Store) replacementPath() string { return s.path(replacementFile) }

// replace saves the whole edit before it touches any file, so that whoever opens the review after a kill can finish it.
func (s *Store) replace(e edit) error {
	if err := writing(replacementFile, appendJSON(nil, e)).makeIn(s.Dir); err != nil {
		return err
	}
	return s.finishReplacement()
}

var replaceable = regexp.MustCompile(
	`^((review|(evidence|spares|decisions)/[^/\\]+)\.json|out/` + paths.Outside + `_[0-9a-f]+)$`)

// finishReplacement carries out the saved replacement, if there is one. The caller holds the lock.
func (s *Store) finishReplacement() error {
	path := s.replacementPath()
	if err := refuseLink(path); err != nil {
		return err
	}
	raw, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var change edit
	if err == nil {
		err = json.Unmarshal(raw, &change)
	}
	if err != nil {
		return damaged(path, err)
	}
	// It may have come in anyone's pull request.
	for _, name := range slices.AppendSeq(change.Remove, maps.Keys(change.Write)) {
		if !replaceable.MatchString(name) {
			return damaged(path, fmt.Errorf("%q is no part of a review", name))
		}
	}
	if err := change.makeIn(s.Dir); err != nil {
		return fmt.Errorf("the refresh is half done, and the next command will finish it: %w", err)
	}
	return os.Remove(path)
}
