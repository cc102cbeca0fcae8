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
	Format int // the version that the folder has now

	manifestRaw []byte
	models      map[string]*modelFiles // by file name
	review      *review.Review
}

// Open reads the review in a folder.
func Open(dir string) (*Store, *review.Review, error) {
	if !Exists(dir) {
		return nil, nil, fmt.Errorf("%s is not a review: it has no %s; "+
			"check --review, or begin one with `plumbline start`", dir, manifestFile)
	}
	s := &Store{Dir: dir}
	r, err := s.Load()
	return s, r, err
}

// Load returns the review as it is on disk now. If nothing has changed, that is the same *Review as before.
func (s *Store) Load() (*review.Review, error) {
	next := &review.Review{}
	raw, err := read(filepath.Join(s.Dir, manifestFile))
	sameHeader := err == nil && s.review != nil && bytes.Equal(raw, s.manifestRaw)
	origin, format := s.Origin, s.Format
	if sameHeader {
		next.Header = s.review.Header
	} else {
		var m *manifest
		if m, raw, err = readManifest(s.Dir); err != nil {
			return nil, err
		}
		next.Header = m.Header
		origin, format = m.Origin, m.Version
	}
	names, err := jsonFiles(filepath.Join(s.Dir, evidenceFolder))
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, damaged(filepath.Join(s.Dir, evidenceFolder), errors.New("it has no evidence"))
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
		s.manifestRaw = raw
		s.Origin, s.Format = origin, format
	}
	return s.review, nil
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
	if slices.ContainsFunc(changed, (*review.ModelReview).HasAcknowledged) {
		upgrade = s.upgraded()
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
		saved.decisions = decisionsOnDisk{content: files[i].Content}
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
