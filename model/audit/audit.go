// Package audit compares two sets of baselines by identity, and says what a change loosens.
package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Gate is one number as it applies to one load. A number for several loads gives several gates.
type Gate struct {
	model.BaselineRef
	Model  string
	Better model.Direction
	// InDoubt means that it has no direction because its name, its results or its reviews disagree on one.
	InDoubt bool
	// Unit is the one that its side's configuration gives to a metric whose name states none.
	Unit string
	// Name is the part of the case's identity that survives a change of workload.
	Name     string
	Settings *model.Settings
	// Moved means that its file is not among the baselines. It counts only as where another gate came from, or went.
	Moved bool
}

// Kind is the kind of a change.
type Kind string

// The kinds. Changed is for a metric without a direction, which is never guessed.
const (
	Relax   Kind = "relax"
	Removed Kind = "removed"
	Changed Kind = "changed"
	Added   Kind = "added"
	Tighten Kind = "tighten"
)

// Disagree is no change's kind. Among those given to Matching, it takes in the changes that are not the rule's,
// overrides included.
const Disagree Kind = "disagree"

// Kinds lists the kinds in the order in which a reviewer should read them.
var Kinds = []Kind{Relax, Removed, Changed, Added, Tighten}

// Weakens reports whether a change of this kind may let more through.
func (k Kind) Weakens() bool { return k == Relax || k == Removed || k == Changed }

// Change is one number that differs, or whose settings do. Its Gate is the new one, unless it was removed.
type Change struct {
	Gate
	Kind     Kind // "" if only settings differ
	Old, New model.Number
	Settings []model.SettingChange
	Disarmed bool // the number was switched off, or loosened and taken out of the baselines
	// Was is where the number was on the old side; zero if it was not there.
	Was     model.BaselineRef
	Verdict // zero until Verify
}

// ChangePct is the change's size.
func (c Change) ChangePct() model.Number { return model.ChangePct(c.Old, c.New) }

// Result is everything that differs.
type Result struct {
	Changes []Change // those that weaken first, the largest first
	// Reworked are the numbers that stayed while their workload or server changed.
	Reworked    []Change
	Unread      []Unread
	Enforcement model.Enforcement
	// Evidence is the window and warnings of the results that verified the changes; nil if none did.
	Evidence *model.Header
	// Review is the folder of the review that gave the verification its inputs, and LeftOut what that leaves out.
	Review  string
	LeftOut []string
	// Hidden counts the changes that are outside the models and the hardware that were asked for.
	Hidden int

	models, hardware []string // of both sides
}

// Unread is something that may hold baselines and could not be read, such as a submodule, or numbers in a baseline
// file that its layout does not know.
type Unread struct {
	File    string `json:"file"`
	Cause   string `json:"cause"`
	Changed bool   `json:"changed"`
}

// String says what was not read, and whether that matters.
func (u Unread) String() string {
	if u.Changed {
		return u.File + " changed, and was not read: " + u.Cause
	}
	return u.File + " did not change, and was not read: " + u.Cause
}

// Asserts is false of a number that is switched off, and of all where no gate is enforced.
func (r Result) Asserts(change Change) bool {
	return r.Enforcement != model.NotEnforced && change.Asserted()
}

// UnreadChanges counts what changed and could not be read. It may hold a change of any kind.
func (r Result) UnreadChanges() int {
	return model.Count(r.Unread, func(u Unread) bool { return u.Changed })
}

// Disarmed returns the numbers whose gate was switched off, whatever else happened to them.
func (r Result) Disarmed() []Change {
	return slices.DeleteFunc(slices.Concat(r.Changes, r.Reworked), func(c Change) bool { return !c.Disarmed })
}

// Matching counts the changes of some kinds. A change in an unknown direction, and a gate
// that was switched off, may each let more through, and so count as Relax; the latter also as Removed.
func (r Result) Matching(kinds []Kind) int {
	relax := slices.Contains(kinds, Relax)
	removed := slices.Contains(kinds, Removed)
	disagree := slices.Contains(kinds, Disagree)
	count := 0
	for _, change := range slices.Concat(r.Changes, r.Reworked) {
		mayRelax := change.Kind == Changed || change.Disarmed
		isNotTheRules := change.Disagrees() || change.Overridden
		implied := relax && mayRelax || removed && change.Disarmed || disagree && isNotTheRules
		if slices.Contains(kinds, change.Kind) || implied {
			count++
		}
	}
	return count
}

// Of returns the changes of some kinds.
func (r Result) Of(kinds ...Kind) []Change {
	return model.Where(r.Changes, func(c Change) bool { return slices.Contains(kinds, c.Kind) })
}

