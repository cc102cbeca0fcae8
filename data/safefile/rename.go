package safefile

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"

	"plumbline/data/textfile"
)

// renamer replaces files on one kind of system.
type renamer struct {
	goos   string
	rename func(from, to string) error
	sleep  func(time.Duration)
}

var system = renamer{goos: runtime.GOOS, rename: os.Rename, sleep: time.Sleep}

// What Windows answers while an editor, an indexer or a virus scanner has the file open.
const (
	accessDenied     = syscall.Errno(5)
	sharingViolation = syscall.Errno(32)
	lockViolation    = syscall.Errno(33)
)

const longestPause = time.Second

// replace renames a file over another, and waits about two seconds for a reader that blocks it.
func (r renamer) replace(from, to string) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := r.rename(from, to)
		if !r.blockedByReader(err) || pause > 2*longestPause {
			return err
		}
		r.sleep(min(pause, longestPause))
	}
}

func (r renamer) blockedByReader(err error) bool {
	code, _ := errors.AsType[syscall.Errno](err)
	return r.goos == "windows" && (code == accessDenied || code == sharingViolation || code == lockViolation)
}

func (r renamer) failure(path string, err error) error {
	if r.blockedByReader(err) {
		return fmt.Errorf("cannot replace %s: %w; close the program that has it open", path, textfile.Cause(err))
	}
	return failure(path, err)
}
