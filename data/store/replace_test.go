package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plumbline/model/review"
)

func copyOfSaved(t *testing.T) (*Store, *review.Review) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(saved)); err != nil {
		t.Fatal(err)
	}
	s, r, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return s, r
}

func TestARefreshThatStopsHalfwayIsFinishedByWhoeverOpensTheReview(t *testing.T) {
	s, before := copyOfSaved(t)
	plan := &review.Review{Header: before.Header, Models: before.Models[1:]}
	plan.Window.To++

	// A folder in the place of review.json stops the refresh once it has been saved.
	obstacle := filepath.Join(s.Dir, manifestFile)
	if err := errors.Join(os.Remove(obstacle), os.MkdirAll(filepath.Join(obstacle, "full"), 0o777)); err != nil {
		t.Fatal(err)
	}
	if err := s.Replace(plan, s.Origin); err == nil {
		t.Fatal("the refresh was not stopped")
	}
	if err := errors.Join(os.RemoveAll(obstacle), os.WriteFile(obstacle, s.manifestRaw, 0o666)); err != nil {
		t.Fatal(err)
	}

	_, after, err := Open(s.Dir)
	if err != nil {
		t.Fatal(err)
	}
	if after.Window != plan.Window || !slices.Equal(after.ModelNames(), plan.ModelNames()) {
		t.Errorf("it has %v in %s", after.ModelNames(), after.Window.Dates())
	}
	if _, err := os.Stat(s.replacementPath()); err == nil {
		t.Error("the refresh would be carried out again")
	}
}

func TestASavedRefreshTouchesOnlyTheReview(t *testing.T) {
	for _, content := range []string{`{"write": {"../other.json": ""}}`, `{"remove": ["evidence/../../other.json"]}`} {
		s, _ := copyOfSaved(t)
		if err := os.WriteFile(s.replacementPath(), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := s.Load(); err == nil || !strings.Contains(err.Error(), "is no part of a review") {
			t.Errorf("%s: %v", content, err)
		}
	}
}

func TestAKilledApplyIsHalfDoneUntilAWholeOneSucceeds(t *testing.T) {
	s, _ := copyOfSaved(t)
	apply := func(wholeReview bool, outcome error) (halfDone bool) {
		_ = s.Applying(wholeReview, func() error { return outcome })
		return len(HalfApplied(t.Context(), []string{s.Dir})) > 0
	}
	failure := errors.New("the disk is full")
	if apply(false, nil) || apply(true, failure) {
		t.Error("an apply that ended is half done")
	}
	func() {
		defer func() { _ = recover() }()
		_ = s.Applying(true, func() error { panic("killed") })
	}()
	if !apply(false, nil) || !apply(true, failure) || apply(true, nil) {
		t.Error("only a whole apply that succeeds may clear the mark")
	}
}
