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
	Kind    string `json:"kind"` // unsigned, stale-signoff, not-applied or hand-edit
	Model   string `json:"model"`
	Message string `json:"message"`
}

// The kinds of finding about the files.
const (
	NotApplied = "not-applied"
	handEdit   = "hand-edit"
)

// Check lists what is missing before the review can merge. A case that came after the
// review started is none of its business, since main moves.
func (f Files) Check(r *review.Review) []Finding {
	var findings []Finding
	add := func(kind, modelName, message string) { findings = append(findings, Finding{kind, modelName, message}) }
	for _, m := range r.Models {
		waiting := words.If(len(m.Owners) > 0, "; waiting for "+strings.Join(m.Owners, " or "))
		undecided := words.If(m.Tally.Undecided() > 0, ", with "+words.Count(m.Tally.Undecided(), "row")+" undecided")
		switch m.SignoffState() {
		case review.Pending:
			add("unsigned", m.Name, m.Name+" is not signed"+undecided+waiting)
		case review.Stale:
			add("stale-signoff", m.Name, fmt.Sprintf("%s changed after %s signed, so the sign-off is stale%s%s", m.Name, m.Answers.Signoff.By, undecided, waiting))
		}
	}

	states := f.states(r)
	known := map[*baseline.Number]bool{}
	for _, s := range states {
		known[s.number] = true
		switch {
		case s.foreign():
			add(handEdit, s.row.Model, s.staleness()+"; undo the edit, or run `plumbline start --refresh`")
		case s.reworked() && s.decided():
			add(handEdit, s.row.Model, s.describe()+", and its workload changed since it was measured; undo the edit, or run `plumbline start --refresh`")
		case !s.holds(s.wanted):
			add(NotApplied, s.row.Model, s.describe()+" and should be "+spell(s.wanted)+"; run `plumbline apply`")
		}
	}
	seen := map[*baseline.Case]bool{}
	for _, s := range states {
		if s.number == nil || seen[s.number.Case] {
			continue
		}
		c := s.number.Case
		seen[c] = true
		if s.row.Asserted() && (c.Unasserted || c.Disabled) {
			add(handEdit, s.row.Model, s.describe()+", and its gate was switched off since the review started; switch it on, or run `plumbline start --refresh`")
		}
		for _, number := range c.Numbers {
			reviewed := slices.ContainsFunc(c.Numbers, func(other *baseline.Number) bool { return known[other] && other.Bucket == number.Bucket })
			if !known[number] && number.Value.Known && (reviewed || !r.OneHardware) {
				add(handEdit, s.row.Model, fmt.Sprintf("%s is %s, but is not in the review; remove it, or run `plumbline start --refresh`", number.Location(), number.Value))
			}
		}
	}
	return findings
}
