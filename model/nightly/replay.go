package nightly

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/known"
	"plumbline/model/triage"
)

// replay is the rows as the detector takes them, and the way back from its answers.
type replay struct {
	timeline *model.Timeline
	suites   [][]change.Series
	origins  [][]origin // parallel to suites
}

// origin is one series of one row.
type origin struct {
	row    model.RowID
	series int
}

func newReplay(rows []*model.Row, timeline *model.Timeline, since model.Date) *replay {
	r := &replay{timeline: timeline}
	for _, suite := range model.Suites(rows) {
		var series []change.Series
		var origins []origin
		for _, row := range suite {
			for i, whole := range row.AllSeries {
				first := whole.IndexOf(since)
				recent := model.Series{Builds: whole.Builds[first:], Values: whole.Values[first:]}
				series = append(series, timeline.ByBuild(&recent, row.Rule.Better))
				origins = append(origins, origin{row: row.ID, series: i})
			}
		}
		r.suites = append(r.suites, series)
		r.origins = append(r.origins, origins)
	}
	return r
}

// finding describes the part of what the detector found that is among some rows; nil if none is.
func (r *replay) finding(found change.Finding, rows map[model.RowID]*model.Row, list *known.List) *Finding {
	state := State(found.State)
	var members []triage.Member
	for _, move := range found.Moves {
		from := r.origins[move.Suite][move.Series]
		row := rows[from.row]
		if row == nil {
			continue
		}
		place := r.suites[move.Suite][move.Series].Builds[move.Index]
		isAtMove := func(build *model.Build) bool { return r.timeline.Place(build) == place }
		index := slices.IndexFunc(row.AllSeries[from.series].Builds, isAtMove)
		member := triage.MemberAt(row.Through(from.series), index, move.Before, move.After)
		member.Move.Lone = state == Suspect
		member.Move.Over = state == Recovered
		if state != Open || !isAccepted(member) && !list.IsRelaxed(member.Row, member.Move.Build.Date) {
			members = append(members, member)
		}
	}
	// A creep is news once, by itself. No build is behind it, so it neither stays open nor joins another's step.
	if steps := slices.DeleteFunc(slices.Clone(members), isCreep); state == Open || len(steps) > 0 {
		members = steps
	}
	if len(members) == 0 {
		return nil
	}
	// Of builds that ran side by side, the finding is named for the first that has any of its series.
	first := r.timeline.Builds[found.Build]
	for _, member := range members {
		if build := member.Move.Build; r.timeline.Place(build) == found.Build && model.InTime(build, first) < 0 {
			first = build
		}
	}
	incident := triage.NewIncident(r.timeline.Name(first), first, members)
	return &Finding{Incident: incident, State: state, judged: state}
}

// isCreep reports whether a move is a small part of a series' slow trend.
func isCreep(member triage.Member) bool {
	const largestPct = 5
	analysis := member.Row.Analysis
	isSmall := math.Abs(member.Move.ChangePct().Value) < largestPct
	isAlongTrend := analysis.Trend*(member.Move.After-member.Move.Before) > 0
	return isSmall && isAlongTrend && len(analysis.Steps) == 0
}

// isAccepted reports whether a review has since set the row's baseline from the level that the move led to.
func isAccepted(member triage.Member) bool {
	reference := member.Row.Reference()
	if reference == nil || reference.Date < member.Move.Build.Date {
		return false
	}
	return math.Abs(reference.Mean-member.Move.After) < math.Abs(reference.Mean-member.Move.Before)
}
