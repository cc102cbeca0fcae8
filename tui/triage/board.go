package triage

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/nightly"
	"plumbline/model/plot"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// board is all that the screen lists. It is made off the event loop, so that a frame only draws what shows.
type board struct {
	entries []*entry  // the incidents, and then the groups
	history plot.Span // of every row, so that a series that has stopped ends early
}

// The states of an entry, beside those of a finding.
const (
	moved    nightly.State = "moved" // in series that have no direction
	missing  nightly.State = "missing"
	stopped  nightly.State = "stopped"
	others   nightly.State = "others"
	allCause nightly.State = "all"
)

var looks = map[nightly.State]struct {
	mark    string
	style   widget.Style
	meaning string
}{
	nightly.New:       {"▼", widget.Bad | widget.Bold, "this build confirms it"},
	nightly.Suspect:   {"?", widget.Caution, "far off, and not yet confirmed"},
	nightly.Open:      {"▼", widget.Bad, "not recovered, not tracked"},
	nightly.Known:     {"◆", widget.Accent, "tracked, and no worse since"},
	nightly.Recovered: {"✓", widget.Good, "it has come back"},
	nightly.Improved:  {"▲", widget.Good, "a change for the better"},
	moved:             {"≈", widget.Plain, "no direction says if that is worse"},
	missing:           {"×", widget.Caution, "these usually run"},
	stopped:           {"×", widget.Caution, "silent for twice the usual gap"},
	others:            {"⋯", widget.Plain, "in trouble, but in no finding"},
	allCause:          {"⋯", widget.Plain, "in an incident or not"},
}

// entry is a line of the upper list: an incident, or a group of series that are in some other trouble.
type entry struct {
	state    nightly.State
	incident *triage.Incident // nil for a group
	headline string
	series   []series // those of one case together, the gravest first
	measures measures

	// These are an incident's.
	models   []string // those that it is mainly about
	largest  explain.Comparison
	worsened []*model.Row
	settings []string // that changed with it

	remarks []string // a group's

	undecided   int
	undecidedIn *review.Review // the review that it was counted in
}

// series is a line of the lower table.
type series struct {
	*triage.Diagnosis
	move   *triage.Move // its part in the incident; nil in a group
	remark string       // in place of the diagnosis's story

	beginsCase bool
}

// is reports whether two entries, of two boards, are the same to the user.
func (e *entry) is(other *entry) bool {
	if e.incident == nil || other.incident == nil {
		return e.state == other.state
	}
	return e.incident.ID == other.incident.ID && (len(e.worsened) > 0) == (len(other.worsened) > 0)
}

func reviewBoard(r *review.Review) *board {
	findings := r.Findings()
	b := newBoard(r)
	for _, incident := range findings.Incidents {
		b.addIncident(incident, stateOf(incident))
	}
	troubled := findings.Troubled()
	b.addStopped(troubled)
	b.addByCause(allCause, "series with a cause", troubled)
	return b
}

func stateOf(incident *triage.Incident) nightly.State {
	lasts := func(m triage.Member) bool { return m.Move.Worse && !m.Move.Over }
	confirmed := func(m triage.Member) bool { return lasts(m) && !m.Move.Lone }
	switch first := incident.Members[0]; {
	case incident.Known != nil:
		return nightly.Known
	case slices.ContainsFunc(incident.Members, confirmed):
		return nightly.Open
	case slices.ContainsFunc(incident.Members, lasts):
		return nightly.Suspect
	case first.Move.Worse:
		return nightly.Recovered
	case first.Row.Rule.Better == "":
		return moved
	}
	return nightly.Improved
}

func morningBoard(morning *nightly.Morning, r *review.Review) *board {
	b := newBoard(r)
	for _, finding := range morning.Findings {
		b.addIncident(finding.Incident, finding.State)
	}
	diagnose := func(row *model.Row) *triage.Diagnosis {
		diagnosis := triage.Diagnose(row)
		diagnosis.Known = r.Known.For(diagnosis.Row)
		return diagnosis
	}
	b.addMissing(morning.Missing, diagnose)

	listed := map[model.RowID]bool{}
	for _, e := range b.entries {
		for _, one := range e.series {
			listed[one.Row.ID] = listed[one.Row.ID] || e.state != nightly.Improved
		}
	}
	var rest triage.Findings
	for _, row := range r.Rows() {
		if !listed[row.ID] {
			rest.Series = append(rest.Series, diagnose(row))
		}
	}
	troubled := rest.Troubled()
	b.addStopped(troubled)
	reporting := slices.DeleteFunc(troubled, func(d *triage.Diagnosis) bool { return d.Stopped })
	b.addByCause(others, "other series", reporting)
	return b
}

