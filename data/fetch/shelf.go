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
const workFolder = ".plumbline-fetch"

// shelf is the results folder, held by one fetch.
type shelf struct {
	request       Request
	drafts, notes string
	lock          *flock.Flock
}

func openShelf(request Request) (*shelf, error) {
	work := filepath.Join(request.Results, workFolder)
	s := &shelf{
		request: request,
		drafts:  filepath.Join(work, "drafts"),
		notes:   filepath.Join(work, "passed-over"),
		lock:    flock.New(filepath.Join(work, "lock"), flock.SetPermissions(0o666)),
	}
	err := cmp.Or(os.MkdirAll(s.notes, 0o777), os.WriteFile(filepath.Join(work, ".gitignore"), []byte("*\n"), 0o666))
	isLocked, lockErr := s.lock.TryLock()
	if err := cmp.Or(err, lockErr); err != nil {
		_ = s.lock.Close()
		return nil, cannotWrite(work, err)
	}
	if !isLocked {
		return nil, fmt.Errorf("another fetch is filling %s; let it finish", request.Results)
	}
	if err := os.RemoveAll(s.drafts); err != nil { // of a fetch that was killed
		s.close()
		return nil, cannotWrite(s.drafts, err)
	}
	return s, nil
}

func (s *shelf) close() {
	_ = os.RemoveAll(s.drafts) // what stays is hidden, and the next fetch removes it
	_ = s.lock.Close()
}

func (s *shelf) name(build Build) string {
	digest := sha256.Sum256([]byte(strings.ToLower(s.request.Name)))
	return fmt.Sprintf("%d-%x", build.ID, digest[:3])
}

func (s *shelf) dir(build Build) string {
	return filepath.Join(s.request.Results, build.Created.UTC().Format(time.DateOnly), s.name(build))
}

func (s *shelf) draft(build Build) *draft { return &draft{dir: filepath.Join(s.drafts, s.name(build))} }

// stamp differs once a build has been run again, or other artifacts are asked for. It is then fetched anew.
func (s *shelf) stamp(build Build) string {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", build.Attempt, s.request.Patterns, s.request.Hardware))
	return fmt.Sprintf("%x", digest[:8])
}

func (s *shelf) holds(build Build) bool { return paths.Exists(s.dir(build)) }

func (s *shelf) hasSeen(build Build) bool {
	buildFile, _ := os.ReadFile(filepath.Join(s.dir(build), results.BuildFileName))
	note, _ := os.ReadFile(filepath.Join(s.notes, s.name(build)))
	return bytes.Contains(buildFile, []byte(s.stamp(build))) || string(note) == s.stamp(build)
}

func (s *shelf) passOver(build Build) error {
	note := filepath.Join(s.notes, s.name(build))
	if err := os.WriteFile(note, []byte(s.stamp(build)), 0o666); err != nil {
		return cannotWrite(note, err)
	}
	return nil
}

// put gives a draft its build file, and moves it into place, over an earlier attempt.
func (s *shelf) put(build Build, d *draft) error {
	record := results.BuildRecord{
		Date:     build.Created.UTC().Format(time.RFC3339),
		Build:    strconv.FormatInt(build.ID, 10),
		Commit:   build.Commit,
		Branch:   build.Branch,
		Hardware: s.request.Hardware,
		URL:      build.URL,
		Fetched:  s.stamp(build),
	}
	dir := s.dir(build)
	err := cmp.Or(
		os.WriteFile(filepath.Join(d.dir, results.BuildFileName), record.Encode(), 0o666),
		os.MkdirAll(filepath.Dir(dir), 0o777),
	)
	if err == nil && s.holds(build) {
		err = os.Rename(dir, d.dir+".replaced")
	}
	if err == nil {
		err = os.Rename(d.dir, dir)
	}
	if err != nil {
		return cannotWrite(dir, err)
	}
	return nil
}
