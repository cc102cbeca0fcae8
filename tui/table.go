package tui

import (
	"fmt"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/words"
)

// measures is how wide a list's contents are. It is taken once, so columns hold still while filtering.
type measures struct {
	withModel            bool
	config, metric, runs int
	number               int
	rows, groups         int
	weeks                plot.Weeks
}

const mostWeeks = 13

func measure(rows []*model.Row, withModel bool) measures {
	m := measures{withModel: withModel, config: len("CONFIG"), metric: len("METRIC"), runs: len("MET/N"), rows: len(rows), weeks: plot.WeeksOf(rows, mostWeeks)}
	var largest, previous *model.Row
	mostRuns := 0
	for _, row := range rows {
		if !row.SameConfig(previous) {
			m.config, m.groups = max(m.config, textWidth(m.label(row))), m.groups+1
		}
		if largest == nil || row.Mean.Value > largest.Mean.Value {
			largest = row
		}
		m.metric, mostRuns, previous = max(m.metric, textWidth(row.Metric)), max(mostRuns, row.N), row
	}
	if m.runs = max(m.runs, 2*len(strconv.Itoa(mostRuns))+1); largest != nil {
		m.number = len(largest.Mean.Fixed(largest.Rule.Decimals))
	}
	return m
}

func (m measures) label(row *model.Row) string {
	return words.If(m.withModel, row.Model+" · ") + row.Label()
}

// columns is the width of each column. Where config is 0, each config gets a line above its rows,
// since cutting it short could hide what tells two apart.
type columns struct {
	config, metric, number, proposed, runs, notes int
	weeks                                         plot.Weeks
}

const markWidth, changeWidth, cvWidth = 4, 7, 5

func (m measures) columns(width int) columns {
	c := columns{metric: min(m.metric, 40), number: 8, proposed: len("regressed"), runs: m.runs, weeks: m.weeks}
	weeksWidth := min(5, m.weeks.Count)
	addable := width - markWidth - c.metric - 2*(c.number+1) - (c.proposed + 1) - (changeWidth + 1) - (c.runs + 1) - (cvWidth + 1) - (max(5, weeksWidth) + 1)
	grow := func(column *int, to, cost int) {
		by := clamp(addable/cost, 0, max(0, to-*column))
		*column, addable = *column+by, addable-by*cost
	}
	if addable < 0 {
		c.metric, addable = max(8, c.metric+addable), 0
	}
	const leastNotes, widestNumber = 14, 13
	number := min(m.number, widestNumber)
	grow(&weeksWidth, min(8, m.weeks.Count), 1)
	grow(&c.proposed, number, 1)
	grow(&c.number, number, 2)
	if addable >= m.config+2+leastNotes {
		c.config, addable = m.config+2, addable-m.config-2
	}
	grow(&weeksWidth, m.weeks.Count, 1)
	c.weeks.Count, c.notes = weeksWidth, addable-1
	return c
}

// lines is how many lines the whole list takes.
func (m measures) lines(width int) int {
	if m.columns(width).config > 0 {
		return m.rows
	}
	return m.rows + m.groups
}

// cells sets one line's contents in the columns.
func (c columns) cells(mark, config, metric, baseline, mean, proposed, change, runs, cv, weeks, notes line) line {
	l := join(mark.left(markWidth), config.left(c.config), metric.left(c.metric), baseline.right(c.number+1), mean.right(c.number+1), proposed.right(c.proposed+1),
		change.right(changeWidth+1), runs.right(c.runs+1), cv.right(cvWidth+1), spaces(1), weeks.left(max(5, c.weeks.Count)))
	if c.notes >= len("NOTES") {
		l = join(l, spaces(1), notes.left(c.notes))
	}
	return l
}

