package review

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"plumbline/model"
)

// Patch is a set of changes to a review, at most one to a row. Each names the state that it replaces,
// so it can be undone, and never overwrites what its author has not seen.
type Patch struct {
	Decisions  []DecisionChange
	Exclusions []ExclusionChange
	Signoffs   []SignoffChange
}

// DecisionChange replaces one row's decision.
type DecisionChange struct {
	Model    string
	Row      model.RowID
	Seen     Basis
	Old, New Decision
}

// ExclusionChange replaces one model's exclusions.
type ExclusionChange struct {
	Model    string
	Old, New []Exclusion
}

// SignoffChange replaces one model's sign-off.
type SignoffChange struct {
	Model    string
	Seen     string // the model's digest
	Old, New Signoff
}

// ErrOvertaken marks a patch whose starting point somebody else has changed.
var ErrOvertaken = errors.New("changed on disk in the meantime, so nothing was saved; look again")

// Empty reports whether the patch changes nothing.
func (p Patch) Empty() bool { return len(p.Decisions)+len(p.Exclusions)+len(p.Signoffs) == 0 }

// PatchEach joins the patches for some rows or models into one. If any is refused, so are all.
func PatchEach[T any](items []T, patchFor func(T) (Patch, error)) (all Patch, _ error) {
	for _, item := range items {
		patch, err := patchFor(item)
		if err != nil {
			return Patch{}, err
		}
		all.Decisions = append(all.Decisions, patch.Decisions...)
		all.Exclusions = append(all.Exclusions, patch.Exclusions...)
		all.Signoffs = append(all.Signoffs, patch.Signoffs...)
	}
	return all, nil
}

// Inverse returns the patch that undoes p.
func (p Patch) Inverse() Patch {
	var inverse Patch
	for _, c := range p.Decisions {
		c.Old, c.New = c.New, c.Old
		inverse.Decisions = append(inverse.Decisions, c)
	}
	for _, c := range p.Exclusions {
		c.Old, c.New = c.New, c.Old
		inverse.Exclusions = append(inverse.Exclusions, c)
	}
	for _, c := range p.Signoffs {
		c.Old, c.New = c.New, c.Old
		inverse.Signoffs = append(inverse.Signoffs, c)
	}
	return inverse
}

// Apply returns the review with the patch made. Models that it leaves alone keep their *ModelReview.
func (r *Review) Apply(patch Patch) (*Review, error) {
	next := &Review{Header: r.Header, Models: slices.Clone(r.Models), Known: r.Known}
	applied := 0
	for i, m := range r.Models {
		answers, changes, err := m.patched(patch)
		if err != nil {
			return nil, err
		}
		if changes > 0 {
			next.Models[i] = m.With(answers)
			applied += changes
		}
	}
	if applied != len(patch.Decisions)+len(patch.Exclusions)+len(patch.Signoffs) {
		return nil, fmt.Errorf("the list of models %w", ErrOvertaken)
	}
	return next, nil
}

// patched returns the model's answers with the patch made, and counts its changes to them.
func (m *ModelReview) patched(patch Patch) (answers Answers, changes int, err error) {
	answers = m.Answers
	for _, c := range patch.Decisions {
		if c.Model != m.Name {
			continue
		}
		if row := m.Row(c.Row); row == nil || BasisOf(row) != c.Seen || m.Answers.Decisions[c.Row] != c.Old {
			return answers, 0, fmt.Errorf("that row %w", ErrOvertaken)
		}
		if changes == 0 {
			answers.Decisions = make(map[model.RowID]Decision, len(m.Answers.Decisions))
			maps.Copy(answers.Decisions, m.Answers.Decisions)
		}
		changes++
		if c.New.Made() {
			answers.Decisions[c.Row] = c.New
		} else {
			delete(answers.Decisions, c.Row)
		}
	}
	for _, c := range patch.Exclusions {
		if c.Model != m.Name {
			continue
		}
		if !sameExclusions(m.Answers.Exclusions, c.Old) {
			return answers, 0, fmt.Errorf("the builds left out of %s %w", m.Name, ErrOvertaken)
		}
		answers.Exclusions = c.New
		changes++
	}
	for _, c := range patch.Signoffs {
		if c.Model != m.Name {
			continue
		}
		if m.Answers.Signoff != c.Old || m.Digest() != c.Seen {
			return answers, 0, fmt.Errorf("%s %w", m.Name, ErrOvertaken)
		}
		answers.Signoff = c.New
		changes++
	}
	return answers, changes, nil
}
