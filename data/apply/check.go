package apply

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Finding is one reason why a review is not ready to merge.
type Finding struct {
	Kind    string `json:"kind"`
	Model   string `json:"model"`
	Message string `json:"message"`
}

// The kinds of finding.
const (
	unsigned           = "unsigned"
	staleSignoff       = "stale-signoff"
	NotApplied         = "not-applied"
	handEdit           = "hand-edit"
	undecidedLoosening = "undecided-loosening"
	unchecked          = "unchecked"
)

// Unchecked is the finding for what could not be looked at.
func Unchecked(cause error) Finding { return Finding{Kind: unchecked, Message: cause.Error()} }

const orRefresh = ", or run `plumbline start --refresh`"

// Check lists what is missing before the review can merge. A case that came after the
// review started is none of its business, since main moves.
func (f Files) Check(r *review.Review) []Finding {
	states := f.states(r)
	return slices.Concat(CheckSignoffs(r), checkNumbers(states), checkCases(states, r.OneHardware))
}

// CheckSignoffs is the part of Check that needs no baseline file.
func CheckSignoffs(r *review.Review) []Finding {
	var findings []Finding
	for _, m := range r.Models {
		switch m.SignoffState() {
		case review.Pending:
			findings = append(findings, Finding{unsigned, m.Name, m.Name + " is not signed" + whatIsLeft(m)})
		case review.Stale:
			stale := fmt.Sprintf("%s changed after %s signed, so the sign-off is stale", m.Name, m.Answers.Signoff.By)
			findings = append(findings, Finding{staleSignoff, m.Name, stale + whatIsLeft(m)})
		}
	}
	return findings
}

// whatIsLeft ends a sentence about a model with its undecided rows and its owners.
func whatIsLeft(m *review.ModelReview) string {
	text := ""
	if undecided := m.Tally.Undecided(); undecided > 0 {
		text += ", with " + words.Count(undecided, "row") + " undecided"
	}
	if len(m.Owners) > 0 {
		text += "; waiting for " + strings.Join(m.Owners, " or ")
	}
	return text
}

// checkNumbers finds the rows whose number is not what the review wants.
func checkNumbers(states []state) []Finding {
	var findings []Finding
	for _, s := range states {
		switch {
		case s.changedByOthers():
			findings = append(findings, s.finding(handEdit, s.staleness()+"; undo the edit"+orRefresh))
		case s.workloadChanged() && s.decided():
			findings = append(findings, s.finding(handEdit, s.describeNewWorkload()+"; undo the edit"+orRefresh))
		case !s.holds(s.wanted):
			message := s.describe() + " and should be " + spell(s.wanted) + "; run `plumbline apply`"
			findings = append(findings, s.finding(NotApplied, message))
		}
	}
	return findings
}

// checkCases finds, in the cases that have rows, gates that were switched off and numbers that have no row.
func checkCases(states []state, oneHardware bool) []Finding {
	hasRow := map[*baseline.Number]bool{}
	for _, s := range states {
		hasRow[s.number] = true
	}
	var findings []Finding
	seen := map[*baseline.Case]bool{}
	for _, s := range states {
		if s.number == nil || seen[s.number.Case] {
			continue
		}
		c := s.number.Case
		seen[c] = true
		if s.row.Asserted() && (c.Unasserted || c.Disabled) {
			const switchedOff = ", and it was switched off since the review started; switch it on"
			findings = append(findings, s.finding(handEdit, s.describe()+switchedOff+orRefresh))
		}
		for _, number := range unreviewed(c, hasRow, oneHardware) {
			message := fmt.Sprintf("%s is %s, but is not in the review; remove it", number.Location(), number.Value)
			findings = append(findings, s.finding(handEdit, message+orRefresh))
		}
	}
	return findings
}

// unreviewed returns a case's values that have no row. A review of one hardware answers only for its own buckets.
func unreviewed(c *baseline.Case, hasRow map[*baseline.Number]bool, oneHardware bool) []*baseline.Number {
	bucketHasRow := map[string]bool{}
	for _, number := range c.Numbers {
		if hasRow[number] {
			bucketHasRow[number.Bucket] = true
		}
	}
	var numbers []*baseline.Number
	for _, number := range c.Numbers {
		if !hasRow[number] && number.Value.Known && !number.Aliased() && (!oneHardware || bucketHasRow[number.Bucket]) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

func (s state) finding(kind, message string) Finding {
	return Finding{Kind: kind, Model: s.row.Model, Message: message}
}
