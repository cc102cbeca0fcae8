package match

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// SeriesByBuild summarises each build of the window by itself. The repeats within a build are its sample.
func (s *Survey) SeriesByBuild() []spread.Series {
	seen := map[buildName]bool{}
	sharing := map[string]int{}
	var builds []*model.Build
	for _, g := range s.groups {
		for _, run := range s.runsOf(g) {
			if name := nameOfBuild(run.Build); !seen[name] && s.holdsOrUndated(run.Build) {
				seen[name] = true
				sharing[name.key]++
				builds = append(builds, run.Build)
			}
		}
	}
	slices.SortFunc(builds, model.InTime)
	var series []spread.Series
	for i, build := range builds {
		name := nameOfBuild(build)
		period := spread.Period{Name: name.key, Order: i}
		if sharing[name.key] > 1 {
			period.Name = words.Join("@", name.key, model.ShortCommit(name.commit))
		}
		holds := func(other *model.Build) bool { return nameOfBuild(other) == name && s.holdsOrUndated(other) }
		series = append(series, s.SeriesIn(period, holds)...)
	}
	return series
}

// buildName tells builds apart by their id, or else by their day and commit.
type buildName struct{ key, commit string }

func nameOfBuild(build *model.Build) buildName {
	if build.ID != "" {
		return buildName{key: build.ID}
	}
	return buildName{key: build.Key(), commit: build.Commit}
}

func (s *Survey) holdsOrUndated(build *model.Build) bool {
	return s.window.Holds(build) && build.Date != 0 || build.Date == 0 && build.ID != ""
}

// SeriesIn summarises the builds that pass a test.
func (s *Survey) SeriesIn(period spread.Period, holds func(*model.Build) bool) []spread.Series {
	var all []spread.Series
	isOutside := func(run *model.Run) bool { return !holds(run.Build) }
	for _, g := range s.groups {
		runs := slices.DeleteFunc(slices.Clone(s.runsOf(g)), isOutside)
		if len(runs) == 0 {
			continue
		}
		for _, metric := range g.metrics {
			series := s.emptySeries(g, metric)
			series.Period = period
			series.Summary, series.Failures = sampleOf(runs, metric, series.Rule)
			if series.N+len(series.Failures) > 0 {
				all = append(all, series)
			}
		}
	}
	return all
}

// sampleOf takes a value from each build, as everywhere else. Where there is one build alone, it takes that
// build's repeats, which are all that can give it an interval.
func sampleOf(runs []*model.Run, metric string, rule model.Rule) (summary stats.Summary, failures []string) {
	always := model.Window{To: math.MaxInt32}
	whole := model.NewSeries(runs, metric, rule.ZeroIsValid, always)
	for _, drop := range whole.Drops {
		failures = append(failures, drop.Reason)
	}
	values := whole.Values
	if len(values) == 1 && runs[0].Repeated {
		values = nil
		for i := range runs {
			values = append(values, model.NewSeries(runs[i:i+1], metric, rule.ZeroIsValid, always).Values...)
		}
	}
	return stats.Summarize(values), failures
}