func newBoard(r *review.Review) *board { return &board{history: plot.SpanOf(r.Rows(), 1)} }

// add leaves out an entry that has no series.
func (b *board) add(e *entry) {
	if len(e.series) == 0 {
		return
	}
	firstOfCase := map[string]int{}
	places := map[*triage.Diagnosis]int{}
	for i, one := range e.series {
		name := one.Row.Model + "\n" + one.Row.Label()
		if _, seen := firstOfCase[name]; !seen {
			firstOfCase[name] = i
		}
		places[one.Diagnosis] = firstOfCase[name]
	}
	slices.SortStableFunc(e.series, func(a, b series) int { return places[a.Diagnosis] - places[b.Diagnosis] })
	e.measures = measure(e.series)
	b.entries = append(b.entries, e)
}

func (b *board) addIncident(incident *triage.Incident, state nightly.State) {
	e := &entry{
		state:    state,
		incident: incident,
		headline: explain.Incident(incident),
		models:   incident.MainModels(),
		worsened: incident.Worsened(),
		settings: incident.Drift(),
	}
	largest := incident.Largest()
	e.largest = explain.Compare(incident.Members[0].Row, largest)
	for i, member := range incident.Members {
		if member.Move.ChangePct() == largest && member.Move.Worse == incident.Members[0].Move.Worse {
			e.largest = explain.Compare(member.Row, largest)
		}
		e.series = append(e.series, series{Diagnosis: member.Diagnosis, move: &incident.Members[i].Move})
	}
	b.add(e)
}

func (b *board) addMissing(cases []nightly.Missing, diagnose func(*model.Row) *triage.Diagnosis) {
	e := &entry{state: missing, remarks: explain.GroupMissing(cases)}
	for _, one := range cases {
		remark := "last seen on " + one.Last.Date.Short()
		if one.Reason != nightly.NoRun {
			remark += ": " + one.Reason
		}
		for _, row := range one.Rows {
			e.series = append(e.series, series{Diagnosis: diagnose(row), remark: remark})
		}
	}
	e.headline = words.Count(len(cases), "case") + " without a valid run, in " + modelsOf(e.series)
	b.add(e)
}

func (b *board) addStopped(troubled []*triage.Diagnosis) {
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

var causeMeanings = map[triage.Cause]string{
	triage.Step:     "got worse at one build, and stayed there",
	triage.Spike:    "had a bad night",
	triage.Creep:    "got worse slowly",
	triage.NeverMet: "never met the baseline",
	triage.Noise:    "missed the baseline within the usual spread",
}

func (b *board) addByCause(state nightly.State, noun string, troubled []*triage.Diagnosis) {
	e := &entry{state: state}
	byCause := map[triage.Cause][]series{}
	for _, diagnosis := range troubled {
		e.series = append(e.series, series{Diagnosis: diagnosis})
		byCause[diagnosis.Cause] = append(byCause[diagnosis.Cause], series{Diagnosis: diagnosis})
	}
	var counts []string
	for _, cause := range triage.Troubles {
		if all := byCause[cause]; len(all) > 0 {
			counts = append(counts, words.Nonzero(len(all), string(cause)))
			remark := words.Nonzero(len(all), causeMeanings[cause]) + " (" + string(cause) + "): " + modelsOf(all)
			e.remarks = append(e.remarks, remark)
		}
	}
	e.headline = words.Join(": ", words.Nonzero(len(troubled), noun), words.Join(", ", counts...))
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
	listed := words.Some(e.incident.Owners, 3, " ")
	if known := e.incident.Known; known != nil {
		return cmp.Or(known.Owner, listed)
	}
	return listed
}
