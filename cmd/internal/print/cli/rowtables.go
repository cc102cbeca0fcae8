package cli

import (
	"cmp"
	"fmt"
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

func (p rowPrinter) kindOf(row *model.Row) string {
	switch {
	case p.KnownRegression(row) != nil:
		return "in a known regression"
	case row.Trend == model.Worse && row.Status != model.Regression:
		return "that got worse, " + statusWords[row.Status]
	}
	return statusWords[row.Status]
}

// tables gives each model a table for each status. What got worse comes first, among models and within each.
func (p rowPrinter) tables() []table.Table {
	var worse, others []table.Table
	for _, m := range p.Models {
		list := &others
		if slices.ContainsFunc(m.Rows, func(row *model.Row) bool { return p.News(row) == model.GotWorse }) {
			list = &worse
		}
		name := words.Join("  ", m.Name, strings.Join(m.Owners, " "))
		for _, rows := range model.GroupBy(model.ByNews(model.ByConfig(m.Rows), p.News, explain.Magnitude), p.kindOf) {
			*list = append(*list, p.table(name+" · "+words.Count(len(rows), "row")+" "+p.kindOf(rows[0]), rows))
		}
	}
	return append(worse, others...)
}

// table says once that its proposals are goals, if most of them are.
func (p rowPrinter) table(title string, rows []*model.Row) table.Table {
	const sparklineCells = 8
	span := plot.SpanOf(rows, sparklineCells)
	goals := model.Count(rows, (*model.Row).ProposesGoal)
	mostlyGoals := goals > 1 && 2*goals > len(rows)
	t := table.Of(title, p.Paired(rows), func(r review.ModelRow) table.Row {
		proposes, change := r.Proposed != r.Baseline, explain.ChangeOf(r.Row)
		outcome := table.Number("Change", words.If(proposes, r.ProposedChange().Percent()))
		ownValue, remark := "", explain.KnownRemark(p.Known, r.Row)
		if p.withDecisions {
			outcome = table.Text("Decision", decisionInAWord(r))
			ownValue, remark = whatIsWritten(r), p.remark(*r.Row)
		}
		isTried := proposes && ownValue == "" && (!mostlyGoals || !r.ProposesGoal())
		return table.Row{
			table.Group("Config", r.Label()),
			table.Text("Metric", r.Metric),
			table.Optional(span.Heading(), span.Sparkline(r.Row)),
			table.Decimal("Mean", r.Short(r.Mean)),
			table.Number("n", words.If(r.N > 0, strconv.Itoa(r.N))),
			table.Number("CV%", cv(r.CVPct, r.Has(model.Noisy))),
			table.Decimal("Baseline", r.Short(r.Baseline)),
			table.Number("Change", cmp.Or(change.Size.String(), explain.AgainstBaseline(r.Row))),
			table.Decimal("Proposed", words.If(proposes, r.Spell(r.Proposed))),
			outcome,
			table.Text("ID", string(r.ID)),
			table.Note("Why", why(r.Row, change)),
			table.Note("Flags", flagsInWords(r.Row)),
			table.Note("Backtest", words.If(isTried, explain.Backtest(r.Row, r.Proposed))),
			table.Note("Note", words.Join("; ", ownValue, remark)),
		}
	})
	if mostlyGoals {
		t.Lead = "Unless a note says otherwise, the proposal is a goal: no " + rows[0].BuildWord() + " meets it yet."
	}
	return t
}

// remark leaves out the last review's decision where that was only to take the proposal.
func (p rowPrinter) remark(row model.Row) string {
	if last := row.Previous; last != nil && review.Verb(last.Verb) == review.Accept && last.Reason == "" {
		row.Previous = nil
	}
	return explain.Remark(p.Review, &row)
}

func decisionInAWord(r review.ModelRow) string {
	switch decision := r.Decision(); {
	case !decision.Made() && !r.Status.Awaits():
		return ""
	case r.In.SignoffState() == review.Skipped:
		return "skipped"
	case !decision.Made():
		return "undecided"
	case decision.Keeps():
		return "kept"
	default:
		return decision.Verb.Past()
	}
}

// whatIsWritten is "" unless that is another value than the proposal.
func whatIsWritten(r review.ModelRow) string {
	final := r.Final()
	if !final.Known || final == r.Baseline || r.Decision().Verb == review.Accept {
		return ""
	}
	return words.Join("; ", "writes "+final.String()+", "+r.Effect(final), explain.Backtest(r.Row, final))
}

// why says since when a row is as it is, or why the rule cannot judge it.
func why(row *model.Row, change explain.Change) string {
	if row.News() == model.Unmeasured {
		return strings.TrimSuffix(explain.Why(row), ".")
	}
	return words.If(row.News() == model.GotWorse || row.Trend == model.Better, change.Since)
}

// flagsInWords leaves out the one flag that CV% shows.
func flagsInWords(row *model.Row) string {
	return words.Join(", ", words.Each(row.Flags, func(flag model.Flag) string {
		if flag == model.FromLevel {
			return explain.Flag(flag) + " of " + row.Show(row.Level.Mean)
		}
		return words.If(flag != model.Noisy, explain.Flag(flag))
	})...)
}

// cv spells a coefficient of variation, marked if it is high.
func cv(pct model.Number, noisy bool) string { return words.If(noisy, "⚠ ") + pct.Fixed(1) }

// leadView says where each model stands, and who is awaited.
func leadView(current *review.Review) []table.Table {
	leftOut := table.Table{Title: "Builds left out"}
	models := table.Table{Title: explain.Summary(current)}
	dropped := table.Table{Title: "Builds that hold rows back until `plumbline acknowledge`"}
	for _, m := range current.Models {
		for _, exclusion := range m.Answers.Exclusions {
			leftOut.Rows = append(leftOut.Rows, table.Row{
				table.Text("Model", m.Name),
				table.Text("Rows", explain.ExcludedRows(m, exclusion)),
				table.Text("Builds or dates", explain.LeftOut(m, exclusion)),
				table.Note("Reason", exclusion.Reason),
			})
		}
		models.Rows = append(models.Rows, table.Row{
			table.Text("Model", m.Name),
			table.Text("Owners", strings.Join(m.Owners, " ")),
			table.Number("Decided", fmt.Sprintf("%d of %d", m.Tally.Decided, m.Tally.Total)),
			table.Count("Loosened", m.Tally.Loosened),
			table.Count("Regressions kept", m.Tally.Kept),
			table.Note("Sign-off", explain.SignoffStory(m)),
		})
		if m.HasWork() {
			for _, build := range m.DroppedBuilds() {
				dropped.Notes = append(dropped.Notes, "  "+m.Name+", "+explain.DroppedBuild(build))
			}
		}
	}
	awaited := "Awaited: " + cmp.Or(strings.Join(current.Awaited(), "; "), "nobody")
	return []table.Table{leftOut, models, dropped, table.Notes(awaited)}
}
