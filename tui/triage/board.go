package triage

import (
	"slices"
	"strings"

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
	entries []*entry  // the incidents, and then the groups
	history plot.Span // of every row, so that a series that has stopped ends early
}

// The states of an entry, beside those of an incident.
const (
	missing incident.State = "missing"
	stopped incident.State = "stopped"
	others  incident.State = "others"
)

var looks = map[incident.State]struct {
	mark    string
	style   widget.Style
	meaning string
}{
	incident.New:       {"▼", widget.Bad | widget.Bold, "the newest build confirms it"},
	incident.Suspect:   {"?", widget.Caution, "far off, and not yet confirmed"},
	incident.Open:      {"▼", widget.Bad, "not recovered, not tracked"},
	incident.Tracked:   {"◆", widget.Accent, "tracked, and no worse since"},
	incident.Accepted:  {"=", widget.Plain, "the baselines follow it, with a reason"},
	incident.Recovered: {"✓", widget.Good, "back to normal"},
	incident.Improved:  {"▲", widget.Good, "a change for the better"},
	incident.Moved:     {"≈", widget.Plain, "no direction says if that is worse"},
	missing:            {"×", widget.Caution, "these usually run"},
	stopped:            {"×", widget.Caution, "silent for twice the usual gap"},
	others:             {"⋯", widget.Plain, "in trouble, but in no incident"},
}

// entry is a line of the upper list: an incident, or a group of series that are in some other trouble.
type entry struct {
	state    incident.State
	incident *incident.Incident // nil for a group
	headline string
	series   []series // those of one case together, the gravest first
	measures measures

	// These are an incident's.
	models    []string
	largest   explain.Comparison
	worsened  []*model.Row // those of its rows that a review can decide
	undecided int          // of those
	settings  []string     // that changed with it

	remarks []string // a group's
}

// series is a line of the lower table.
type series struct {
	*incident.Diagnosis
	move   *incident.Move // its part in the incident; nil in a group
	remark string         // in place of the diagnosis's story

	beginsCase bool
}

// is reports whether two entries, of two boards, are the same to the user.
func (e *entry) is(other *entry) bool {
	if e.incident == nil || other.incident == nil {
		return e.state == other.state
	}
	return e.incident.ID == other.incident.ID
}

// newBoard lists the incidents, the cases that are missing, and then the series that are in some other trouble.
func newBoard(judged incident.Judgement, cases []incident.Missing, r *review.Review) *board {
	b := &board{history: plot.SpanOf(r.Series(), 1)}
	listed := map[model.RowID]bool{}
	for _, i := range judged.Incidents {
		b.addIncident(i, r)
		for _, member := range i.Members {
			listed[member.Row.ID] = listed[member.Row.ID] || member.IsCause()
		}
	}
	for _, one := range cases {
		for _, row := range one.Rows {
			listed[row.ID] = true
		}
	}
	b.addMissing(cases)
	troubled := judged.Troubled()
	isMissing := func(d *incident.Diagnosis) bool { return len(cases) > 0 && listed[d.Row.ID] }
	b.addStopped(slices.DeleteFunc(slices.Clone(troubled), isMissing))
	b.addByCause(slices.DeleteFunc(troubled, func(d *incident.Diagnosis) bool { return listed[d.Row.ID] || d.Stopped }))
	return b
}

// add leaves out an entry that has no series.
func (b *board) add(e *entry) {
	if len(e.series) == 0 {
		return
	}
	e.series = slices.Concat(model.GroupBy(e.series, series.caseKey)...)
	e.measures = measure(e.series)
	b.entries = append(b.entries, e)
}

func (b *board) addIncident(i *incident.Incident, r *review.Review) {
	worsened := r.WorsenedBy(i)
	undecided, _ := r.Bulk(worsened, false)
	e := &entry{
		state:     i.State,
		incident:  i,
		headline:  explain.Incident(i),
		models:    i.Models(),
		largest:   explain.SizeOf(i.Largest().Row, new(i.Largest().Move)),
		worsened:  worsened,
		undecided: len(undecided),
		settings:  i.Drift(),
	}
	for n, member := range i.Members {
		e.series = append(e.series, series{Diagnosis: member.Diagnosis, move: &i.Members[n].Move})
	}
	b.add(e)
}

func (b *board) addMissing(cases []incident.Missing) {
	e := &entry{state: missing, remarks: explain.GroupMissing(cases)}
	for _, one := range cases {
		remark := "last seen on " + one.Last.Date.Short()
		if one.Reason != incident.NoRun {
			remark += ": " + one.Reason
		}
		for _, row := range one.Rows {
			e.series = append(e.series, series{Diagnosis: incident.Diagnose(row), remark: remark})
		}
	}
	e.headline = words.Count(len(cases), "case") + " without a valid run, in " + modelsOf(e.series)
	b.add(e)
}

func (b *board) addStopped(troubled []*incident.Diagnosis) {
	e := &entry{state: stopped}
	var last model.Date
	for _, diagnosis := range troubled {
		if diagnosis.Stopped {
			e.series = append(e.series, series{Diagnosis: diagnosis})
			last = max(last, diagnosis.Last.Date)
		}
	}
	count := words.Count(len(e.series), "series")
	e.headline = count + " stopped reporting, last on " + last.Short() + ", in " + modelsOf(e.series)
	b.add(e)
}

func (b *board) addByCause(troubled []*incident.Diagnosis) {
	e := &entry{state: others}
	byCause := map[incident.Cause][]series{}
	for _, diagnosis := range troubled {
		e.series = append(e.series, series{Diagnosis: diagnosis})
		byCause[diagnosis.Cause] = append(byCause[diagnosis.Cause], series{Diagnosis: diagnosis})
	}
	for _, cause := range incident.Troubles {
		if all := byCause[cause]; len(all) > 0 {
			what := words.Count(len(all), "series") + " " + explain.CauseMeanings[cause]
			e.remarks = append(e.remarks, what+", in "+modelsOf(all))
		}
	}
	e.headline = words.Count(len(troubled), "other series") + " miss a baseline, creep or had a bad build"
	if len(e.remarks) == 1 {
		e.headline, e.remarks = e.remarks[0], nil
	}
	b.add(e)
}

func modelsOf(all []series) string {
	var names []string
	for _, one := range all {
		if !slices.Contains(names, one.Row.Model) {
			names = append(names, one.Row.Model)
		}
	}
	return explain.ShortModels(names, 3)
}

// owners names who has an incident: whoever it is tracked for, or else its models' owners.
func (e *entry) owners() string {
	if e.incident == nil {
		return ""
	}
	var tracking []string
	for _, known := range e.incident.Known {
		tracking = append(tracking, strings.Fields(known.Owner)...)
	}
	if len(tracking) == 0 || e.state.IsLive() && e.state != incident.Tracked {
		return words.Some(e.incident.Owners, 3, " ")
	}
	return words.Some(slices.Compact(tracking), 3, " ")
}