func (s *rowsScreen) table(x, y, width, height int) []line {
	c := s.measures.columns(width)
	f := faint.of
	lines := []line{c.cells(nil, f("CONFIG"), f("METRIC"), f("BASELINE"), f("MEAN"), f("PROPOSED"), f("CHANGE"), f("MET/N"), f("CV%"), f("WEEKS"), f("NOTES"))}
	if len(s.listed) == 0 {
		return append(lines, nil, join(spaces(markWidth), faint.of(s.whyEmpty())))
	}
	// A place is a row's index, or the complement of the index of the row that a heading stands above.
	places, focus := make([]int, 0, len(s.listed)), 0
	for i, row := range s.listed {
		if c.config == 0 && (i == 0 || !row.SameConfig(s.listed[i-1])) {
			places = append(places, ^i)
		}
		if i == s.cursor.at {
			focus = len(places)
		}
		places = append(places, i)
	}
	markedFrom, markedTo := s.marked()
	from, to := s.cursor.visible(focus, len(places), height-1)
	for n, place := range places[from:to] {
		// A group that began above keeps its heading, in place of the first line.
		if n == 0 && c.config == 0 && place >= 0 && from != focus && places[from+1] >= 0 {
			place = ^place
		}
		index := max(place, ^place)
		row := s.listed[index]
		s.onClick(x, x+width, y+len(lines), func() { s.cursor.at = index })
		if place < 0 {
			lines = append(lines, accent.of(" "+elide(s.measures.label(row), width-2)))
			continue
		}
		config := plain
		if n > 0 && index > 0 && row.SameConfig(s.listed[index-1]) {
			config = faint
		}
		marker := pointer(index == s.cursor.at)
		if index != s.cursor.at && index >= markedFrom && index < markedTo {
			marker = accent.of("┃")
		}
		lines = append(lines, highlighted(s.rowLine(row, c, marker, config), index == s.cursor.at, width))
	}
	return lines
}

func (s *rowsScreen) whyEmpty() string {
	if s.narrowed() {
		return "No row matches here. esc clears the filter; * looks in all models."
	}
	return "This model has results but no baselines. + adds one."
}

func decisionMark(m *review.ModelReview, row *model.Row) line {
	switch m.Decision(row).Verb {
	case review.Accept:
		return good.of("✓")
	case review.Reject:
		return bad.of("✗")
	case review.Override:
		return accent.of("✎")
	case review.Add:
		return good.of("+")
	case review.Remove:
		return bad.of("−")
	}
	if m.Reopened(row).Made() {
		return caution.of("↻")
	}
	return plain.of(words.If(row.Status.Awaits(), "·")).left(1)
}

// outcome is the value that a row is heading for, and the change that this is.
func outcome(m *review.ModelReview, row *model.Row, width int) (value model.Number, proposed, change line) {
	decision := m.Decision(row)
	if value = row.Proposed; decision.Made() {
		value = decision.Value
	}
	switch {
	case decision.Verb == review.Remove:
		return value, bad.of("removed"), nil
	case decision.Verb == review.Reject:
		return value, faint.of("rejected"), nil
	case value != row.Baseline && row.Loosens(value):
		return value, (bad | bold).of(value.Fit(width)), bad.of(model.ChangePct(row.Baseline, value).Percent())
	case value != row.Baseline:
		return value, bold.of(value.Fit(width)), good.of(model.ChangePct(row.Baseline, value).Percent())
	case row.Status == model.Regression && decision.Made():
		return value, bad.of("kept"), bad.of(row.Gap().Percent())
	case row.Status == model.Regression:
		return value, (bad | bold).of("regressed"), bad.of(row.Gap().Percent())
	}
	short := map[model.Status]string{model.NoData: "no data", model.Insufficient: "too few", model.NoDirection: "no dir."}
	if text, undecidable := short[row.Status]; undecidable {
		return model.Number{}, faint.of(text), nil
	}
	return value, faint.of("keep"), nil
}

func (s *rowsScreen) rowLine(row *model.Row, c columns, marker line, config style) line {
	m := s.sheetOf(row)
	value, proposed, change := outcome(m, row, c.proposed)
	text, warning := plain, spaces(1)
	switch {
	case !row.Status.Awaits() && !m.Decision(row).Made():
		text, config = faint, faint
	case row.Status == model.Regression:
		warning = (bad | bold).of("!")
	case !row.Plain():
		warning = (caution | bold).of("!")
	}
	runs := row.Backtest(value).Fraction()
	if runs == "" {
		runs = fmt.Sprintf("–/%d", row.N)
	}
	percent := row.CVPct.Fixed(1)
	if len(percent) >= cvWidth {
		percent = row.CVPct.Fixed(0)
	}
	cv := text.of(percent)
	if row.Has(model.Noisy) {
		cv = caution.of("⚠" + percent)
	}
	flags := row.FlagNames(" ")
	notes := join(caution.of(words.If(flags != "", flags+" ")), faint.of(explain.Remark(m, row)))
	baseline := row.Baseline.Fit(c.number) + words.If(!row.Baseline.Known, "none")
	return c.cells(join(marker, decisionMark(m, row), warning), config.of(s.measures.label(row)), text.of(elide(row.Metric, c.metric)),
		text.of(baseline), text.of(row.RoundedMean().Fit(c.number)), proposed, change, text.of(runs), cv, accent.of(c.weeks.Sparkline(row)), notes)
}
