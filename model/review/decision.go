package review

import (
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Verb is the kind of a decision.
type Verb string

// The verbs.
const (
	Accept   Verb = "accept"
	Reject   Verb = "reject"
	Override Verb = "override"
	Add      Verb = "add"
	Remove   Verb = "remove"
)

// Note says who did something, when, and why.
type Note struct {
	Reason string `json:"reason,omitempty"`
	Link   string `json:"link,omitempty"`
	By     string `json:"by"`
	At     string `json:"at"` // RFC 3339
}

// Words joins the reason and the link.
func (n Note) Words() string { return words.Join(" ", n.Reason, n.Link) }

// HasWords reports whether there is a reason or a link.
func (n Note) HasWords() bool { return n.Reason != "" || n.Link != "" }

// Decision is an owner's answer to a row. The zero Decision is none.
type Decision struct {
	Verb   Verb         `json:"verb"`
	Value  model.Number `json:"value"`            // what the file will hold; absent for a removal
	Beside string       `json:"beside,omitempty"` // the metric that an added one goes before
	Note
	Basis Basis `json:"basis"`
}

// Made reports whether there is a decision.
func (d Decision) Made() bool { return d.Verb != "" }

// Coherent reports whether the decision's value is one that its verb can have.
func (d Decision) Coherent() bool {
	switch d.Verb {
	case Accept:
		return d.Value == d.Basis.Proposed
	case Reject:
		return d.Value == d.Basis.Baseline
	case Override, Add:
		return d.Value.Known
	}
	return d.Verb == Remove && !d.Value.Known
}

// Basis is what an owner saw when deciding. A decision holds only while its
// row's basis is the same, however the evidence came to change.
type Basis struct {
	Baseline model.Number `json:"baseline"`
	Proposed model.Number `json:"proposed"`
	LeftOut  string       `json:"left_out,omitempty"`
}

// BasisOf returns what a decision made now would rest on.
func BasisOf(row *model.Row) Basis {
	var builds []string
	for _, left := range row.LeftOut {
		if row.Window.Holds(&left.Build) {
			builds = append(builds, left.Build.Key())
		}
	}
	return Basis{Baseline: row.Baseline, Proposed: row.Proposed, LeftOut: strings.Join(model.SortedSet(builds), " ")}
}

// Changes says how a basis came to differ, old beside new.
func (b Basis) Changes(now Basis) string {
	var changes []string
	if b.Baseline != now.Baseline {
		changes = append(changes, fmt.Sprintf("baseline %s → %s", b.Baseline.Or("none"), now.Baseline.Or("none")))
	}
	if b.Proposed != now.Proposed {
		changes = append(changes, fmt.Sprintf("proposal %s → %s", b.Proposed.Or("none"), now.Proposed.Or("none")))
	}
	if b.LeftOut != now.LeftOut {
		changes = append(changes, "the builds left out changed")
	}
	return strings.Join(changes, ", ")
}

// Keeps reports whether the decision accepts a proposal to leave the baseline as it is, as on a regression.
func (d Decision) Keeps() bool { return d.Verb == Accept && d.Value == d.Basis.Baseline }

// Summary spells the decision as "accepted", "kept" or "overridden with 160".
func (d Decision) Summary() string {
	if d.Keeps() {
		return "kept"
	}
	if d.Verb == Override || d.Verb == Add {
		return d.Verb.Past() + " with " + d.Value.String()
	}
	return d.Verb.Past()
}

// Past spells the verb as "accepted".
func (v Verb) Past() string {
	switch v {
	case Override:
		return "overridden"
	case Remove:
		return "removed"
	}
	return string(v) + "ed"
}
