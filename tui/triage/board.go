package triage

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// board is all that the screen lists. It is made off the event loop, so that a frame only draws what shows.
type board struct {
	judged  incident.Judgement
	review  *review.Review // nil for a morning, whose rows nobody decides
	entries []*entry       // the incidents, and then the groups
	history plot.Span      // of every row, so that a series that has stopped ends early
}

// The states of an entry, beside those of an incident.
const (
	missing incident.State = "missing"
	stopped incident.State = "stopped"
	others  incident.State = "others"
)

var looks = map[incident.State]widget.Look{
	incident.New:       {Mark: "▼", Style: widget.Bad | widget.Bold, Meaning: "the newest build confirms it"},
	incident.Suspect:   {Mark: "?", Style: widget.Caution, Meaning: "far off, and not yet confirmed"},
	incident.Open:      {Mark: "▼", Style: widget.Bad, Meaning: "not recovered, not tracked"},
	incident.Tracked:   {Mark: "◆", Style: widget.Accent, Meaning: "tracked, and no worse since"},
	incident.Accepted:  {Mark: "=", Style: widget.Plain, Meaning: "the baselines follow it, with a reason"},
	incident.Recovered: {Mark: "✓", Style: widget.Good, Meaning: "back to normal"},
	incident.Improved:  {Mark: "▲", Style: widget.Good, Meaning: "a change for the better"},
	incident.Moved:     {Mark: "≈", Style: widget.Plain, Meaning: "no direction says if that is worse"},
	missing:            {Mark: "×", Style: widget.Caution, Meaning: "these usually run"},
	stopped:            {Mark: "×", Style: widget.Caution, Meaning: "silent for twice the usual gap"},
	others:             {Mark: "⋯", Style: widget.Plain, Meaning: "in trouble, but in no incident"},
}

// entry is a line of the upper list: an incident, or a group of series that are in some other trouble.
type entry struct {
	state    incident.State
	incident *incident.Incident // nil for a group
	headline string
	remarks  []string // a group's
	models   []string
	list     widget.RowList // its series: those of one case together, the gravest first
	series   map[*model.Row]series

	// These are an incident's.
	largest   explain.Comparison
	worsened  []*model.Row // those of its rows that a review can decide
	undecided int          // of those
	settings  []string     // that changed with it
}

// series is a line of the lower table.
type series struct {
	*incident.Diagnosis
	move   *incident.Move // its part in the incident; nil in a group
	remark string         // in place of the diagnosis's story
}

// name tells an entry from the others, on this board and the next.
func (e *entry) name() string {
	if e.incident == nil {
		return string(e.state) + " series"
	}
	return "incident " + e.incident.ID
}

func (e *entry) chosen() series { return e.series[e.list.Current()] }

// add takes an entry's series, unless there is none.
func (b *board) add(e *entry, all []series) {
	if len(all) == 0 {
		return
	}
	e.models, e.series = modelsOf(all), map[*model.Row]series{}
	caseOf := func(one series) [2]string { return [2]string{one.Row.Model, one.Row.Label()} }
	for _, one := range slices.Concat(model.GroupBy(all, caseOf)...) {
		e.list.Rows = append(e.list.Rows, one.Row)
		e.series[one.Row] = one
	}
	b.layOutSeries(e)
	b.entries = append(b.entries, e)
}

// fill lists the incidents, the cases that are missing, and then the series that are in some other trouble.
// A series that is missing is not listed as stopped too, nor one that has stopped by its cause.
func (b *board) fill(r *review.Review, cases []incident.Missing) *board {
	b.history = plot.SpanOf(r.Series(), 1)
	for _, i := range b.judged.Incidents {
		b.addIncident(i, r)
	}
	isListed := b.addMissing(cases)
	unlisted := func(diagnoses []*incident.Diagnosis) (all []series) {
		for _, diagnosis := range diagnoses {
			if !isListed[diagnosis.Row.ID] {
				isListed[diagnosis.Row.ID] = true
				all = append(all, series{Diagnosis: diagnosis})
			}
		}
		return all
	}
	b.addStopped(unlisted(b.judged.Stopped()))
	b.addByCause(unlisted(b.judged.Unexplained()))
	return b
}

func (b *board) addIncident(i *incident.Incident, r *review.Review) {
	e := &entry{
		state:    i.State,
		incident: i,
		headline: explain.Incident(i),
		largest:  explain.SizeOf(i.Largest().Row, new(i.Largest().Move)),
		worsened: r.WorsenedBy(i),
		settings: i.Drift(),
	}
	undecided, _ := r.Bulk(e.worsened, false)
	e.undecided = len(undecided)
	var all []series
	for n, member := range i.Members {
		all = append(all, series{Diagnosis: member.Diagnosis, move: &i.Members[n].Move})
	}
	b.add(e, all)
}

// addMissing returns the rows that it has listed.
func (b *board) addMissing(cases []incident.Missing) map[model.RowID]bool {
	var all []series
	listed := map[model.RowID]bool{}
	for _, one := range cases {
		remark := "last seen on " + one.Last.Date.Short()
		if one.Reason != incident.NoRun {
			remark += ": " + one.Reason
		}
		for _, row := range one.Rows {
			all = append(all, series{Diagnosis: incident.Diagnose(row), remark: remark})
			listed[row.ID] = true
		}
	}
	headline := words.Count(len(cases), "case") + " without a valid run" + inModels(all)
	b.add(&entry{state: missing, headline: headline, remarks: explain.GroupMissing(cases)}, all)
	return listed
}

func (b *board) addStopped(all []series) {
	var last model.Date
	for _, one := range all {
		last = max(last, one.Last.Date)
	}
	headline := words.Count(len(all), "series") + " stopped reporting, last on " + last.Short() + inModels(all)
	b.add(&entry{state: stopped, headline: headline}, all)
}

func (b *board) addByCause(all []series) {
	headline := words.Count(len(all), "other series") + " miss a baseline, creep or had a bad build"
	var remarks []string
	for _, cause := range incident.Troubles {
		own := model.Where(all, func(one series) bool { return one.Cause == cause })
		if len(own) > 0 {
			remarks = append(remarks, words.Count(len(own), "series")+" "+explain.CauseMeanings[cause]+inModels(own))
		}
	}
	if len(remarks) == 1 {
		headline, remarks = remarks[0], nil
	}
	b.add(&entry{state: others, headline: headline, remarks: remarks}, all)
}

func modelsOf(all []series) []string {
	return words.Distinct(words.Each(all, func(one series) string { return one.Row.Model }))
}

func inModels(all []series) string { return ", in " + explain.ShortModels(modelsOf(all), 3) }
