package fetch

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"plumbline/data/paths"
	"plumbline/data/results"
)

// workFolder is in the results folder, hidden from its readers and from git. It holds the lock, the drafts,
// and a note for each build that had nothing to file, so that it is not asked about again.
const (
	workFolder   = ".plumbline-fetch"
	draftsFolder = "drafts"
	notesFolder  = "passed-over"
)

func (r Request) work(parts ...string) string {
	return filepath.Join(r.Results, workFolder, filepath.Join(parts...))
}

// holdResults keeps any other fetch out of the results folder, until release is called.
func (r Request) holdResults() (release func(), err error) {
	if err := os.MkdirAll(r.work(notesFolder), 0o777); err != nil {
		return nil, cannotWrite(r.work(), err)
	}
	if err := os.WriteFile(r.work(".gitignore"), []byte("*\n"), 0o666); err != nil {
		return nil, cannotWrite(r.work(), err)
	}
	lock := flock.New(r.work("lock"), flock.SetPermissions(0o666))
	isLocked, err := lock.TryLock()
	if isLocked {
		err = os.RemoveAll(r.work(draftsFolder)) // of a fetch that was killed
	}
	if err != nil {
		_ = lock.Close()
		return nil, cannotWrite(r.work(), err)
	}
	if !isLocked {
		return nil, fmt.Errorf("another fetch is filling %s; let it finish", r.Results)
	}
	return func() {
		_ = os.RemoveAll(r.work(draftsFolder)) // what stays is hidden, and the next fetch removes it
		_ = lock.Close()
	}, nil
}

func (r Request) name(build Build) string {
	digest := sha256.Sum256([]byte(strings.ToLower(r.Name)))
	return fmt.Sprintf("%d-%x", build.ID, digest[:3])
}

func (r Request) dir(build Build) string {
	return filepath.Join(r.Results, build.Created.UTC().Format(time.DateOnly), r.name(build))
}

func (r Request) draft(build Build) string { return r.work(draftsFolder, r.name(build)) }

// stamp differs once a build has been run again, or other artifacts are asked for. It is then fetched anew.
func (r Request) stamp(build Build) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", build.Attempt, r.Patterns, r.Hardware))
	return fmt.Sprintf("%x", digest[:8])
}

func (r Request) holds(build Build) bool { return paths.Exists(r.dir(build)) }

func (r Request) hasSeen(build Build) bool {
	buildFile, _ := os.ReadFile(filepath.Join(r.dir(build), results.BuildFileName))
	note, _ := os.ReadFile(r.work(notesFolder, r.name(build)))
	return bytes.Contains(buildFile, []byte(r.stamp(build))) || string(note) == r.stamp(build)
}

func (r Request) passOver(build Build) error {
	note := r.work(notesFolder, r.name(build))
	if err := os.WriteFile(note, []byte(r.stamp(build)), 0o666); err != nil {
		return cannotWrite(note, err)
	}
	return nil
}

// put gives a draft its build file, and moves it into place, over an earlier attempt.
func (r Request) put(build Build) error {
	record := results.BuildRecord{
		Date:     build.Created.UTC().Format(time.RFC3339),
		Build:    strconv.FormatInt(build.ID, 10),
		Commit:   build.Commit,
		Branch:   build.Branch,
		Hardware: r.Hardware,
		URL:      build.URL,
		Fetched:  r.stamp(build),
	}
	draft, dir := r.draft(build), r.dir(build)
	err := cmp.Or(
		os.WriteFile(filepath.Join(draft, results.BuildFileName), record.Encode(), 0o666),
		os.MkdirAll(filepath.Dir(dir), 0o777),
	)
	if err == nil && r.holds(build) {
		err = os.Rename(dir, draft+".replaced")
	}
	if err == nil {
		err = os.Rename(draft, dir)
	}
	if err != nil {
		return cannotWrite(dir, err)
	}
	return nil
}
