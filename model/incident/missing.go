package incident

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Missing is a case that usually runs, and has no valid run this morning; or no valid value for some of its metrics.
type Missing struct {
	Model, Config string
	Last          *model.Build // that of its newest valid run
	Reason        string
	Rows          []*model.Row // that have the series which are missing
}

// NoRun is the Reason of a case that left no result at all.
const NoRun = "no result"

// A series is missed if it had a value in so many of the rounds just before.
const usualRuns, usualRounds = 2, 7

// So is one that is overdue by its own pace, for this many days.
const daysMissed = 5

// attendance is how one case did in the newest round.
type attendance struct {
	Missing
	ran  bool     // some metric has a valid value
	lost []string // what became of each metric that has none
}

// count sums up what ran in the newest round, and finds what did not.
func (m *Morning) count(rows []*model.Row) {
	var cases []*attendance
	byName := map[[2]string]*attendance{}
	for _, row := range rows {
		for i := range row.AllSeries {
			series := &row.AllSeries[i]
			name := [2]string{row.Model, caseName(row, series)}
			if byName[name] == nil {
				byName[name] = &attendance{Missing: Missing{Model: name[0], Config: name[1]}}
				cases = append(cases, byName[name])
			}
			switch isPresent, isDue := m.presence(series); {
			case isPresent:
				byName[name].ran = true
				m.Series++
				if row.Rule.Better == "" {
					m.Unjudged++
				}
			case isDue:
				byName[name].lose(row, series, m.whyAbsent(series))
			}
		}
	}
	for _, c := range cases {
		if c.ran {
			c.Reason = words.Some(c.lost, 3, ", ")
		}
		if len(c.Rows) > 0 {
			m.Missing = append(m.Missing, c.Missing)
		} else if c.ran {
			m.Cases++
		}
	}
}

// presence reports whether a series has a valid value this morning, and if not, whether one was due.
func (m *Morning) presence(series *model.Series) (isPresent, isDue bool) {
	var last *model.Build
	rounds := map[int]bool{}
	for _, build := range slices.Backward(series.Builds) {
		if last == nil && !build.IsLate() {
			last = build
		}
		if round, isRecent := m.round(build); isRecent {
			rounds[round] = true
		} else if !build.IsLate() {
			break
		}
	}
	if rounds[0] {
		return true, false
	}
	gaps := recentGaps(series)
	if len(gaps) == 0 {
		return false, false
	}
	// The rounds may be those of a busier pipeline, so the series' own pace counts too.
	silence := float64(m.Build.RanAt() - last.RanAt())
	overdue := silence - late*slices.Max(gaps)
	isUsual, isRemembered := len(rounds) >= usualRuns, overdue < daysMissed*model.SecondsPerDay
	switch {
	case m.whyAbsent(series) != NoRun:
		return false, isUsual || isRemembered
	case silence < early*slices.Min(gaps) || silence < model.SecondsPerDay && m.isCurrent(last):
		return silence < model.SecondsPerDay, false
	}
	return false, isUsual || overdue > 0 && isRemembered
}

// whyAbsent is the reason for which a series' newest run was dropped, if its pipeline has not run since; or NoRun.
func (m *Morning) whyAbsent(series *model.Series) string {
	for i, drop := range slices.Backward(series.Drops) {
		if build := &series.Drops[i].Build; m.isCurrent(build) && m.Build.RanAt()-build.RanAt() < model.SecondsPerDay {
			return drop.Reason
		}
	}
	return NoRun
}

func (a *attendance) lose(row *model.Row, series *model.Series, reason string) {
	a.Rows = append(a.Rows, row)
	if a.Reason == "" || a.Reason == NoRun {
		a.Reason = reason
	}
	if last := series.Builds[len(series.Builds)-1]; a.Last == nil || model.InTime(last, a.Last) > 0 {
		a.Last = last
	}
	if reason == model.ValueIsZero {
		a.lost = append(a.lost, row.Metric+" fell to 0")
	} else {
		a.lost = append(a.lost, row.Metric+" has no value")
	}
}

// caseName is the row's label, narrowed to one load where its number gates several.
func caseName(row *model.Row, series *model.Series) string {
	if len(row.AllSeries) == 1 {
		return row.Label()
	}
	one := row.BaselineRef
	shared, _, _ := strings.Cut(row.Config, row.AllSeries[0].Load)
	one.Config = shared + series.Load
	return one.Label()
}

// unread picks the skipped files that are not known to be older than the newest build.
func unread(header model.Header, newest *model.Build) []model.Warning {
	skipped := model.Where(header.Warnings, func(w model.Warning) bool { return w.Skipped && !isOlder(w.File, newest) })
	return model.FirstOfEach(skipped, func(w model.Warning) string { return w.File })
}

// isOlder reports whether a file's path puts it before a build: by a date, or by the number of its folder.
func isOlder(file string, build *model.Build) bool {
	if build == nil {
		return false
	}
	for n, part := range slices.Backward(strings.Split(file, "/")) {
		if day := model.DateIn(part); day != 0 {
			return day < build.Date
		}
		if n < strings.Count(file, "/") && model.IsBuildNumber(part) && model.IsBuildNumber(build.ID) {
			return model.CompareBuilds(part, build.ID) < 0
		}
	}
	return false
}
