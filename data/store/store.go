package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/review"
)

// Store is one review's folder. It remembers what it has read, and parses again only what changed.
// It is for one goroutine; any number of processes may share the folder.
type Store struct {
	Dir    string
	Origin Origin

	manifest    *manifest
	manifestRaw []byte
	models      map[string]*modelFiles // by file name
	review      *review.Review
	mayLack     bool // a model's evidence, which a refresh will bring back
}

// ErrIncomplete marks a review that lacks one of its files.
var ErrIncomplete = errors.New("a part of the review is missing")

// Open reads the review in a folder.
func Open(dir string) (*Store, *review.Review, error) { return (&Store{Dir: dir}).open() }

// OpenToRefresh is Open, but passes over a model whose evidence is missing.
func OpenToRefresh(dir string) (*Store, *review.Review, error) {
	return (&Store{Dir: dir, mayLack: true}).open()
}

func (s *Store) open() (*Store, *review.Review, error) {
	if !Exists(s.Dir) && Begun(s.Dir) {
		const remedy = "restore it with git, or run `plumbline start` again"
		return nil, nil, fmt.Errorf("%w: %s has no %s; %s", ErrIncomplete, s.Dir, manifestFile, remedy)
	}
	if !Exists(s.Dir) {
		return nil, nil, fmt.Errorf("%s is not a review: it has no %s; "+
			"check --review, or begin one with `plumbline start`", s.Dir, manifestFile)
	}
	r, err := s.Load()
	return s, r, err
}

// Load returns the review as it is on disk now. If nothing has changed, that is the same *Review as before.
// It waits for a refresh that is under way, and finishes one that was killed.
func (s *Store) Load() (r *review.Review, err error) {
	if !paths.Exists(s.replacementPath()) {
		return s.read()
	}
	err = s.withLock(context.Background(), func() error {
		r, err = s.loadLocked()
		return err
	})
	return r, err
}

func (s *Store) loadLocked() (*review.Review, error) {
	if err := s.finishReplacement(); err != nil {
		return nil, err
	}
	return s.read()
}

func (s *Store) read() (*review.Review, error) {
	saved := s.manifest
	raw, err := read(filepath.Join(s.Dir, manifestFile))
	sameHeader := err == nil && s.review != nil && bytes.Equal(raw, s.manifestRaw)
	if !sameHeader {
		if saved, raw, err = readManifest(s.Dir); err != nil {
			return nil, err
		}
	}
	next := &review.Review{Header: saved.Header}
	names, err := s.modelFileNames(saved)
	if err != nil {
		return nil, err
	}
	loaded := make([]*modelFiles, len(names))
	faults := make([]error, len(names))
	_ = parallel.For(context.Background(), len(names), func(_, i int) { loaded[i], faults[i] = s.loadModel(names[i]) })
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	s.models = make(map[string]*modelFiles, len(names))
	for i, name := range names {
		s.models[name] = loaded[i]
	}
	slices.SortFunc(loaded, func(a, b *modelFiles) int {
		return cmp.Or(a.order-b.order, strings.Compare(a.review.Name, b.review.Name))
	})
	for _, files := range loaded {
		next.Models = append(next.Models, files.review)
	}
	if !sameHeader || !slices.Equal(next.Models, s.review.Models) {
		s.review = next
		s.manifest, s.manifestRaw = saved, raw
		s.Origin = saved.Origin
	}
	return s.review, nil
}

// modelFileNames lists the evidence, and makes sure that no model's is missing.
func (s *Store) modelFileNames(saved *manifest) ([]string, error) {
	names, err := jsonFiles(filepath.Join(s.Dir, evidenceFolder))
	expected, addableErr := jsonFiles(filepath.Join(s.Dir, addableFolder))
	if err := cmp.Or(err, addableErr); err != nil || s.mayLack {
		return names, err
	}
	for _, name := range saved.Models {
		expected = append(expected, modelFile(name))
	}
	for _, name := range expected {
		if _, found := slices.BinarySearch(names, name); !found {
			return nil, missing(filepath.Join(s.Dir, evidenceFolder, name))
		}
	}
	if len(names) == 0 {
		return nil, missing(filepath.Join(s.Dir, evidenceFolder))
	}
	return names, nil
}

