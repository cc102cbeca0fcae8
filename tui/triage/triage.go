// Package triage is the screen that lists the incidents across all models, and the series of the chosen one.
package triage

import (
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Host is what the screen needs from the shell.
type Host interface {
	screen.Editor
	screen.Worker
	// ShowRows returns to the main screen, listing only some rows, with the cursor on one if it is not nil.
	ShowRows(name string, rows []*model.Row, current *model.Row)
}

// Exporter is the part of the backend that the screen uses.
type Exporter interface {
	// Export writes an incident's bug report, and returns its path.
	Export(*triage.Incident) (string, error)
}

type triageScreen struct {
	host     Host
	exporter Exporter

	examined []*model.Row
	findings triage.Findings
	troubled []*triage.Diagnosis

	// The list of incidents has one more entry, which stands for every series that has a cause.
	incidentCursor widget.Cursor
	seriesCursor   widget.Cursor
	inSeries       bool
}

// About offers the screen.
func About() screen.About {
	return screen.About{
		Key:       widget.Binding{Keys: "t", Hint: "triage", Help: "triage: incidents and causes, across all models"},
		Reference: widget.Document("In triage", new(triageScreen).ownKeys()),
	}
}

// Open examines the review's rows, and shows what it finds.
func Open(host Host, exporter Exporter) {
	s := &triageScreen{host: host, exporter: exporter}
	r := host.Review()
	rows := r.Rows()
	var findings triage.Findings
	host.Start(screen.Work{
		Label: "Looking for incidents",
		Rows:  len(rows),
		Run: func() error {
			findings = r.Findings()
			return nil
		},
		Done: func(error) {
			s.show(rows, findings)
			host.Push(s)
		},
	})
}

func (s *triageScreen) ReviewChanged(*review.Review) { s.examine() }

func (s *triageScreen) examine() {
	rows := s.host.Review().Rows()
	if slices.Equal(rows, s.examined) {
		s.findings.WithKnown(s.host.Review().Known)
		return
	}
	s.show(rows, s.host.Review().Findings())
}

func (s *triageScreen) show(examined []*model.Row, findings triage.Findings) {
	s.examined = examined
	s.findings = findings
	s.troubled = s.findings.Troubled()
	s.incidentCursor.MoveTo(s.incidentCursor.At, s.entries())
}

func (s *triageScreen) entries() int { return len(s.findings.Incidents) + 1 }

// incident returns the chosen incident; nil on the last entry.
func (s *triageScreen) incident() *triage.Incident {
	if s.incidentCursor.At < len(s.findings.Incidents) {
		return s.findings.Incidents[s.incidentCursor.At]
	}
	return nil
}

func (s *triageScreen) series() []*triage.Diagnosis {
	if incident := s.incident(); incident != nil {
		return s.findings.Only(incident).Series
	}
	return s.troubled
}

func (s *triageScreen) ownKeys() []widget.Binding {
	return []widget.Binding{
		{
			Keys: "K", Hint: "keep", Action: s.onIncident(s.promptKeep),
			Help: "keep the incident's baselines, with one reason and link",
		},
		{
			Keys: "R", Hint: "relax", Action: s.onIncident(s.promptRelax),
			Help: "relax the incident's baselines, with one reason and link",
		},
		{
			Keys: "e", Hint: "bug report", Action: s.onIncident(s.export),
			Help: "export the incident as a bug report in markdown",
		},
		{Keys: "enter", Hint: "rows", Help: "open these series as rows", Action: s.openRows},
		{Keys: "tab", Hint: "series", Help: "move between the incidents and their series", Action: s.switchList},
		{Keys: "esc t", Hint: "back", Action: func() { s.host.Pop() }},
	}
}

func (s *triageScreen) Keys() []widget.Binding {
	return slices.Concat(s.ownKeys(), widget.Movement(s.move, s.seriesCursor.Page), s.host.CommonKeys())
}

// onIncident makes an action that needs an incident under the cursor.
func (s *triageScreen) onIncident(action func(*triage.Incident)) func() {
	return func() {
		if incident := s.incident(); incident != nil {
			action(incident)
		} else {
			s.host.Say(widget.Faint, "Choose an incident first.")
		}
	}
}

func (s *triageScreen) switchList() { s.inSeries = !s.inSeries }

func (s *triageScreen) move(by int) {
	if s.inSeries {
		s.chooseSeries(s.seriesCursor.At + by)
	} else {
		s.chooseIncident(s.incidentCursor.At + by)
	}
}

func (s *triageScreen) chooseIncident(index int) {
	s.incidentCursor.MoveTo(index, s.entries())
	s.seriesCursor = widget.Cursor{}
	s.inSeries = false
}

func (s *triageScreen) chooseSeries(index int) {
	s.seriesCursor.MoveTo(index, len(s.series()))
	s.inSeries = true
}

func (s *triageScreen) openRows() {
	var rows []*model.Row
	var current *model.Row
	for i, diagnosis := range s.series() {
		rows = append(rows, diagnosis.Row)
		if i == s.seriesCursor.At {
			current = diagnosis.Row
		}
	}
	name := "with a cause"
	if incident := s.incident(); incident != nil {
		name = "incident " + incident.ID
	}
	s.host.ShowRows(name, rows, current)
}

func (s *triageScreen) export(incident *triage.Incident) {
	var path string
	s.host.Start(screen.Work{
		Label: "Writing the bug report",
		Run: func() (err error) {
			path, err = s.exporter.Export(incident)
			return err
		},
		Done: func(err error) {
			if err != nil {
				screen.Fail(s.host, err)
				return
			}
			s.host.Say(widget.Good, "Wrote the bug report: "+path)
		},
	})
}
