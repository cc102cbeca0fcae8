package tui

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
)

func directionNote(row *model.Row) line {
	return faint.of(words.If(row.Rule.Better != "", string(row.Rule.Better)+" is better"))
}

// heading is the value that a row will get: the decided one, or else the proposal.
func heading(m *review.ModelReview, row *model.Row) model.Number {
	if decision := m.Decision(row); decision.Made() {
		return decision.Value
	}
	return row.Proposed
}

// pane is the detail pane: as much of the row's evidence as fits.
func (s *rowsScreen) pane(row *model.Row, width, height int) []line {
	const stackedFrom = 13
	m := s.sheetOf(row)
	title := rule(bold.of(elide(row.Title(), width-4)), directionNote(row), width)
	width, height = width-2, height-1
	if height < stackedFrom {
		chartWidth := width * 9 / 20
		textWidth := width - chartWidth - 2
		return append([]line{title}, indent(beside(spaces(2),
			block(chart(row, heading(m, row), chartWidth, height), chartWidth, height),
			block(cutShort(story(m, row, textWidth), height, textWidth), textWidth, height)), 1)...)
	}
	// The text has a fixed height, so that the chart holds still from row to row.
	textHeight := clamp(height/3, 4, 7)
	text := block(cutShort(story(m, row, width), textHeight, width), width, textHeight)
	height -= len(text)
	blocks, chartWidth := [][]line{nil}, width
	const weeksWidth = 38
	for i, table := range [][]line{weekLines(row, height-1, true), runLines(row, nil, height-1, max(34, width/4))} {
		if own := max(widest(table), []int{weeksWidth, max(34, width/4)}[i]); chartWidth-own-3 >= 40 {
			blocks, chartWidth = append(blocks, block(table, own, height)), chartWidth-own-3
		}
	}
	blocks[0] = block(chart(row, heading(m, row), chartWidth, height), chartWidth, height)
	return append([]line{title}, indent(append(text, beside(spaces(3), blocks...)...), 1)...)
}

func cutShort(lines []line, height, width int) []line {
	if len(lines) <= height {
		return lines
	}
	return append(lines[:height-1:height-1], spread(lines[height-1], accent.of(" enter: more"), width))
}

// story says why the row has its status, and what else bears on it, the most important first.
func story(m *review.ModelReview, row *model.Row, width int) []line {
	lines := plain.wrap(explain.Why(row), width)
	add := func(look style, text string) {
		if text != "" {
			lines = append(lines, look.wrap(text, width)...)
		}
	}
	if decision := m.Decision(row); decision.Made() {
		add(accent, words.Join(": ", decision.Summary()+" by "+decision.By, explain.Remark(m, row)))
	} else if m.Reopened(row).Made() {
		add(caution, explain.Remark(m, row))
	}
	diagnosis := triage.Diagnose(row)
	cause := words.If(diagnosis.Cause != triage.None, string(diagnosis.Cause)+": "+diagnosis.Story())
	add(bad, words.If(diagnosis.Cause != triage.Noise, cause))
	for _, concern := range explain.Concerns(row) {
		add(caution, concern)
	}
	add(faint, words.If(diagnosis.Cause == triage.Noise, cause))
	if row.Previous != nil {
		add(accent, "last review: "+explain.Previous(row.Previous))
	}
	if row.N > 0 {
		add(faint, words.Join(" · ", explain.Coverage(row), words.If(row.CI95.Known, fmt.Sprintf("95%% interval ±%s", row.Show(row.CI95.Value)))))
	}
	return lines
}

// weekLines is the weekly table, or its last weeks.
func weekLines(row *model.Row, most int, brief bool) []line {
	weeks := row.Series().Weeks()
	var cells [][]line
	for _, week := range slices.Backward(weeks[max(0, len(weeks)-most):]) {
		name := week.Monday.Week()
		if brief {
			name = name[len("2026-"):]
		}
		cells = append(cells, []line{plain.of(name), plain.of(strconv.Itoa(week.N)), plain.of(row.Show(week.Mean)),
			plain.of(row.WeekCandidate(week).String()), plain.of(row.WeekGap(week).Percent())})
	}
	return grid([]string{"WEEK", "N>", "AVERAGE>", "CANDIDATE>", words.If(!brief, "BASELINE ") + "VS AVG>"}, cells, math.MaxInt)
}

