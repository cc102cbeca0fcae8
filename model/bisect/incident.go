package bisect

import (
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/incident"
	"plumbline/model/stats"
)

func seriesOf(row *model.Row, towards model.Direction) Series {
	return Series{ID: row.ID, Name: row.SeriesName(), Towards: towards, MinStepPct: 100 * row.Rule.MinStep()}
}

// SeriesOf lists an incident's series, each with the way that it went.
func SeriesOf(i *incident.Incident) []Series {
	all := make([]Series, len(i.Members))
	for n, member := range i.Members {
		all[n] = seriesOf(member.Row, model.Lower)
		if member.Move.After > member.Move.Before {
			all[n].Towards = model.Higher
		}
	}
	return all
}

// Ends returns an incident's last good and first bad builds among the regular ones. A late run narrows an incident
// on its word alone, and a search weighs it instead.
func Ends(i *incident.Incident) (good, bad *model.Build) {
	good, bad = i.Previous, i.Build
	for _, member := range i.Members {
		for _, build := range member.Row.Series().Builds {
			switch {
			case build.IsLate():
			case model.InTime(build, i.Previous) < 0 && (good.IsLate() || model.InTime(build, good) > 0):
				good = build
			case model.InTime(build, i.Build) > 0 && (bad.IsLate() || model.InTime(build, bad) < 0):
				bad = build
			}
		}
	}
	return good, bad
}

// endBuilds is how many regular builds on either side count as runs of that end.
const endBuilds = 5

// Recorded returns what CI has measured of an incident's commits: the regular builds around it, which are at the
// levels of its ends, and each file that was recorded late.
func Recorded(i *incident.Incident, commits []Commit) []Run {
	type key struct{ build, file string }
	var runs []Run
	places := map[key]int{}
	add := func(k key, commit, series string, value float64) {
		if _, seen := places[k]; !seen {
			places[k] = len(runs)
			runs = append(runs, Run{Commit: commit, Values: map[string]float64{}})
		}
		runs[places[k]].Values[series] = value
	}
	good, bad := Ends(i)
	for _, member := range i.Members {
		row, history := member.Row, member.Row.Series()
		before, after := regularBeside(row, good, bad)
		for end, indexes := range [][]int{before, after} {
			for _, at := range indexes {
				commit := commits[end*(len(commits)-1)].SHA
				add(key{build: history.Builds[at].ExactKey()}, commit, row.SeriesName(), history.Values[at])
			}
		}
		repeats := map[key][]float64{}
		for _, late := range history.Late {
			if at := slices.IndexFunc(commits, func(c Commit) bool { return late.Build.IsOf(c.SHA) }); at >= 0 {
				k := key{late.Build.ExactKey(), late.File}
				repeats[k] = append(repeats[k], late.Value)
				add(k, commits[at].SHA, row.SeriesName(), stats.Median(repeats[k]))
			}
		}
	}
	return runs
}

// regularBeside returns the places of a row's nearest regular builds from good back, and from bad on, up to any other
// step.
func regularBeside(row *model.Row, good, bad *model.Build) (before, after []int) {
	builds := row.Series().Builds
	for at, build := range builds {
		isStep := slices.ContainsFunc(row.Analysis.Steps, func(step change.Step) bool { return step.Index == at })
		switch {
		case model.InTime(build, good) <= 0:
			if isStep {
				before = nil
			}
			if !build.IsLate() {
				before = append(before, at)
			}
		case model.InTime(build, bad) < 0 || build.IsLate():
		case isStep && len(after) > 0 || len(after) == endBuilds:
			return before[max(0, len(before)-endBuilds):], after
		default:
			after = append(after, at)
		}
	}
	return before[max(0, len(before)-endBuilds):], after
}

// InTrials returns the series to search in, and their values in each of some trials. They are an incident's,
// on whichever hardware the trials ran; without one, they are all of the rows, as they get worse.
func InTrials(i *incident.Incident, rows []*model.Row, trials int) (series []Series, values []map[string]float64) {
	measured := rows
	if i == nil {
		worse := map[model.Direction]model.Direction{model.Lower: model.Higher, model.Higher: model.Lower}
		for _, row := range rows {
			series = append(series, seriesOf(row, worse[row.Rule.Better]))
		}
	} else {
		series, measured = SeriesOf(i), nil
		for _, member := range i.Members {
			measured = append(measured, counterpart(member.Row, rows))
		}
	}
	values = make([]map[string]float64, trials)
	for number := range values {
		values[number] = map[string]float64{}
		for n, row := range measured {
			if repeats := repeatsIn(row, number); len(repeats) > 0 {
				values[number][series[n].Name] = stats.Median(repeats)
			}
		}
	}
	return series, values
}

// counterpart finds a row's series among others, on its own hardware if that is there; nil if it is not.
func counterpart(row *model.Row, others []*model.Row) (found *model.Row) {
	for _, other := range others {
		address := other.InAnyFile()
		address.Hardware = row.Hardware
		isSame := address == row.InAnyFile() && other.Series().Load == row.Series().Load
		if isSame && (found == nil || other.Hardware == row.Hardware) {
			found = other
		}
	}
	return found
}

func repeatsIn(row *model.Row, number int) (repeats []float64) {
	if row == nil {
		return nil
	}
	for _, trial := range row.Series().Trials {
		if trial.Number == number && trial.Failure == "" {
			repeats = append(repeats, trial.Value)
		}
	}
	return repeats
}
