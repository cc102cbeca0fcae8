package prbody

import (
	"fmt"
	"math"
	"slices"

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

// weakens returns the rows that end up weaker than at the base, other than as decided.
func (b Base) weakens() map[*model.Row]bool {
	rows := map[*model.Row]bool{}
	for _, outside := range b.Outside {
		if outside.Weakened() {
			rows[outside.Row] = true
		}
	}
	return rows
}

// note is the headline's warning, or "".
func (b Base) note() string {
	switch {
	case b.Unread:
		return "⚠ Not every file could be compared with the base branch; `plumbline audit` may find more loosened."
	case len(b.Outside) > 0:
		return "⚠ Compared with the base branch, this PR weakens " + words.Count(len(b.Outside), "baseline") +
			" other than as this review decided; see _Loosened and removed_."
	}
	return ""
}

// loosening is one line of the table.
type loosening struct {
	ref           *model.BaselineRef
	model         string
	before, after model.Number
	why, by       string     // as markdown
	row           *model.Row // nil if the review has none for it
}

const notDecided = "⚠ **not decided in this review**"

func loosenings(current *review.Review, base Base) []loosening {
	var lines []loosening
	for _, outside := range base.Outside {
		lines = append(lines, outsideLine(current, outside))
	}
	listed := base.weakens()
	for _, r := range rowsWhere(current.Models, modelRow.loosens) {
		if !listed[r.Row] {
			by := md.Name(r.decision().By)
			line := loosening{&r.BaselineRef, r.in.Name, r.Baseline, r.final(), whyLoosened(r), by, r.Row}
			lines = append(lines, line)
		}
	}
	return lines
}

func outsideLine(current *review.Review, outside review.Outside) loosening {
	line := loosening{&outside.BaselineRef, outside.Model, outside.Old, outside.New, notDecided, "", outside.Row}
	if !outside.Weakened() {
		line.why += ": it was switched off"
		return line
	}
	if outside.Row == nil {
		return line
	}
	r := modelRow{Row: outside.Row, in: current.Model(outside.Row.Model)}
	if r.Baseline != outside.Old {
		line.why += ", which found it as " + r.Baseline.Or("absent")
	}
	if why := reason(r.decision().Note); why != "" && r.final() == outside.New {
		line.why = why + " (⚠ this review found it as " + r.Baseline.Or("absent") + ")"
		line.by = md.Name(r.decision().By)
	}
	return line
}

func whyLoosened(r modelRow) string {
	if why := reason(r.decision().Note); why != "" {
		return why
	}
	return fmt.Sprintf("within the %s%% that the rule may relax", model.Spell(r.Rule.RelaxUpToPct))
}

// loosenedHeadline says in one line how many numbers of each model are weaker, and by how much.
func loosenedHeadline(lines []loosening, base Base) string {
	if len(lines) == 0 && base.Unread {
		return ""
	}
	if len(lines) == 0 {
		return "Nothing is loosened or removed."
	}
	var parts []string
	for _, own := range model.GroupBy(lines, func(l loosening) string { return l.model }) {
		parts = append(parts, md.Cell(own[0].model)+" "+howLoosened(own))
	}
	return fmt.Sprintf("**%d loosened or removed**: %s.", len(lines), words.Some(parts, 5, "; "))
}

// howLoosened spells "(2 by up to 18.8%, 1 removed)".
func howLoosened(lines []loosening) string {
	var moved, removed, other int
	var largest float64
	for _, line := range lines {
		switch change := model.ChangePct(line.before, line.after); {
		case line.before.Known && !line.after.Known:
			removed++
		case change.Value == 0:
			other++
		default:
			moved++
			largest = max(largest, math.Abs(change.Value))
		}
	}
	by := "by up to "
	if moved == 1 {
		by = "by "
	}
	return "(" + words.Join(", ",
		words.Nonzero(moved, by+model.Some(largest).Size()),
		words.Nonzero(removed, "removed"),
		words.Nonzero(other, "otherwise weakened")) + ")"
}

// gateColumn says whether a gate asserts each value, if one is known to be enforced.
// Otherwise it says only what the files switch off, and is left out if that is nothing.
func gateColumn(gate model.Enforcement, lines []loosening) table.Columns[loosening] {
	column := func(heading, disabled, unasserted, on string) table.Columns[loosening] {
		return table.Columns[loosening]{table.Text(heading, func(l loosening) string {
			switch {
			case l.ref.Disabled:
				return disabled
			case l.ref.Unasserted:
				return unasserted
			}
			return on
		})}
	}
	if gate == model.Enforced {
		return column("Asserted by a gate", "no: disabled", "no: not asserted", "**yes**")
	}
	if slices.ContainsFunc(lines, func(l loosening) bool { return !l.ref.Asserted() }) {
		return column("Switched off", "the case", "its check", "")
	}
	return nil
}

func loosened(current *review.Review, lines []loosening) md.Block {
	columns := table.Columns[loosening]{
		table.Text("Model", func(l loosening) string { return md.Cell(l.model) }),
		table.Text("Config", func(l loosening) string { return md.Cell(l.ref.Label()) }),
		table.Text("Metric", func(l loosening) string { return md.Cell(l.ref.IndexedMetric()) }),
		table.Number("Before", func(l loosening) string { return l.before.Or(absent) }),
		table.Number("After", func(l loosening) string { return l.after.Or("removed") }),
		table.Number("Change", func(l loosening) string { return model.ChangePct(l.before, l.after).Percent() }),
	}
	// The reason comes as early as it can, since GitHub scrolls what is beyond it out of sight.
	columns = append(columns, table.Text("Reason", func(l loosening) string { return l.why }))
	columns = append(columns, gateColumn(current.Enforcement, lines)...)
	columns = append(columns,
		table.Text("By", func(l loosening) string { return l.by }),
		sparklineColumn(lines, func(l loosening) *model.Row { return l.row }))
	return md.Under("## Loosened and removed", md.Table(columns, lines))
}
