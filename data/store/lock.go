package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"plumbline/data/textfile"
	"plumbline/model/review"
)

// Locked calls work with the review as it is on disk, while no other plumbline can change it.
func (s *Store) Locked(ctx context.Context, work func(*review.Review) error) error {
	return s.withLock(ctx, func() error {
		r, err := s.loadLocked()
		if err != nil {
			return err
		}
		if _, err := s.UpdateGitignore(); err != nil {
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
