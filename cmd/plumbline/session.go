package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/render/prbody"
	"plumbline/data/store"
	"plumbline/model/review"
	"plumbline/model/words"
)

var errNoReview = errors.New("there is no review yet")

// findReview returns the folder that --review names, or the review that ends on --to, or else the newest.
func (a *app) findReview() (string, error) {
	if a.reviewDir != "" {
		return a.reviewDir, nil
	}
	settings, err := a.config()
	if err != nil {
		return "", err
	}
	dirs := store.List(settings.Reviews)
	if len(dirs) == 0 {
		return "", fmt.Errorf("%w in %s; begin one with `plumbline start`, or give --review DIR", errNoReview, settings.Reviews)
	}
	if at := slices.IndexFunc(dirs, func(dir string) bool { return filepath.Base(dir) == a.inputs.To.String() }); at >= 0 {
		return dirs[at], nil
	}
	return dirs[len(dirs)-1], nil
}

// session is an open review, seen through --model and --hardware. The commands and the screen both work through it.
type session struct {
	*app
	store  *store.Store
	whole  *review.Review
	review *review.Review
}

func (a *app) open() (*session, error) {
	dir, err := a.findReview()
	if err != nil {
		return nil, err
	}
	s := &session{app: a}
	var whole *review.Review
	if s.store, whole, err = store.Open(dir); err != nil {
		return nil, err
	}
	if err := s.see(whole); err != nil {
		return nil, err
	}
	if a.strict {
		return s, a.vet(whole.Header)
	}
	return s, nil
}

// openAsFrozen is open for the commands that never read results, and so cannot honour flags about them.
func (a *app) openAsFrozen() (*session, error) {
	s, err := a.open()
	if err != nil {
		return s, err
	}
	if warning := s.ignoredFlags(); warning != "" {
		a.tell("warning: " + warning)
	}
	return s, nil
}

// ignoredFlags warns of flags that ask for other evidence than the review froze.
func (s *session) ignoredFlags() string {
	given, frozen, window := s.inputs, s.store.Origin.Inputs, s.whole.Window
	samePath := func(a, b string) bool { return store.Portable(a) == store.Portable(b) }
	otherResults := len(given.Results) > 0 && len(frozen.Results) > 0 && !slices.EqualFunc(given.Results, frozen.Results, samePath)
	otherWindow := cmp.Or(given.From, window.From) != window.From || cmp.Or(given.To, window.To) != window.To ||
		cmp.Or(given.FirstBuild, window.FirstBuild) != window.FirstBuild || cmp.Or(given.LastBuild, window.LastBuild) != window.LastBuild
	otherRule := !reflect.DeepEqual(given.Rule.Over(frozen.Rule), frozen.Rule)
	return words.If(otherResults || otherWindow || otherRule, fmt.Sprintf(
		"the review of %s is frozen, and your flags for results, window and rule do not change it; use `plumbline start`, or `start --refresh`", window.Dates()))
}

func (s *session) see(whole *review.Review) error {
	if whole == nil || whole == s.whole {
		return nil
	}
	scope := s.inputs.Scope
	if scope.Hardware != "" {
		settings, err := s.config()
		if err != nil {
			return err
		}
		scope.Hardware = settings.CanonicalHardware(scope.Hardware)
	}
	r, err := whole.Within(scope)
	if err == nil {
		s.whole, s.review = whole, r
	}
	return err
}

// locked calls work with the session showing the review as it is on disk, while no other plumbline can change it.
func (s *session) locked(work func() error) error {
	return s.store.Locked(s.ctx, func(current *review.Review) error {
		if err := s.see(current); err != nil {
			return err
		}
		return work()
	})
}

// update saves the patch that decide makes for the review as it is on disk.
func (s *session) update(decide func(*review.Review) (review.Patch, error)) error {
	whole, err := s.store.Update(s.ctx, func(current *review.Review) (review.Patch, error) {
		if err := s.see(current); err != nil {
			return review.Patch{}, err
		}
		return decide(s.review)
	})
	if errors.Is(err, review.ErrNeedsReason) {
		err = fmt.Errorf("%w; give one with --reason", err)
	}
	return cmp.Or(err, s.see(whole))
}

// files loads the baseline files from where the flags say, or else from where the review remembers.
func (s *session) files() (apply.Files, error) {
	paths := s.inputs.Baselines
	if len(paths) == 0 {
		paths = s.store.Origin.Baselines
	}
	return loadFiles(s.store, s.review, paths)
}

func loadFiles(opened *store.Store, r *review.Review, paths []string) (files apply.Files, err error) {
	// An addition that was written and then taken back is known only among the addable rows.
	for _, m := range r.Models {
		if _, err := m.LoadAddable(); err != nil {
			return files, err
		}
	}
	if files.Documents, err = baseline.Load(paths); err != nil {
		return files, err
	}
	files.Journal, err = opened.Journal()
	return files, err
}

func (s *session) prepare() (*apply.Plan, error) {
	files, err := s.files()
	if err != nil {
		return nil, err
	}
	return files.Prepare(s.review)
}

// write edits the baseline files, and says what it did. The caller holds the lock.
func (s *session) write() (lines []string, plan *apply.Plan, err error) {
	settings, err := s.config()
	if err != nil {
		return nil, nil, err
	}
	if plan, err = s.prepare(); err != nil {
		return nil, nil, err
	}
	if err := plan.Write(s.store, apply.NewBounds(s.store.Dir, s.inputs.Baselines, settings)); err != nil {
		return nil, nil, err
	}
	lines = []string{"The baseline files already hold what was decided."}
	if len(plan.Edits) > 0 {
		lines[0] = fmt.Sprintf("Wrote %s in %s:", words.Count(plan.Numbers, "number"), words.Count(len(plan.Edits), "file"))
	}
	for _, edit := range plan.Edits {
		lines = append(lines, "  "+edit.Before.Path)
	}
	return lines, plan, nil
}

// outstanding says what is still undecided, and who has yet to sign.
func (s *session) outstanding() (lines []string) {
	var models []string
	for _, m := range s.review.Models {
		if m.HasWork() {
			models = append(models, fmt.Sprintf("%s %d", m.Name, m.Tally.Undecided()))
		}
	}
	if len(models) > 0 {
		lines = append(lines, fmt.Sprintf("Still undecided, and not written: %s (%s).", words.Count(s.review.Tally().Undecided(), "row"), words.Some(models, 12, ", ")))
	}
	if awaited := s.review.Awaited(); len(awaited) > 0 {
		lines = append(lines, "Sign-off awaited from: "+strings.Join(awaited, "; ")+".")
	}
	return lines
}

// body returns the PR body's pages, in the project's template as it is now, or else as it was frozen.
func (s *session) body() ([]string, error) {
	settings, err := s.config()
	if err != nil {
		return nil, err
	}
	template, err := settings.Template()
	if err != nil {
		return nil, err
	}
	r := *s.review
	r.Template = cmp.Or(template, r.Template)
	return prbody.Body(&r)
}
