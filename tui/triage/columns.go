package triage

import (
	"fmt"
	"strconv"

	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

var shrinks = widget.Width{Shrinks: true}

func worseOrBetter(worse bool) widget.Style {
	if worse {
		return widget.Bad
	}
	return widget.Good
}

func incidentStyle(incident *triage.Incident) widget.Style {
	return worseOrBetter(len(incident.Worsened()) > 0)
}

func (s *triageScreen) incidentTable() widget.Table[*triage.Incident] {
	return widget.Table[*triage.Incident]{Gap: 2, Columns: []widget.Column[*triage.Incident]{
		{Heading: "INCIDENT", Cell: widget.Text(widget.Bold, func(i *triage.Incident) string { return i.ID })},
		{
			Heading: "DATE",
			Cell:    widget.Text(widget.Plain, func(i *triage.Incident) string { return i.Build.Date.Short() }),
		},
		{Heading: "KIND", Drop: 1, Cell: widget.Text(widget.Plain, (*triage.Incident).Kind)},
		{
			Heading: "SERIES",
			Cell:    func(i *triage.Incident, _ int) widget.Line { return incidentStyle(i).Of(i.Breadth()) },
		},
		{
			Heading: "LARGEST", Align: widget.AlignRight,
			Cell: func(i *triage.Incident, _ int) widget.Line { return incidentStyle(i).Of(i.Largest().Percent()) },
		},
		{
			Heading: "OPEN", Align: widget.AlignRight,
			Cell: func(i *triage.Incident, _ int) widget.Line { return widget.Count(s.undecided(i), widget.Plain) },
		},
		{Heading: "MODELS", Width: shrinks, Cell: widget.Text(widget.Plain, modelsOf)},
	}}
}

func modelsOf(incident *triage.Incident) string {
	var names []string
	for _, name := range incident.Models() {
		names = append(names, widget.WithoutPublisher(name))
	}
	listed := words.Some(names, 4, ", ")
	if len(names) > 1 {
		return fmt.Sprintf("%d: %s", len(names), listed)
	}
	return listed
}

// seriesItem is a line of the table of series.
type seriesItem struct {
	*triage.Diagnosis
	moved widget.Line // by how much, in the chosen incident
}

func (i seriesItem) gapStyle() widget.Style {
	if i.NightsFailing > 0 {
		return widget.Bad
	}
	return widget.Plain
}

func (i seriesItem) latest() string { return i.Row.Rule.Rounded(i.Latest).Fit(numberWidth) }

func plainText(text func(seriesItem) string) func(seriesItem, int) widget.Line {
	return widget.Text(widget.Plain, text)
}

const numberWidth = 10

var nameColumns = []widget.Column[seriesItem]{
	{Heading: "MODEL", Width: shrinks, Cell: plainText(func(i seriesItem) string { return i.Row.Model })},
	{Heading: "CONFIG", Width: shrinks, Cell: plainText(func(i seriesItem) string { return i.Row.Label() })},
	{Heading: "METRIC", Width: shrinks, Cell: plainText(func(i seriesItem) string { return i.Row.Metric })},
}

var numberColumns = []widget.Column[seriesItem]{
	{Heading: "CAUSE", Cell: widget.Text(widget.Faint, func(i seriesItem) string { return string(i.Cause) })},
	{Heading: "MOVED", Align: widget.AlignRight, Cell: func(i seriesItem, _ int) widget.Line { return i.moved }},
	{Heading: "LATEST", Align: widget.AlignRight, Cell: plainText(seriesItem.latest)},
	{
		Heading: "BASELINE", Align: widget.AlignRight,
		Cell: plainText(func(i seriesItem) string { return i.Row.Baseline.Fit(numberWidth) }),
	},
	{
		Heading: "GAP", Align: widget.AlignRight,
		Cell: func(i seriesItem, _ int) widget.Line { return i.gapStyle().Of(i.Gap().Percent()) },
	},
	{
		Heading: "NIGHTS FAILING", Align: widget.AlignRight,
		Cell: func(i seriesItem, _ int) widget.Line { return i.gapStyle().Of(strconv.Itoa(i.NightsFailing)) },
	},
}
