package model

import "plumbline/model/change"

// Suite names what a build measures on one machine: one model on one hardware. The rows without a baseline are a
// suite of their own, so that a row is judged alike whether or not they were read.
type Suite struct {
	model, hardware string
	hasBaseline     bool
}

// Suite is the one that the row is in.
func (r *Row) Suite() Suite { return Suite{r.Model, r.Hardware, r.Baseline.Known} }

// JudgeTogether judges the fresh rows of one suite, with the steps that show
// once the movement that they share is taken out.
func JudgeTogether(suite []*Row) {
	timeline := NewTimeline(suite)
	var members []*Series
	var values []change.Series
	for _, row := range suite {
		for i := range row.AllSeries {
			series := &row.AllSeries[i]
			// A series with several runs in one build cannot be laid beside the others, and is analysed alone.
			if laid, fits := timeline.Lay(series, row.Rule); fits {
				members = append(members, series)
				values = append(values, laid)
			}
		}
	}
	for i, analysis := range change.Analyze(values) {
		members[i].InSuite = &analysis
	}
	for _, row := range suite {
		row.Judge()
	}
}

// Standings describes the series in view of a suite's rows, none of them empty: see change.Standings.
func Standings(suite []*Row) (standings []change.Standing, movement []float64) {
	timeline := NewTimeline(suite)
	values, analyses := make([]change.Series, len(suite)), make([]change.Analysis, len(suite))
	for i, row := range suite {
		values[i], _ = timeline.Lay(row.Series(), row.Rule)
		analyses[i] = row.Analysis
	}
	return change.Standings(values, analyses)
}

// Lay returns a series as the detector takes it, with the timeline's number for each build.
// It reports false if two of its values are of one build.
func (t *Timeline) Lay(series *Series, rule *Rule) (laid change.Series, fits bool) {
	laid = series.forDetector(rule)
	for i, build := range series.Builds {
		laid.Builds[i] = t.Place(build)
		if i > 0 && laid.Builds[i] <= laid.Builds[i-1] {
			return series.forDetector(rule), false
		}
	}
	return laid, true
}

// forDetector takes each value for a build of its own.
func (s *Series) forDetector(rule *Rule) change.Series {
	out := change.Series{Builds: make([]int, len(s.Values)), Values: s.Values}
	for i := range out.Builds {
		out.Builds[i] = i
	}
	out.MinStep = rule.MinStep()
	switch rule.Better {
	case Lower:
		out.Better = change.LowerIsBetter
	case Higher:
		out.Better = change.HigherIsBetter
	}
	return out
}

// analysis is what the series holds besides noise.
func (s *Series) analysis(rule *Rule) change.Analysis {
	if s.InSuite != nil {
		return *s.InSuite
	}
	return change.Analyze([]change.Series{s.forDetector(rule)})[0]
}
