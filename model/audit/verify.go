package audit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"plumbline/model"
)

// Verdict is what the rule says of one change.
type Verdict struct {
	// Expected is what the rule would write; absent without enough runs, or without a direction.
	Expected model.Number
	Agrees   bool
	// Overridden means that the change's own review sets this number, or removes it, with a reason.
	Overridden bool
	// Message says why there is no expected value, or what would explain another one.
	Message string
}

// Disagrees is false where the rule has nothing to say, and of an override.
func (v Verdict) Disagrees() bool { return v.Expected.Known && !v.Agrees && !v.Overridden }

// Disagreements returns the changes that are not the rule's.
func (r Result) Disagreements() []Change {
	return model.Where(r.Changes, func(c Change) bool { return c.Disagrees() })
}

// Overrides returns the changes that their review made by hand, with a reason.
func (r Result) Overrides() []Change {
	return model.Where(r.Changes, func(c Change) bool { return c.Overridden })
}

// Unverified counts the changes that the rule could not check.
func (r Result) Unverified() int {
	return model.Count(r.Changes, func(c Change) bool { return !c.Expected.Known && !c.Overridden })
}

// DoubtLoosenings takes back the rule's agreement with every change that weakens a baseline.
func (r *Result) DoubtLoosenings(why string) {
	for i, change := range r.Changes {
		if change.Agrees && change.Kind.Weakens() {
			r.Changes[i].Verdict = Verdict{Message: why}
		}
	}
}

// IsNew reports whether the old side has no place for the number, and so no row.
func (c Change) IsNew() bool { return c.Was.File == "" }

// Verify gives each change its verdict, by the old side's judged rows. The new side's serve for new numbers.
func (r *Result) Verify(oldRows, newRows []*model.Row) {
	old, new := byCase(oldRows), byCase(newRows)
	for i, change := range r.Changes {
		ref, rows := change.Was, old
		if change.IsNew() {
			ref, rows = change.BaselineRef, new
		}
		r.Changes[i].Verdict = Verdict{Message: "it has no runs"}
		neighbours := rows[caseOf(&ref)]
		for _, row := range neighbours {
			if row.Pointer == ref.Pointer && !row.Addable {
				r.Changes[i].Verdict = verdictOn(change, row, neighbours)
			}
		}
	}
}

func caseOf(ref *model.BaselineRef) model.Address {
	return model.Address{File: ref.File, Test: ref.Test, Case: ref.Case}
}

func byCase(rows []*model.Row) map[model.Address][]*model.Row {
	cases := map[model.Address][]*model.Row{}
	for _, row := range rows {
		cases[caseOf(&row.BaselineRef)] = append(cases[caseOf(&row.BaselineRef)], row)
	}
	return cases
}

func verdictOn(change Change, row *model.Row, neighbours []*model.Row) Verdict {
	switch {
	case row.N == 0:
		return Verdict{Message: "it has no runs"}
	case row.Status == model.NoDirection:
		return Verdict{Message: "its metric has no direction"}
	case row.Status == model.Insufficient && row.Level != nil:
		return Verdict{Message: fmt.Sprintf("it has too few builds (%d) at its current level", row.Level.N)}
	case !row.Candidate.Known:
		return Verdict{Message: fmt.Sprintf("it has too few runs (%d), or too many days without one", row.N)}
	}
	verdict := Verdict{Expected: row.Proposed}
	if change.IsNew() {
		verdict.Expected = row.Candidate
	}
	if !change.New.Known {
		verdict.Message = "the rule removes no number"
		return verdict
	}
	value := asWritten(change)
	isCandidate := value.rounds(row.Candidate.Value) || value.rounds(unrounded(row))
	switch {
	case !isCandidate:
		verdict.Message = explain(value, row, neighbours)
	case verdict.Expected != row.Candidate || verdict.Expected == change.Old:
		verdict.Message = "it is the candidate, but the rule keeps the old baseline"
	case change.Kind == Relax && row.Status == model.Tighten:
		verdict.Message = "it is rounded so far that it loosens what the rule tightens"
	default:
		verdict.Agrees = true
	}
	return verdict
}

// unrounded is the row's candidate before rounding, where its policy has one.
func unrounded(row *model.Row) float64 {
	if row.Rule.Policy == model.Ratchet {
		return row.Rule.Better.Shift(row.JudgedMean().Value, row.Rule.MarginPct)
	}
	return row.Candidate.Value
}

// written is a number, with the size of its last digit.
type written struct{ value, lastDigit float64 }

func asWritten(change Change) written {
	text := change.Spelling
	if text == "" {
		text = change.New.String()
	}
	digits, power, _ := strings.Cut(strings.ToLower(strings.Trim(text, `"' `)), "e")
	exponent, _ := strconv.Atoi(power) // 0 if there is none
	_, decimals, _ := strings.Cut(strings.ReplaceAll(digits, ",", "."), ".")
	return written{value: change.New.Value, lastDigit: math.Pow10(exponent - len(decimals))}
}

// rounds reports whether the number is exact, rounded to the digits that it has, and by at most 1%.
func (w written) rounds(exact float64) bool {
	const binaryError, mostRounding = 1e-12, 0.01
	size := math.Abs(exact)
	return math.Abs(w.value-exact) <= min(w.lastDigit/2, mostRounding*size)+size*binaryError
}
