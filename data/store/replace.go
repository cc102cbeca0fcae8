package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"

	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/model/review"
)

// replacement is a change to several of a review's files, by their slash-separated names within its folder.
// It is saved whole before any of them is touched, so whoever opens the review after a kill can finish it.
type replacement struct {
	Write  map[string]string `json:"write"`
	Remove []string          `json:"remove"`
}

// Replace makes a plan the review's evidence and header. Decisions are not touched: each
// holds or reopens by its basis. The caller holds the lock.
func (s *Store) Replace(plan *review.Review, origin Origin) error {
	change := s.replacementBy(plan, origin)
	for _, folder := range []string{evidenceFolder, addableFolder} {
		names, err := jsonFiles(filepath.Join(s.Dir, folder))
		if err != nil {
			return err
		}
		for _, name := range names {
			isOwn := func(model string) bool { return modelFile(model) == name }
			if !slices.ContainsFunc(plan.ModelNames(), isOwn) {
				change.Remove = append(change.Remove, folder+"/"+name)
			}
		}
	}
	return s.replace(change)
}

func (s *Store) replacementBy(plan *review.Review, origin Origin) replacement {
	change := replacement{Write: map[string]string{}}
	for order, m := range plan.Models {
		s.addModel(change, m, order)
	}
	fresh := manifest{Version: Version, Header: plan.Header, Origin: origin, Models: plan.ModelNames()}
	fresh.addTo(change, s.Dir)
	return change
}

// ReplaceModels changes the evidence of some models, and of no other. The caller holds the lock.
func (s *Store) ReplaceModels(models []*review.ModelReview) error {
	change := replacement{Write: map[string]string{}}
	next := *s.manifest
	next.Version = Version
	if len(next.Models) == 0 {
		next.Models = s.review.ModelNames()
	}
	for _, m := range models {
		order := len(s.models)
		if known := s.models[modelFile(m.Name)]; known != nil {
			order = known.order
		}
		s.addModel(change, m, order)
		if !slices.Contains(next.Models, m.Name) {
			next.Models = append(slices.Clip(next.Models), m.Name)
		}
	}
	// Owners refresh their models on branches of their own, which must not conflict in review.json.
	if s.manifest.Version < Version || len(next.Models) > len(s.manifest.Models) {
		next.addTo(change, s.Dir)
	}
	return s.replace(change)
}

// addModel adds a model's evidence if it differs from what is there, and its decisions if it has
// no file for them or has inherited some.
func (s *Store) addModel(change replacement, m *review.ModelReview, order int) {
	name := modelFile(m.Name)
	for folder, content := range map[string][]byte{
		addableFolder:  encodeEvidence(m.Evidence, m.AddableRows(), order),
		evidenceFolder: encodeEvidence(m.Evidence, slices.Concat(m.Frozen, m.Others), order),
	} {
		if present, err := read(filepath.Join(s.Dir, folder, name)); err != nil || !bytes.Equal(present, content) {
			change.Write[folder+"/"+name] = string(content)
		}
	}
	var saved review.Answers
	if known := s.models[name]; known != nil {
		saved = known.review.Answers
	}
	inherited := !m.Answers.Equal(review.Answers{}) && !m.Answers.Equal(saved)
	if inherited || !paths.Exists(filepath.Join(s.Dir, decisionsFolder, name)) {
		change.Write[decisionsFolder+"/"+name] = string(new(decisionsEncoder).encode(m, nil))
	}
}

func (s *Store) replacementPath() string { return filepath.Join(s.Dir, replacementFile) }

func (s *Store) replace(change replacement) error {
	if err := s.write(safefile.File{Path: s.replacementPath(), Content: appendJSON(nil, change)}); err != nil {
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
	var change replacement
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
	if err := s.carryOut(change); err != nil {
		return fmt.Errorf("the refresh is half done, and the next command will finish it: %w", err)
	}
	return os.Remove(path)
}

// carryOut writes review.json last, since a folder without it is no review yet.
func (s *Store) carryOut(change replacement) error {
	var files []safefile.File
	for name, content := range change.Write {
		if name != manifestFile {
			files = append(files, safefile.File{Path: filepath.Join(s.Dir, name), Content: []byte(content)})
		}
	}
	if content, changes := change.Write[manifestFile]; changes {
		files = append(files, safefile.File{Path: filepath.Join(s.Dir, manifestFile), Content: []byte(content)})
	}
	if err := s.write(files...); err != nil {
		return err
	}
	for _, name := range change.Remove {
		path := filepath.Join(s.Dir, name)
		if err := refuseLink(filepath.Dir(path)); err != nil {
			return err
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