// Compare matches the old gates with the new.
func Compare(old, new []Gate) Result {
	partner := pair(old, new)
	var result Result
	for _, gate := range slices.Concat(old, new) {
		result.models = append(result.models, gate.Model)
		result.hardware = append(result.hardware, gate.Hardware)
	}
	type numbers struct{ test, old, new string }
	reported := map[numbers]bool{}
	report := func(was, now *Gate) {
		change := describe(was, now)
		key := numbers{change.Test, location(was), location(now)}
		if reported[key] || change.Kind == "" && (len(change.Settings) == 0 || !change.New.Known) {
			return
		}
		reported[key] = true
		if change.Kind == "" {
			result.Reworked = append(result.Reworked, change)
		} else {
			result.Changes = append(result.Changes, change)
		}
	}
	for i := range new {
		if was := partner[&new[i]]; was != nil || !new[i].Moved {
			report(was, &new[i])
		}
	}
	for i := range old {
		if partner[&old[i]] == nil && !old[i].Moved {
			report(&old[i], nil)
		}
	}
	slices.SortStableFunc(result.Changes, func(a, b Change) int {
		order := slices.Index(Kinds, a.Kind) - slices.Index(Kinds, b.Kind)
		if order != 0 || !a.Kind.Weakens() {
			return order
		}
		return cmp.Compare(math.Abs(b.ChangePct().Value), math.Abs(a.ChangePct().Value))
	})
	return result
}

func location(gate *Gate) string {
	if gate == nil {
		return ""
	}
	return gate.Location()
}

func describe(was, now *Gate) Change {
	var change Change
	if was != nil {
		change.Gate = *was
		change.Old = was.Baseline
		change.Was = was.BaselineRef
	}
	if now != nil {
		change.Gate = *now
		change.New = now.Baseline
	}
	if was != nil && now != nil {
		change.Settings = model.DiffSettings(was.Settings, now.Settings)
		change.Disarmed = was.Asserted() && !now.Asserted()
		change.convertOld(was.Unit, now.Unit)
	}
	switch {
	case change.Old == change.New:
	case !change.Old.Known:
		change.Kind = Added
	case !change.New.Known:
		change.Kind = Removed
	case change.Better == "", was.InDoubt:
		change.Kind = Changed
	case now.Better.Worse(change.New.Value, change.Old.Value), was.Better.Worse(change.New.Value, change.Old.Value):
		change.Kind = Relax
	default:
		change.Kind = Tighten
	}
	if now != nil && now.Moved {
		if change.Kind != Relax && change.Kind != Changed {
			return describe(was, nil)
		}
		change.Disarmed = true
	}
	return change
}

// convertOld puts the old value into the new one's unit, where the configuration has changed that.
func (c *Change) convertOld(was, now string) {
	from, fromKnown := quantity.ReadUnit(was)
	to, toKnown := quantity.ReadUnit(now)
	if !fromKnown || !toKnown || from == to {
		return
	}
	c.Settings = append(c.Settings, model.SettingChange{Key: "unit", Old: was, New: now})
	if value, err := quantity.Convert(c.Old.Value, from, to); err != nil {
		c.Better = "" // the two cannot be compared
	} else if c.Old.Known {
		c.Old = model.Some(value)
	}
}

// ReworksFile reports whether a file has a number that came, went or has other settings.
func (r Result) ReworksFile(name string) bool {
	return slices.ContainsFunc(slices.Concat(r.Changes, r.Reworked), func(c Change) bool {
		return (c.File == name || c.Was.File == name) && (len(c.Settings) > 0 || c.Kind == Added || c.Kind == Removed)
	})
}

// MayBeFor reports whether a number's hardware may be the wanted one. Either may be "", for any.
func MayBeFor(hardware, wanted string) bool {
	return hardware == "" || wanted == "" || strings.EqualFold(hardware, wanted)
}

// Within keeps the changes that a scope covers, and counts the others.
func (r Result) Within(scope model.Scope) (Result, error) {
	models, err := model.PickModels(scope.Models, model.SortedSet(r.models))
	if err != nil {
		return r, err
	}
	isWanted := func(hardware string) bool { return MayBeFor(hardware, scope.Hardware) }
	if len(r.hardware) > 0 && !slices.ContainsFunc(r.hardware, isWanted) {
		return r, fmt.Errorf("no baseline is for hardware %q; leave --hardware out to see them all", scope.Hardware)
	}
	isOutside := func(c Change) bool { return !slices.Contains(models, c.Model) || !isWanted(c.Hardware) }
	all := len(r.Changes) + len(r.Reworked)
	r.Changes = slices.DeleteFunc(r.Changes, isOutside)
	r.Reworked = slices.DeleteFunc(r.Reworked, isOutside)
	r.Hidden = all - len(r.Changes) - len(r.Reworked)
	return r, nil
}
