// Package details shows the evidence for one row: as a page, and as a pane under the rows.
package details

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// List is the list of rows whose cursor the page follows.
type List interface {
	// Current is the row under the cursor; nil if there is none.
	Current() *model.Row
	Move(by int)
	// RowKeys decide the current row.
	RowKeys() []widget.Binding
}

type detailsScreen struct {
	screen.Page
	list  List
	shown *model.Row
	runs  []run // the newest first
	at    int   // the run under the chart's cursor
}

// Open shows everything that is known about a list's current row. Deciding works there too.
func Open(shell screen.Shell, list List) {
	s := &detailsScreen{list: list}
	s.Page = screen.Page{Shell: shell, Content: s.content}
	shell.Push(s)
}

// Reference documents the page's keys.
func Reference() widget.KeyGroup {
	return widget.Document("In a row's details", new(detailsScreen).ownKeys())
}

func (s *detailsScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{
			Keys: "[", Hint: "earlier build", Action: func() { s.walk(1) },
			Help: "move the chart's cursor a build back",
		},
		{Keys: "]", Hint: "later", Help: "a build on", Action: func() { s.walk(-1) }},
		{Keys: "{", Help: "back to a step", Action: func() { s.walkToStep(1) }},
		{Keys: "}", Help: "on to a step", Action: func() { s.walkToStep(-1) }},
		{
			Keys: "right", Hint: "next row", Action: func() { s.list.Move(1) },
			Help: "the next row; w, and the keys that decide one row, work here too",
		},
		{Keys: "left", Help: "the previous row", Action: func() { s.list.Move(-1) }},
		{Keys: "enter", Action: func() { s.Shell.Pop() }},
	}
}

// follow starts from the top when the list's cursor has moved. Keys may come before the next frame, so both call it.
func (s *detailsScreen) follow() {
	if row := s.list.Current(); row != s.shown {
		s.shown = row
		s.runs = nil
		s.at = 0
		if row != nil {
			s.runs = slices.Collect(newestFirst(row))
		}
		s.Restart()
	}
}

func (s *detailsScreen) Keys() []widget.Binding {
	s.follow()
	const cursorKeys = 2 // they lead the footer
	own := s.ownKeys()
	s.OwnKeys = slices.Concat(own[:cursorKeys], s.list.RowKeys(), own[cursorKeys:])
	return s.Page.Keys()
}

func (s *detailsScreen) View(area widget.Area) []widget.Line {
	s.follow()
	s.Title = nil
	if row := s.shown; row != nil {
		mark := widget.DecisionMark(s.Shell.Model(row.Model), row)
		s.Title = widget.Join(mark, widget.Bold.Of(" "+widget.Elide(row.Title(), area.Width-24)))
	}
	return s.Page.View(area)
}

func (s *detailsScreen) content(width, height int) []widget.Line {
	const mostShown = 1000
	row := s.shown
	if row == nil {
		return []widget.Line{widget.Faint.Of("The row is no longer listed.")}
	}
	m := s.Shell.Model(row.Model)
	links := s.Shell.Review().Links
	where := []string{
		row.Location(),
		words.Join(" · ", "row "+string(row.ID), row.Hardware, row.Rule.Short(), explain.Direction(row)),
	}
	text := slices.Concat(slices.Concat(story(s.Shell.Review(), row, width)...), nextStep(s.Shell.Review(), row, width))
	build, chosen := s.cursor(width)
	chartHeight := widget.Clamp(height-len(text)-2, 9, max(18, height*3/5))
	return slices.Concat(
		text,
		[]widget.Line{nil, chosen},
		widget.ChartAt(row, widget.TargetValue(m, row), build, width, chartHeight),
		section("The rule", widget.Paragraphs(rule(row), width)),
		section("Steps", widget.Paragraphs(steps(row, links), width)),
		section("Settings that drifted", widget.Paragraphs(drift(row), width)),
		section("Dropped runs", widget.Paragraphs(drops(row), width)),
		section("Weeks", weekTable(row, false).Lines(lastWeeks(row, mostShown), width)),
		section("Runs", runTable.Lines(allRuns(row, links, mostShown), width)),
		section("Where", widget.Paragraphs(where, width)),
	)
}

func section(title string, body []widget.Line) []widget.Line {
	if widget.Widest(body) == 0 {
		return nil
	}
	return append([]widget.Line{nil, widget.Bold.Of(title)}, body...)
}

func steps(row *model.Row, links model.Links) []string {
	var paragraphs []string
	diagnosis := incident.Diagnose(row)
	if diagnosis.Row.Worst != row.Worst && len(diagnosis.Steps()) > 0 {
		paragraphs = append(paragraphs, "These are at "+diagnosis.Row.Series().Load+", which the chart does not show.")
	}
	for _, move := range diagnosis.Steps() {
		paragraphs = append(paragraphs, fmt.Sprintf("%s → %s between %s and %s%s",
			row.Show(move.Before), row.Show(move.After), move.Previous, move.Build, move.WithDrift()))
		for _, build := range []*model.Build{move.Previous, move.Build} {
			known := words.Join(" ", build.Commit, links.CommitURL(build), links.BuildURL(build))
			if known != "" {
				paragraphs = append(paragraphs, "  "+words.Join(": ", build.ID, known))
			}
		}
	}
	return paragraphs
}

func drift(row *model.Row) []string {
	var paragraphs []string
	for _, changed := range row.Series().Drift {
		paragraphs = append(paragraphs, changed.String())
	}
	return paragraphs
}

func drops(row *model.Row) []string {
	var paragraphs []string
	for _, drop := range row.Drops() {
		paragraphs = append(paragraphs, drop.Build.String()+": "+drop.Reason, "  "+drop.File)
	}
	return paragraphs
}
