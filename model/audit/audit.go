// Package audit compares two sets of baselines by identity, and says what a change loosens.
package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/model"
)

// Gate is one number as it applies to one sweep step. A number for several steps gives several gates.
type Gate struct {
	model.BaselineRef
	Model  string
	Better model.Direction
	// Name is the part of the case's identity that survives a change of workload.
	Name     string
	Settings *model.Settings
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
	Disarmed bool // a gate asserted the number, and none does now
}

// ChangePct is the change's size.
func (c Change) ChangePct() model.Number { return model.ChangePct(c.Old, c.New) }

// Result is everything that differs.
type Result struct {
	Changes []Change // those that weaken first, the largest first
	// Reworked are the numbers that stayed while their workload or server changed.
	Reworked []Change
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
	count := 0
	for _, change := range slices.Concat(r.Changes, r.Reworked) {
		mayRelax := change.Kind == Changed || change.Disarmed
		if slices.Contains(kinds, change.Kind) || relax && mayRelax || removed && change.Disarmed {
			count++
		}
	}
	return count
}

// Count returns how many changes are of a kind.
func (r Result) Count(kind Kind) int {
	count := 0
	for _, change := range r.Changes {
		if change.Kind == kind {
			count++
		}
	}
	return count
}

// Compare matches the old gates with the new.
func Compare(old, new []Gate) Result {
	partner := pair(old, new)
	var result Result
	type numbers struct{ old, new string }
	reported := map[numbers]bool{}
	report := func(was, now *Gate) {
		change := describe(was, now)
		key := numbers{location(was), location(now)}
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
		report(partner[&new[i]], &new[i])
	}
	for i := range old {
		if partner[&old[i]] == nil {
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

// identities are the ways to recognise a gate on the other side, the strictest first.
var identities = []func(Gate) model.Address{
	func(gate Gate) model.Address { return gate.Address },
	// The same case, now that a new one shares its name.
	func(gate Gate) model.Address {
		gate.Case = fmt.Sprint(gate.Name, gate.Settings)
		return gate.Address
	},
	// The same case with another workload.
	func(gate Gate) model.Address {
		gate.Case = gate.Name
		return gate.Address
	},
	// The same case under another load.
	func(gate Gate) model.Address {
		gate.Step = ""
		return gate.Address
	},
}

// pair links gates both ways, by the first identity that only one unpaired gate on each side has.
func pair(old, new []Gate) map[*Gate]*Gate {
	partner := map[*Gate]*Gate{}
	for _, identity := range identities {
		unpaired := func(gates []Gate) map[model.Address][]*Gate {
			groups := map[model.Address][]*Gate{}
			for i := range gates {
				if key := identity(gates[i]); partner[&gates[i]] == nil {
					groups[key] = append(groups[key], &gates[i])
				}
			}
			return groups
		}
		news := unpaired(new)
		for key, olds := range unpaired(old) {
			if len(olds) == 1 && len(news[key]) == 1 {
				was, now := olds[0], news[key][0]
				partner[was] = now
				partner[now] = was
			}
		}
	}
	return partner
}

func describe(was, now *Gate) Change {
	var change Change
	if was != nil {
		change.Gate = *was
		change.Old = was.Baseline
	}
	if now != nil {
		change.Gate = *now
		change.New = now.Baseline
	}
	if was != nil && now != nil {
		change.Settings = model.DiffSettings(was.Settings, now.Settings)
		change.Disarmed = was.Asserted() && !now.Asserted()
	}
	switch {
	case change.Old == change.New:
	case !change.Old.Known:
		change.Kind = Added
	case !change.New.Known:
		change.Kind = Removed
	case change.Better == "":
		change.Kind = Changed
	case change.Better.Better(change.New.Value, change.Old.Value):
		change.Kind = Tighten
	default:
		change.Kind = Relax
	}
	return change
}

// Within keeps the changes of some models and, unless it is "", of one hardware.
func (r Result) Within(models []string, hardware string) Result {
	outside := func(c Change) bool {
		return !slices.Contains(models, c.Model) || hardware != "" && !strings.EqualFold(c.Hardware, hardware)
	}
	return Result{Changes: slices.DeleteFunc(r.Changes, outside), Reworked: slices.DeleteFunc(r.Reworked, outside)}
}
