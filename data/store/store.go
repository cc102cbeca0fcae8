package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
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
	raw, err := read(s.path(manifestFile))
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
		return cmp.Or(a.review.Order-b.review.Order, strings.Compare(a.review.Name, b.review.Name))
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
	names, err := jsonFiles(s.path(evidenceFolder))
	expected, addableErr := jsonFiles(s.path(addableFolder))
	if err := cmp.Or(err, addableErr); err != nil || s.mayLack {
		return names, err
	}
	for _, name := range saved.Models {
		expected = append(expected, modelFile(name))
	}
	for _, name := range expected {
		if _, found := slices.BinarySearch(names, name); !found {
			return nil, missing(s.path(evidenceFolder, name))
		}
	}
	if len(names) == 0 {
		return nil, missing(s.path(evidenceFolder))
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
		if err := s.save(next); err != nil {
			return err
		}
		r = next
		return nil
	})
	return r, err
}

func (s *Store) save(next *review.Review) error {
	e := edit{Write: map[string]string{}}
	saved := maps.Clone(s.models)
	for i, m := range next.Models {
		if m == s.review.Models[i] {
			continue
		}
		if s.manifest.Version == 1 && m.HasAcknowledged() {
			upgraded := *s.manifest
			upgraded.Version = 2 // a reader of format 1 would take the acknowledged builds for left out
			if err := upgraded.toEdit(s.Dir).makeIn(s.Dir); err != nil {
				return err
			}
		}
		name := modelFile(m.Name)
		files := *saved[name]
		files.review, files.decisions = m, files.encoded.fileOf(m)
		e.Write[decisionsFolder+"/"+name] = string(files.decisions)
		saved[name] = &files
	}
	if err := e.makeIn(s.Dir); err != nil {
		return err
	}
	s.review, s.models = next, saved
	return nil
}

// Export saves a file that can be made again, in the part of the review that git ignores, and returns its path.
func (s *Store) Export(name string, content []byte) (string, error) {
	return s.path(outputFolder, name), writing(outputFolder+"/"+name, content).makeIn(s.Dir)
}

// Locked calls work with the review as it is on disk, while no other plumbline can change it.
func (s *Store) Locked(ctx context.Context, work func(*review.Review) error) error {
	return s.withLock(ctx, func() error {
		r, err := s.loadLocked()
		if err != nil {
			return err
		}
		if err := s.UpdateGitignore(); err != nil {
			return err
		}
		return work(r)
	})
}

const (
	lockPatience = 30 * time.Second
	lockRetry    = 2 * time.Millisecond
)

func (s *Store) withLock(ctx context.Context, work func() error) error {
	path := s.path(lockFile)
	if err := refuseLink(path); err != nil {
		return err
	}
	waiting, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(path, flock.SetPermissions(0o666))
	switch _, err := lock.TryLockContext(waiting, lockRetry); {
	case ctx.Err() != nil:
		_ = lock.Close()
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("another plumbline has held %s for %s; let it finish, or stop it", path, lockPatience)
	case err != nil:
		return fmt.Errorf("cannot lock %s: %w; check that the review's folder is writable", path, textfile.Cause(err))
	}
	defer func() { _ = lock.Close() }()
	// Whatever is still being written is now a killed process's.
	safefile.Sweep(s.Dir, s.path(evidenceFolder), s.path(addableFolder), s.path(decisionsFolder),
		s.path(JournalFolder), s.path(outputFolder))
	return work()
}
