package model

import "plumbline/model/change"

// Suites groups rows by what a build measures on one machine: one model on one hardware.
func Suites(rows []*Row) [][]*Row {
	type machine struct{ model, hardware string }
	var suites [][]*Row
	places := map[machine]int{}
	for _, row := range rows {
		key := machine{row.Model, row.Hardware}
		if _, seen := places[key]; !seen {
			places[key] = len(suites)
			suites = append(suites, nil)
		}
		suites[places[key]] = append(suites[places[key]], row)
	}
	return suites
}

// JudgeTogether judges the fresh rows of one suite again, with the steps that show
// once the movement that they share is taken out.
func JudgeTogether(suite []*Row) {
	timeline := NewTimeline(suite)
	var members []*Series
	var values []change.Series
	for _, row := range suite {
		for i := range row.AllSeries {
			series := &row.AllSeries[i]
			// A series with several runs in one build cannot be laid beside the others, and is analysed alone.
			if byBuild := timeline.ByBuild(series, row.Rule.Better); len(byBuild.Values) == len(series.Values) {
				members = append(members, series)
				values = append(values, byBuild)
			}
		}
	}
	for i, analysis := range change.AnalyzeSuite(values) {
		members[i].InSuite = &analysis
	}
	for _, row := range suite {
		row.Judge()
	}
}

// analysis is what the series holds besides noise.
func (s *Series) analysis() change.Analysis {
	if s.InSuite != nil {
		return *s.InSuite
	}
	return change.Analyze(s.Values)
}
