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
	"time"

	"github.com/gofrs/flock"

	"plumbline/data/parallel"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Store is one review's folder. It remembers what it has read, and parses again only what changed.
// It is for one goroutine; any number of processes may share the folder.
type Store struct {
	Dir    string
	Origin Origin

	manifestRaw []byte
	models      map[string]*modelFiles // by file name
	review      *model.Review
}

// modelFiles is what was last read of one model.
type modelFiles struct {
	evidenceInfo fs.FileInfo
	order        int
	ledgerRaw    []byte
	sheet        *model.Sheet
	encoder      *ledgerEncoder
}

// Open reads the review in a folder.
func Open(dir string) (*Store, *model.Review, error) {
	if !Exists(dir) {
		return nil, nil, fmt.Errorf("%s is not a review: it has no %s; check --review, or begin one with `plumbline start`", dir, manifestFile)
	}
	s := &Store{Dir: dir}
	review, err := s.Load()
	return s, review, err
}

// Load returns the review as it is on disk now. If nothing has changed, that is the same *Review as before.
func (s *Store) Load() (*model.Review, error) {
	next := &model.Review{}
	raw, err := read(filepath.Join(s.Dir, manifestFile))
	sameHeader := err == nil && s.review != nil && bytes.Equal(raw, s.manifestRaw)
	origin := s.Origin
	if sameHeader {
		next.Header = s.review.Header
	} else {
		var m *manifest
		if m, raw, err = readManifest(s.Dir); err != nil {
			return nil, err
		}
		next.Header, origin = m.Header, m.Origin
	}
	names, err := jsonFiles(filepath.Join(s.Dir, evidenceFolder))
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, damaged(filepath.Join(s.Dir, evidenceFolder), errors.New("it has no evidence"))
	}
	loaded, faults := make([]*modelFiles, len(names)), make([]error, len(names))
	_ = parallel.For(context.Background(), len(names), func(_, i int) { loaded[i], faults[i] = s.loadModel(names[i]) })
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	s.models = make(map[string]*modelFiles, len(names))
	for i, name := range names {
		s.models[name] = loaded[i]
	}
	slices.SortFunc(loaded, func(a, b *modelFiles) int {
		return cmp.Or(a.order-b.order, strings.Compare(a.sheet.Model, b.sheet.Model))
	})
	for _, files := range loaded {
		next.Sheets = append(next.Sheets, files.sheet)
	}
	if !sameHeader || !slices.Equal(next.Sheets, s.review.Sheets) {
		s.review, s.manifestRaw, s.Origin = next, raw, origin
	}
	return s.review, nil
}

func (s *Store) loadModel(name string) (*modelFiles, error) {
	evidencePath, ledgerPath := filepath.Join(s.Dir, evidenceFolder, name), filepath.Join(s.Dir, decisionsFolder, name)
	info, err := os.Stat(evidencePath)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", evidencePath, textfile.Cause(err))
	}
	// Decisions are compared by content: two saves can fall within one tick of the file system's clock.
	ledgerRaw, err := read(ledgerPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	known := s.models[name]
	sameEvidence := known != nil && os.SameFile(info, known.evidenceInfo) &&
		info.ModTime().Equal(known.evidenceInfo.ModTime()) && info.Size() == known.evidenceInfo.Size()
	if sameEvidence && bytes.Equal(ledgerRaw, known.ledgerRaw) {
		return known, nil
	}
	var ledger model.Ledger
	if err == nil {
		if ledger, err = decodeLedger(ledgerPath, ledgerRaw); err != nil {
			return nil, err
		}
	}
	if sameEvidence {
		return &modelFiles{info, known.order, ledgerRaw, known.sheet.With(ledger), known.encoder}, nil
	}
	raw, err := read(evidencePath)
	if err != nil {
		return nil, err
	}
	evidence, order, err := decodeEvidence(evidencePath, raw)
	if err != nil {
		return nil, err
	}
	if modelFile(evidence.Model) != name {
		return nil, damaged(evidencePath, fmt.Errorf("it holds %s, which belongs in %s", evidence.Model, modelFile(evidence.Model)))
	}
	return &modelFiles{info, order, ledgerRaw, model.NewSheet(evidence, ledger), &ledgerEncoder{}}, nil
}

// Update makes the patch that decide returns for the review as it is on disk, and saves it.
// After an error nothing is saved, and the review returned, if any, is the one on disk.
func (s *Store) Update(ctx context.Context, decide func(*model.Review) (model.Patch, error)) (review *model.Review, err error) {
	err = s.Locked(ctx, func(current *model.Review) error {
		review = current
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
		review = next
		return nil
	})
	return review, err
}

func (s *Store) save(next *model.Review) error {
	var files []safefile.File
	var sheets []*model.Sheet
	for i, sheet := range next.Sheets {
		if sheet != s.review.Sheets[i] {
			name := modelFile(sheet.Model)
			files = append(files, safefile.File{Path: filepath.Join(s.Dir, decisionsFolder, name), Content: s.models[name].encoder.encode(sheet)})
			sheets = append(sheets, sheet)
		}
	}
	if err := s.write(files...); err != nil {
		return err
	}
	for i, sheet := range sheets {
		saved := s.models[modelFile(sheet.Model)]
		saved.sheet, saved.ledgerRaw = sheet, files[i].Content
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
		if swept[folder] = true; folder != filepath.Clean(s.Dir) {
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
		return fmt.Errorf("cannot create %s: %w; check that the disk has room and the folder above is writable", folder, textfile.Cause(err))
	}
	return nil
}

func refuseLink(path string) error {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a symlink, and a review may not lead outside its folder; remove it", path)
	}
	return nil
}

// Locked calls work with the review as it is on disk, while no other plumbline can change it.
func (s *Store) Locked(ctx context.Context, work func(*model.Review) error) error {
	return s.withLock(ctx, func() error {
		review, err := s.Load()
		if err != nil {
			return err
		}
		return work(review)
	})
}

const (
	lockPatience = 30 * time.Second
	lockRetry    = 2 * time.Millisecond
)

func (s *Store) withLock(ctx context.Context, work func() error) error {
	path := filepath.Join(s.Dir, lockFile)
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
	return work()
}

// Export saves a file that can be made again, in the part of the review that git ignores, and returns its path.
// The caller holds the lock.
func (s *Store) Export(name string, content []byte) (string, error) {
	path := filepath.Join(s.Dir, OutputFolder, name)
	return path, s.write(safefile.File{Path: path, Content: content})
}