func missing(path string) error {
	const remedy = "restore it with git, or freeze it again with `plumbline start --refresh`"
	return fmt.Errorf("%w: there is no %s; %s", ErrIncomplete, path, remedy)
}

// Update makes the patch that decide returns for the review as it is on disk, and saves it.
// After an error nothing is saved, and the review returned, if any, is the one on disk.
func (s *Store) Update(
	ctx context.Context, decide func(*review.Review) (review.Patch, error),
) (r *review.Review, err error) {
	err = s.Locked(ctx, func(current *review.Review) error {
		r = current
		patch, err := decide(current)
		if err != nil {
			return err
		}
		next, err := current.Apply(patch)
		if err != nil {
			return err
		}
		if err := s.save(next, patch); err != nil {
			return err
		}
		r = next
		return nil
	})
	return r, err
}

func (s *Store) save(next *review.Review, patch review.Patch) error {
	changedRows := make(map[model.RowID]bool, len(patch.Decisions))
	for _, change := range patch.Decisions {
		changedRows[change.Row] = true
	}
	var files []safefile.File
	var changed []*review.ModelReview
	for i, m := range next.Models {
		if m == s.review.Models[i] {
			continue
		}
		name := modelFile(m.Name)
		content := s.models[name].encoder.encode(m, changedRows)
		files = append(files, safefile.File{Path: filepath.Join(s.Dir, decisionsFolder, name), Content: content})
		changed = append(changed, m)
	}
	var upgrade []safefile.File
	if s.manifest.Version == 1 && slices.ContainsFunc(changed, (*review.ModelReview).HasAcknowledged) {
		upgraded := *s.manifest
		upgraded.Version = 2 // a reader of format 1 would take the acknowledged builds for left out
		content, _ := upgraded.encode(s.Dir)
		upgrade = []safefile.File{{Path: filepath.Join(s.Dir, manifestFile), Content: content}}
	}
	if err := s.write(append(upgrade, files...)...); err != nil {
		for _, m := range changed {
			s.models[modelFile(m.Name)].encoder = &decisionsEncoder{} // it remembers lines that were never saved
		}
		return err
	}
	for i, m := range changed {
		saved := s.models[modelFile(m.Name)]
		saved.review = m
		saved.decisions = files[i].Content
	}
	s.review = next
	return nil
}

// write saves files within the review. A folder that is a link could lead anywhere, and is refused.
func (s *Store) write(files ...safefile.File) error {
	swept := map[string]bool{}
	for _, file := range files {
		folder := filepath.Dir(file.Path)
		if swept[folder] {
			continue
		}
		swept[folder] = true
		if folder != filepath.Clean(s.Dir) {
			if err := refuseLink(folder); err != nil {
				return err
			}
		}
		if err := makeFolder(folder); err != nil {
			return err
		}
		safefile.Sweep(folder)
	}
	return safefile.Write(files...)
}

func makeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("cannot create %s: %w; check that the disk has room and the folder above is writable",
			folder, textfile.Cause(err))
	}
	return nil
}

func refuseLink(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a symlink, and a review may not lead outside its folder; remove it", path)
	}
	return nil
}

// Export saves a file that can be made again, in the part of the review that git ignores, and returns its path.
// The caller holds the lock.
func (s *Store) Export(name string, content []byte) (string, error) {
	path := filepath.Join(s.Dir, outputFolder, name)
	return path, s.write(safefile.File{Path: path, Content: content})
}

// ExportWithoutReview is Export into the folder that holds a project's reviews.
func ExportWithoutReview(reviews, name string, content []byte) (string, error) {
	dir := filepath.Join(reviews, outputFolder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	report := safefile.File{Path: filepath.Join(dir, name), Content: content}
	ignore := safefile.File{Path: filepath.Join(dir, ".gitignore"), Content: []byte("*\n")}
	return report.Path, safefile.Write(ignore, report)
}
