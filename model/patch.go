package model

import (
	"errors"
	"fmt"
	"maps"
	"slices"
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
	Row      RowID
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

// Apply returns the review with the patch made. Models that it leaves alone keep their *Sheet.
func (r *Review) Apply(patch Patch) (*Review, error) {
	next := &Review{Header: r.Header, Sheets: slices.Clone(r.Sheets)}
	applied := 0
	for i, sheet := range r.Sheets {
		ledger, changes, err := sheet.patched(patch)
		if err != nil {
			return nil, err
		}
		if changes > 0 {
			next.Sheets[i] = sheet.after(patch, ledger)
			applied += changes
		}
	}
	if applied != len(patch.Decisions)+len(patch.Exclusions)+len(patch.Signoffs) {
		return nil, fmt.Errorf("the list of models %w", ErrOvertaken)
	}
	return next, nil
}

func (s *Sheet) after(patch Patch, ledger Ledger) *Sheet {
	if len(patch.Exclusions)+len(patch.Signoffs) > 0 {
		return s.With(ledger)
	}
	var rows []*Row
	for _, c := range patch.Decisions {
		if c.Model == s.Model {
			rows = append(rows, s.Row(c.Row))
		}
	}
	return s.withDecided(ledger, rows)
}

func (s *Sheet) patched(patch Patch) (ledger Ledger, changes int, err error) {
	ledger = s.Ledger
	for _, c := range patch.Decisions {
		if c.Model != s.Model {
			continue
		}
		if row := s.Row(c.Row); row == nil || row.Basis() != c.Seen || s.Ledger.Decisions[c.Row] != c.Old {
			return ledger, 0, fmt.Errorf("that row %w", ErrOvertaken)
		}
		if changes++; changes == 1 {
			if ledger.Decisions = maps.Clone(s.Ledger.Decisions); ledger.Decisions == nil {
				ledger.Decisions = map[RowID]Decision{}
			}
		}
		if ledger.Decisions[c.Row] = c.New; !c.New.Made() {
			delete(ledger.Decisions, c.Row)
		}
	}
	for _, c := range patch.Exclusions {
		if c.Model != s.Model {
			continue
		}
		if !sameExclusions(s.Ledger.Exclusions, c.Old) {
			return ledger, 0, fmt.Errorf("the nights left out of %s %w", s.Model, ErrOvertaken)
		}
		ledger.Exclusions = c.New
		changes++
	}
	for _, c := range patch.Signoffs {
		if c.Model != s.Model {
			continue
		}
		if s.Ledger.Signoff != c.Old || s.Digest() != c.Seen {
			return ledger, 0, fmt.Errorf("%s %w", s.Model, ErrOvertaken)
		}
		ledger.Signoff = c.New
		changes++
	}
	return ledger, changes, nil
}
