package triage

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Host is what a review's triage needs from the shell.
type Host interface {
	shell
	// ShowRows returns to the main screen, listing only some rows, with the cursor on one if it is not nil.
	ShowRows(name string, rows []*model.Row, current *model.Row)
	// AskToLeaveOut opens a row's prompt for leaving builds out, on one of them.
	AskToLeaveOut(*model.Row, *model.Build)
}

// reviewScreen is the triage of a review, in which incidents can be decided.
type reviewScreen struct {
	lists
	host Host
}

// About offers the screen.
func About() screen.About {
	return screen.About{
		Key:       widget.Binding{Keys: "t", Hint: "incidents", Help: "the incidents, across all models"},
		Reference: widget.Document("In triage", new(reviewScreen).ownKeys()),
	}
}

// Open examines the review's rows, and shows what it finds.
func Open(host Host, exporter Exporter) {
	s := &reviewScreen{lists: lists{shell: host, exporter: exporter, deciding: true}, host: host}
	s.examineReview(func() { host.Push(s) })
}

func (s *reviewScreen) examineReview(done func()) {
	r := s.host.Review()
	s.examine(len(r.Rows()), func() *board { return newBoard(r.Judge(), nil, r) }, done)
}

// ReviewChanged implements screen.Watcher.
func (s *reviewScreen) ReviewChanged(before *review.Review) {
	if s.host.Review() != before { // a decision can accept an incident
		s.examineReview(nil)
	}
}

func (s *reviewScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{
			Keys: "x", Hint: s.leaveOutHint(), Action: s.onIncident(s.promptLeaveOut),
			Help: "leave the incident's build out, as for a bad night",
		},
		{
			Keys: "K", Hint: s.incidentHint("keep"), Action: s.onIncident(s.promptKeep),
			Help: "keep the incident's baselines, with one reason and link",
		},
		{
			Keys: "R", Hint: s.incidentHint("relax"), Action: s.onIncident(s.promptRelax),
			Help: "relax the incident's baselines, with one reason and link",
		},
		s.trackKey(),
		s.exportKey(),
		{Keys: "enter", Hint: "rows", Help: "open these series as rows", Action: s.onEntry(s.openRows)},
		s.switchKey(),
		s.bisectKey(),
		{Keys: "esc", Hint: "back", Action: func() { s.host.Pop() }},
		s.storyKey("right"),
	}
}

func (s *reviewScreen) Keys() []widget.Binding {
	return slices.Concat(s.ownKeys(), s.movement(), s.host.CommonKeys())
}

func (s *reviewScreen) View(area widget.Area) []widget.Line {
	counts := map[incident.State]int{}
	for _, e := range s.board.entries {
		counts[e.state]++
	}
	var summary widget.Line
	for _, state := range incident.States {
		if look := looks[state]; counts[state] > 0 {
			summary = widget.Join(summary, look.style.Of(fmt.Sprintf(" %s %d %s ", look.mark, counts[state], state)))
		}
	}
	title := widget.Join(widget.Bold.Of(" Triage "), summary).Left(area.Width)
	return append([]widget.Line{title}, s.view(area.Below(1))...)
}

// Clip implements screen.Copier.
func (s *reviewScreen) Clip() screen.Clip { return s.clipTables() }

func (s *reviewScreen) openRows(e *entry) {
	var rows []*model.Row
	for _, one := range e.series {
		if s.host.Model(one.Row.Model).ListedRow(one.Row.ID) != nil {
			rows = append(rows, one.Row)
		}
	}
	if len(rows) == 0 {
		s.host.Say(widget.Faint, "These series have no baseline, and so no row.")
		return
	}
	name := "with a cause"
	if e.incident != nil {
		name = "incident " + e.incident.ID
	} else if e.state == stopped {
		name = "stopped reporting"
	}
	s.host.ShowRows(name, rows, s.series().Row)
}
