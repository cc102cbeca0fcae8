package review

import (
	"fmt"
	"slices"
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
func BasisOf(r *model.Row) Basis {
	var nights []string
	for _, left := range r.LeftOut {
		if r.Window.Holds(&left.Build) {
			nights = append(nights, left.Build.Key())
		}
	}
	slices.Sort(nights)
	return Basis{Baseline: r.Baseline, Proposed: r.Proposed, LeftOut: strings.Join(slices.Compact(nights), " ")}
}

// Changes says how a basis came to differ, old beside new.
func (b Basis) Changes(now Basis) string {
	pair := func(name string, old, new model.Number) string {
		return words.If(old != new, fmt.Sprintf("%s %s → %s", name, old.Or("none"), new.Or("none")))
	}
	return words.Join(", ",
		pair("baseline", b.Baseline, now.Baseline),
		pair("proposal", b.Proposed, now.Proposed),
		words.If(b.LeftOut != now.LeftOut, "the nights left out changed"))
}

// Summary spells the decision as "accepted" or "overridden with 160".
func (d Decision) Summary() string {
	return d.Verb.Past() + words.If(d.Verb == Override || d.Verb == Add, " with "+d.Value.String())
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
