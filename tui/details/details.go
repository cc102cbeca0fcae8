// Package details shows the evidence for one row: as a page, and as a pane under the rows.
package details

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/shell"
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

type screen struct {
	*shell.Shell
	shell.Page
	list  List
	shown *model.Row
	runs  []run // the newest first
	at    int   // the run under the chart's cursor
}

// Open shows everything that is known about a list's current row. Deciding works there too.
func Open(sh *shell.Shell, list List) {
	s := &screen{Shell: sh, list: list}
	s.Content = s.content
	s.Push(s)
}

// Reference documents the page's keys.
var Reference = widget.Document("In a row's details", new(screen).ownKeys())

func (s *screen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "[", Hint: "earlier build", Help: "move the chart's cursor a build back", Action: func() { s.walk(1) }},
		{Keys: "]", Hint: "later", Help: "a build on", Action: func() { s.walk(-1) }},
		{Keys: "{", Help: "back to a step", Action: func() { s.walkToStep(1) }},
		{Keys: "}", Help: "on to a step", Action: func() { s.walkToStep(-1) }},
		{
			Keys: "right", Hint: "next row", Action: func() { s.list.Move(1) },
			Help: "the next row; w, and the keys that decide one row, work here too",
		},
		{Keys: "left", Help: "the previous row", Action: func() { s.list.Move(-1) }},
		{Keys: "enter", Action: s.Pop},
	}
}

// walk moves the chart's cursor back by some runs, or on if that is negative.
func (s *screen) walk(back int) {
	s.at = widget.Clamp(s.at+back, 0, len(s.runs)-1)
	s.Restart()
}

// walkToStep moves the cursor back to the first build after a step, or on if direction is negative.
func (s *screen) walkToStep(direction int) {
	for at := s.at + direction; at >= 0 && at < len(s.runs); at += direction {
		if s.runs[at].isStep {
			s.walk(at - s.at)
			return
		}
	}
	s.Say(widget.Faint, "There is no step that way.")
}

// follow starts from the top when the list's cursor has moved. Keys may come before the next frame, so both call it.
func (s *screen) follow() {
	if row := s.list.Current(); row != s.shown {
		s.shown, s.runs, s.at = row, nil, 0
		if row != nil {
			s.runs = runsOf(row)
		}
		s.Restart()
	}
}

func (s *screen) Keys() []widget.Binding {
	s.follow()
	const cursorKeys = 2 // they lead the footer
	return slices.Concat(slices.Insert(s.ownKeys(), cursorKeys, s.list.RowKeys()...), s.Page.Keys())
}

func (s *screen) View(area widget.Area) []widget.Line {
	s.follow()
	row := s.shown
	if row == nil {
		return []widget.Line{widget.Faint.Of(" The row is no longer listed.")}
	}
	mark := widget.RowMark(s.Model(row.Model), row, s.Review.News(row))
	s.Title = widget.Join(mark, widget.Bold.Of(" "+widget.Elide(row.Title(), area.Width-24)))
	return s.Page.View(area)
}

func (s *screen) content(width, height int) []widget.Line {
	const mostShown = 1000
	row, links := s.shown, s.Review.Links
	lines := slices.Concat(story(s.Review, row, width)...)
	lines = append(lines, nextStep(s.Review, row, width)...)
	chartHeight := widget.Clamp(height-len(lines)-2, 9, max(18, height*3/5))
	build, chosen := s.cursor()
	lines = append(lines, nil, chosen.Cut(width))
	lines = append(lines, widget.Chart(row, s.Model(row.Model).Target(row), build, width, chartHeight)...)

	section := func(title string, body []widget.Line) {
		if len(body) > 0 {
			lines = slices.Concat(lines, []widget.Line{nil, widget.Bold.Of(title)}, body)
		}
	}
	var drift, drops []string
	for _, changed := range row.Series().Drift {
		drift = append(drift, changed.String())
	}
	for _, drop := range row.Drops() {
		drops = append(drops, drop.Build.String()+": "+drop.Reason, "  "+drop.File)
	}
	about := words.Join(" · ", "row "+string(row.ID), row.Hardware, row.Rule.Short(), explain.Direction(row))
	section("The rule", widget.Paragraphs(rule(row), width))
	section("Steps", widget.Paragraphs(steps(row, links), width))
	section("Settings that drifted", widget.Paragraphs(drift, width))
	section("Dropped runs", widget.Paragraphs(drops, width))
	section("Weeks", weekLines(row, false, mostShown, width))
	section("Runs", runTable(row, links).Lines(s.runs[:min(len(s.runs), mostShown)], width))
	section("Where", widget.Paragraphs([]string{row.Location(), about}, width))
	return lines
}

// cursor returns the build under the chart's cursor, and a line that describes it; nil for a row without runs.
func (s *screen) cursor() (*model.Build, widget.Line) {
	if len(s.runs) == 0 {
		return nil, nil
	}
	chosen := s.runs[s.at]
	var commit widget.Line
	if chosen.build.ID != "" && chosen.build.Commit != "" { // or the build's name has it
		commit = widget.Plain.Of("commit " + model.ShortCommit(chosen.build.Commit))
	}
	name, link := widget.Bold.Of("● "+chosen.build.String()), widget.Faint.Of(s.Review.Links.BuildURL(chosen.build))
	return chosen.build, widget.Separated(widget.Spaces(2), name, chosen.value, commit, chosen.remark, link)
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
