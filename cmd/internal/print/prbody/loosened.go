package prbody

import (
	"cmp"
	"fmt"
	"math"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Base is what a comparison with the git base adds to a review. Outside git it is empty.
type Base struct {
	Outside []review.Outside
	// Unread means that the comparison failed, or passed over something that changed.
	Unread bool
}

// weakened returns the rows that end up weaker than at the base, other than as decided.
func (b Base) weakened() map[*model.Row]bool {
	rows := map[*model.Row]bool{}
	for _, outside := range model.Where(b.Outside, review.Outside.Weakened) {
		rows[outside.Row] = true
	}
	return rows
}

func (b Base) warning() string {
	if b.Unread {
		return "⚠ Not every file could be compared with the base branch; `plumbline audit` may find more loosened."
	}
	return words.If(len(b.Outside) > 0, "⚠ Compared with the base branch, this PR weakens "+
		words.Count(len(b.Outside), "baseline")+" other than as this review decided; see _Loosened and removed_.")
}

// loosening is a number that ends up weaker, by a decision or otherwise.
type loosening struct {
	review.Outside
	why, by string // as markdown
}

func (b *body) findLoosenings() {
	for _, outside := range b.base.Outside {
		b.loosenings = append(b.loosenings, b.undecidedLoosening(outside))
	}
	listed := b.base.weakened()
	byDecision := model.Where(b.rows, func(r review.ModelRow) bool { return r.In.Loosens(r.Row) && !listed[r.Row] })
	for _, r := range byDecision {
		number := review.Outside{BaselineRef: r.BaselineRef, Model: r.Model, Row: r.Row}
		number.Old, number.New = r.Baseline, r.Final()
		decision := r.Decision()
		byRule := fmt.Sprintf("within the %s%% that the rule may relax", model.Spell(r.Rule.RelaxUpToPct))
		why := cmp.Or(reason(decision.Reason, decision.Link), byRule)
		b.loosenings = append(b.loosenings, loosening{number, why, md.Name(decision.By)})
	}
}

func (b *body) undecidedLoosening(outside review.Outside) loosening {
	line := loosening{Outside: outside, why: "⚠ **not decided in this review**"}
	if !outside.Weakened() {
		line.why += ": it was switched off"
	} else if row := outside.Row; row != nil {
		m, found := b.Model(row.Model), "found it as "+row.Baseline.Or("absent")
		line.why += words.If(row.Baseline != outside.Old, ", which "+found)
		decision := m.Decision(row)
		if why := reason(decision.Reason, decision.Link); why != "" && m.Final(row) == outside.New {
			line.why, line.by = why+" (⚠ this review "+found+")", md.Name(decision.By)
		}
	}
	return line
}

// loosenedHeadline says in one line how many numbers of each model are weaker, and by how much.
func (b *body) loosenedHeadline() string {
	if len(b.loosenings) == 0 {
		return words.If(!b.base.Unread, "Nothing is loosened or removed.")
	}
	byModel := model.GroupBy(b.loosenings, func(l loosening) string { return l.Model })
	models := words.Some(words.Each(byModel, howLoosened), 5, "; ")
	return fmt.Sprintf("**%d loosened or removed**: %s.", len(b.loosenings), models)
}

// howLoosened spells "BAGEL (2 by up to 18.8%, 1 removed)".
func howLoosened(lines []loosening) string {
	var moved, removed int
	var largest float64
	for _, line := range lines {
		if change := model.ChangePct(line.Old, line.New).Value; change != 0 {
			moved++
			largest = max(largest, math.Abs(change))
		} else if line.Old.Known && !line.New.Known {
			removed++
		}
	}
	return md.Cell(lines[0].Model) + " (" + words.Join(", ",
		words.Nonzero(moved, "by "+words.If(moved > 1, "up to ")+model.Some(largest).Size()),
		words.Nonzero(removed, "removed"),
		words.Nonzero(len(lines)-moved-removed, "otherwise weakened")) + ")"
}

func (b *body) loosened() md.Block {
	history := sparklines(b.loosenings, func(l loosening) *model.Row { return l.Row })
	return md.Under("## Loosened and removed", tableOf(b.loosenings, func(l loosening) table.Row {
		return table.Row{
			table.Text("Model", l.Model),
			table.Text("Config", l.Label()),
			table.Text("Metric", l.IndexedMetric()),
			table.Number("Before", l.Old.Or(absent)),
			table.Number("After", l.New.Or("removed")),
			table.Number("Change", model.ChangePct(l.Old, l.New).Percent()),
			table.Markup("Reason", l.why), // early, since GitHub scrolls what is beyond it out of sight
			b.gateCell(l.BaselineRef),
			table.Markup("By", l.by),
			history(l.Row),
		}
	}))
}

// gateCell says whether a gate asserts a value, if one is known to be enforced. Otherwise it says only what the files
// switch off.
func (b *body) gateCell(ref model.BaselineRef) table.Cell {
	switchedOff, asserted := "", "**yes**"
	switch {
	case ref.Disabled:
		switchedOff, asserted = "the case", "no: disabled"
	case ref.Unasserted:
		switchedOff, asserted = "its check", "no: not asserted"
	}
	if b.Enforcement != model.Enforced {
		return table.Text("Switched off", switchedOff)
	}
	return table.Markup("Asserted by a gate", asserted)
}
