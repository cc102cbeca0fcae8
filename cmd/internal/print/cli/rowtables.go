package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/words"
)

// commandColumns are what plan or status adds to a table of rows.
type commandColumns struct {
	afterProposal table.Column[modelRow]
	remark        func(modelRow) string
}

var planColumns = commandColumns{
	afterProposal: table.Number("Change", func(r modelRow) string {
		if r.Proposed == r.Baseline {
			return ""
		}
		return r.ProposedChange().Percent()
	}),
	remark: func(r modelRow) string { return explain.KnownRemark(r.of.Known, r.Row) },
}

var statusColumns = commandColumns{
	afterProposal: table.Text("Decision", decisionInAWord),
	remark:        func(r modelRow) string { return words.Join("; ", ownValue(r), remark(r)) },
}

// remark leaves out the last review's decision where that was only to take the proposal.
func remark(r modelRow) string {
	row := *r.Row
	if last := row.Previous; last != nil && review.Verb(last.Verb) == review.Accept && last.Reason == "" {
		row.Previous = nil
	}
	return explain.Remark(r.of, &row)
}

func decisionInAWord(r modelRow) string {
	switch decision := r.decision(); {
	case r.in.SignoffState() == review.Skipped && (decision.Made() || r.Status.Awaits()):
		return "skipped"
	case r.in.Undecided(r.Row):
		return "undecided"
	case !decision.Made():
		return ""
	case decision.Keeps():
		return "kept"
	default:
		return decision.Verb.Past()
	}
}

// ownValue says what will be written, if that is not the proposal.
func ownValue(r modelRow) string {
	final := r.final()
	if !final.Known || final == r.Baseline || r.decision().Verb == review.Accept {
		return ""
	}
	return words.Join("; ", "writes "+final.String()+", "+r.Effect(final), explain.Backtest(r.Row, final))
}

// proposesGoal reports whether no build of the window meets the row's proposal.
func proposesGoal(row *model.Row) bool {
	return row.Proposed != row.Baseline && row.Backtest(row.Proposed).Met == 0
}

// backtestColumn tries each proposal on the window's builds. With goalsAreSaid, it is silent about a goal.
func backtestColumn(goalsAreSaid bool) table.Column[modelRow] {
	return table.Note("Backtest", func(r modelRow) string {
		if r.Proposed == r.Baseline || ownValue(r) != "" || goalsAreSaid && proposesGoal(r.Row) {
			return ""
		}
		return explain.Backtest(r.Row, r.Proposed)
	})
}

func rowColumns(span plot.Span, own commandColumns, goalsAreSaid bool) table.Columns[modelRow] {
	return table.Columns[modelRow]{
		table.Group("Config", modelRow.Label),
		table.Text("Metric", func(r modelRow) string { return r.Metric }),
		table.Optional(span.Heading(), func(r modelRow) string { return span.Sparkline(r.Row) }),
		table.Decimal("Mean", func(r modelRow) string { return r.Short(r.Mean) }),
		table.Number("n", func(r modelRow) string {
			if r.N == 0 {
				return ""
			}
			return strconv.Itoa(r.N)
		}),
		table.Number("CV%", func(r modelRow) string { return cv(r.CVPct, r.Has(model.Noisy)) }),
		table.Decimal("Baseline", func(r modelRow) string { return r.Short(r.Baseline) }),
		table.Number("Change", func(r modelRow) string {
			return cmp.Or(explain.ChangeOf(r.Row).Size.String(), explain.AgainstBaseline(r.Row))
		}),
		table.Decimal("Proposed", func(r modelRow) string {
			if r.Proposed == r.Baseline {
				return ""
			}
			return r.Spell(r.Proposed)
		}),
		own.afterProposal,
		table.Text("ID", func(r modelRow) string { return string(r.ID) }),
		table.Note("Why", why),
		table.Note("Flags", flagsInWords),
		backtestColumn(goalsAreSaid),
		table.Note("Note", own.remark),
	}
}

// why says since when a row is as it is, or why the rule cannot judge it.
func why(r modelRow) string {
	switch news := r.News(); {
	case news == model.Unmeasured:
		return strings.TrimSuffix(explain.Why(r.Row), ".")
	case news == model.GotWorse || r.Trend == model.Better:
		return explain.ChangeOf(r.Row).Since
	}
	return ""
}

// flagsInWords leaves out the one flag that CV% shows.
func flagsInWords(r modelRow) string {
	var flags []string
	for _, flag := range r.Flags {
		switch flag {
		case model.Noisy:
		case model.FromLevel:
			flags = append(flags, explain.Flag(flag)+" of "+r.Show(r.Level.Mean))
		default:
			flags = append(flags, explain.Flag(flag))
		}
	}
	return strings.Join(flags, ", ")
}

// cv spells a coefficient of variation, marked if it is high.
func cv(pct model.Number, noisy bool) string {
	if noisy {
		return "⚠ " + pct.Fixed(1)
	}
	return pct.Fixed(1)
}

// statusWords finish a title that begins "3 rows".
var statusWords = map[model.Status]string{
	model.Regression:   "in regression, which the rule leaves alone",
	model.Tighten:      "to tighten",
	model.Relax:        "to relax",
	model.New:          "with a new baseline",
	model.Unmet:        "unchanged, with the goal still unmet",
	model.Keep:         "to keep",
	model.Insufficient: "with insufficient runs",
	model.NoData:       "with no data",
	model.NoDirection:  "with no direction",
}

func kindOfRow(current *review.Review, row *model.Row) string {
	switch {
	case current.KnownRegression(row) != nil:
		return "in a known regression"
	case row.Trend == model.Worse && row.Status != model.Regression:
		return "that got worse, " + statusWords[row.Status]
	}
	return statusWords[row.Status]
}

// rowTables gives each model a table for each status. What got worse comes first, among models and within each.
func rowTables(current *review.Review, own commandColumns) []section {
	var worse, others []section
	for _, m := range current.Models {
		sections := modelTables(current, m, own)
		if slices.ContainsFunc(m.Rows, func(row *model.Row) bool { return current.News(row) == model.GotWorse }) {
			worse = append(worse, sections...)
		} else {
			others = append(others, sections...)
		}
	}
	return append(worse, others...)
}

func modelTables(current *review.Review, m *review.ModelReview, own commandColumns) []section {
	name := words.Join("  ", m.Name, strings.Join(m.Owners, " "))
	kindOf := func(row *model.Row) string { return kindOfRow(current, row) }
	var sections []section
	for _, rows := range model.GroupBy(model.ByNews(model.ByConfig(m.Rows), current.News, explain.Magnitude), kindOf) {
		title := name + " · " + words.Count(len(rows), "row") + " " + kindOf(rows[0])
		sections = append(sections, rowTable(title, rowsOf(current, m, rows), own))
	}
	return sections
}

// rowTable says once that its proposals are goals, if most of them are.
func rowTable(title string, paired []modelRow, own commandColumns) section {
	const sparklineCells = 8
	rows := make([]*model.Row, len(paired))
	goals := 0
	for i, row := range paired {
		rows[i] = row.Row
		if proposesGoal(row.Row) {
			goals++
		}
	}
	mostlyGoals := goals > 1 && 2*goals > len(rows)
	s := tabulate(title, rowColumns(plot.SpanOf(rows, sparklineCells), own, mostlyGoals), paired)
	if mostlyGoals {
		s.lead = "Unless a note says otherwise, the proposal is a goal: no " + rows[0].BuildWord() + " meets it yet."
	}
	return s
}
