package prbody

import (
	"fmt"

	md "plumbline/data/render/markdown"
	"plumbline/data/render/table"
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
	why, by       string // as markdown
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
			lines = append(lines, loosening{&r.BaselineRef, r.in.Name, r.Baseline, r.final(), whyLoosened(r), by})
		}
	}
	return lines
}

func outsideLine(current *review.Review, outside review.Outside) loosening {
	line := loosening{&outside.BaselineRef, outside.Model, outside.Old, outside.New, notDecided, ""}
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

func loosened(current *review.Review, base Base) md.Block {
	columns := table.Columns[loosening]{
		table.Text("Model", func(l loosening) string { return md.Cell(l.model) }),
		table.Text("Config", func(l loosening) string { return md.Cell(l.ref.Label()) }),
		table.Text("Metric", func(l loosening) string { return md.Cell(l.ref.IndexedMetric()) }),
		table.Number("Before", func(l loosening) string { return l.before.Or(absent) }),
		table.Number("After", func(l loosening) string { return l.after.Or("removed") }),
		table.Number("Change", func(l loosening) string { return model.ChangePct(l.before, l.after).Percent() }),
	}
	lines := loosenings(current, base)
	columns = append(columns, gateColumn(current.Gate, lines)...)
	columns = append(columns,
		table.Text("Reason", func(l loosening) string { return l.why }),
		table.Text("By", func(l loosening) string { return l.by }))
	return md.Under("## Loosened and removed", md.Table(columns, lines))
}