// runLines lists runs and dropped runs, the newest first. With links, it is the whole history with every
// remark; without, it starts at the window's end.
func runLines(row *model.Row, links *model.Links, most, width int) []line {
	series, drops := row.Series(), row.Drops()
	for _, left := range row.LeftOut {
		if !row.Window.Holds(&left.Build) {
			drops = append(drops, left)
		}
	}
	slices.SortStableFunc(drops, func(a, b model.Drop) int { return int(a.Build.Date - b.Build.Date) })
	var cells [][]line
	add := func(build *model.Build, value, remark line) {
		look := faint
		if row.Window.Holds(build) {
			look = plain
		} else if links == nil && build.Date > row.Window.To {
			return
		}
		if links != nil && remark.width() == 0 {
			remark = faint.of(words.Join(" ", words.If(build.Commit != "", build.Commit[:min(10, len(build.Commit))]), links.BuildURL(build)))
		}
		cells = append(cells, []line{look.of(build.Date.Short()), look.of(build.ID), value, remark})
	}
	for i := len(series.Values) - 1; (i >= 0 || len(drops) > 0) && len(cells) < most; {
		if last := len(drops) - 1; last >= 0 && (i < 0 || drops[last].Build.Date > series.Builds[i].Date) {
			add(&drops[last].Build, caution.of("dropped"), caution.of(drops[last].Reason))
			drops = drops[:last]
			continue
		}
		add(series.Builds[i], plain.of(row.Show(series.Values[i])), bad.of(runRemark(row, i)))
		i--
	}
	return grid([]string{"RUN", "BUILD>", "VALUE>", "~"}, cells, width)
}

func runRemark(row *model.Row, index int) string {
	for _, step := range row.Analysis.Steps {
		if step.Index == index {
			return "step " + model.StepChange(step).Percent()
		}
	}
	return words.If(slices.Contains(row.Analysis.Outliers, index), "outlier")
}

// showDetails opens everything that is known about the cursor's row. Deciding works there too.
func (s *rowsScreen) showDetails(*model.Row) {
	p := &detailsScreen{page: page{app: s.app}}
	p.title = func() line {
		if row := s.current(); row != nil {
			return join(decisionMark(s.sheetOf(row), row), bold.of(" "+elide(row.Title(), s.width-24)))
		}
		return nil
	}
	p.content = func(width, height int) []line {
		if row := s.current(); row != nil {
			return s.allDetails(row, width, height)
		}
		return []line{faint.of("The row is no longer listed.")}
	}
	p.extra = s.detailKeys(p)
	s.push(p)
}

// detailsScreen is a page that follows the cursor.
type detailsScreen struct {
	page
	shown *model.Row
}

func (p *detailsScreen) view(width, height int) []line {
	if row := p.rows.current(); row != p.shown {
		p.shown = row
		p.restart()
	}
	return p.page.view(width, height)
}

func (s *rowsScreen) detailKeys(p *detailsScreen) []binding {
	step := func(by int) func() { return func() { s.cursor.moveTo(s.cursor.at+by, len(s.listed)) } }
	keys := slices.DeleteFunc(s.decisionKeys(), func(b binding) bool { return slices.Contains([]string{"A", "R", "B", "v"}, b.keys) })
	for i := range keys {
		keys[i].help = "" // as on the main screen
	}
	return append(keys,
		binding{keys: "right l", hint: "next row", help: "the next row; the keys that decide one row work here too", action: step(1)},
		binding{keys: "left h", help: "the previous row", action: step(-1)},
		binding{keys: "enter", help: "back to the rows", action: func() { p.pop() }})
}

func (s *rowsScreen) allDetails(row *model.Row, width, height int) []line {
	m, links := s.sheetOf(row), s.Review.Links
	lines := slices.Concat(story(m, row, width), []line{nil}, chart(row, heading(m, row), width, clamp(height/2, 9, 22)))
	section := func(title string, body []line) {
		if widest(body) > 0 {
			lines = slices.Concat(lines, []line{nil, bold.of(title)}, body)
		}
	}
	var steps, drift, drops []string
	for _, move := range triage.Diagnose(row).Steps {
		steps = append(steps, fmt.Sprintf("%s%s between %s and %s: %s → %s%s", move.ChangePct().Percent(), words.If(move.Worse, ", worse,"),
			move.Previous, move.Build, row.Show(move.Before), row.Show(move.After), move.WithDrift()))
		for _, build := range []*model.Build{move.Previous, move.Build} {
			if known := words.Join(" ", build.Commit, links.CommitURL(build), links.BuildURL(build)); known != "" {
				steps = append(steps, "  "+build.Key()+": "+known)
			}
		}
	}
	for _, changed := range row.Series().Drift {
		drift = append(drift, changed.String())
	}
	for _, drop := range row.Drops() {
		drops = append(drops, drop.Build.String()+": "+drop.Reason, "  "+drop.File)
	}
	section("Steps", paragraphLines(steps, width))
	section("Settings that drifted", paragraphLines(drift, width))
	section("Dropped runs", paragraphLines(drops, width))
	const mostShown = 1000
	section("Weeks", weekLines(row, mostShown, false))
	section("Runs", runLines(row, &links, mostShown, width))
	section("Where", paragraphLines([]string{row.Location(),
		words.Join(" · ", "row "+string(row.ID), row.Hardware, row.Rule.Short(), words.If(row.Rule.Better != "", string(row.Rule.Better)+" is better"))}, width))
	return lines
}
