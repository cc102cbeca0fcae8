package review

import (
	"errors"
	"slices"

	"plumbline/model"
)

// ReachBack lets the rows that leaving builds out has left with too few runs take earlier builds in their place.
// The patch is empty if that would help no row.
func (r *Review) ReachBack() Patch {
	var patch Patch
	for _, m := range r.Models {
		old := m.Answers.Exclusions
		reaching := slices.Clone(old)
		for i, exclusion := range old {
			if exclusion.Acknowledged || exclusion.ReachBack {
				continue
			}
			trial := slices.Clone(old)
			trial[i].ReachBack = true
			reaching[i].ReachBack = slices.ContainsFunc(m.frozenListed(), func(row *model.Row) bool {
				now := m.Row(row.ID)
				isWanted := !row.Addable || row.Ungated || m.HasAnswer(row)
				return isWanted && isShort(now) && !m.hides(row) && judgedWithout(row, trial).Window != now.Window
			})
		}
		m.setExclusions(&patch, reaching)
	}
	return patch
}

// ErrNothingToReach is why a request to reach back changes nothing.
var ErrNothingToReach = errors.New("reaching back would help no row: none that lost a build has too few runs, " +
	"or none has enough earlier builds since its last step")

// ReachedBack returns the rows that an exclusion has given earlier builds, and the first day of those.
func (m *ModelReview) ReachedBack(exclusion Exclusion) (rows []*model.Row, since model.Date) {
	if !exclusion.ReachBack {
		return nil, 0
	}
	for _, frozen := range m.frozenListed() {
		row := m.Row(frozen.ID)
		isListed := !row.Addable || m.HasAnswer(row)
		if isListed && exclusion.Covers(row) && row.Window != frozen.Window {
			if len(rows) == 0 || row.Window.From < since {
				since = row.Window.From
			}
			rows = append(rows, row)
		}
	}
	return rows, since
}

func isShort(row *model.Row) bool {
	return row.Status == model.Insufficient || row.Status == model.NoData
}

// reachingBack returns a row that has lost builds, judged with as many earlier ones in their place.
// It returns that row as it is if it has enough runs, or still would not. It never reaches across a step.
func reachingBack(short, frozen *model.Row) *model.Row {
	if !isShort(short) {
		return short
	}
	series := short.Series()
	start := slices.IndexFunc(series.Builds, func(build *model.Build) bool {
		return short.Window.Holds(build) || build.Day() > short.Window.From
	})
	if start < 0 {
		start = len(series.Builds)
	}
	first := max(0, start-(len(frozen.AllSeries[short.Worst].In(frozen.Window))-short.N))
	for _, step := range short.Analysis.Steps {
		if step.Index <= start {
			first = max(first, step.Index)
		}
	}
	if first == start {
		return short
	}
	longer := *short
	longer.Window = short.Window.BackTo(series.Builds[first], func(day model.Date) bool {
		isOn := func(build *model.Build) bool { return build.Day() == day }
		wasLeftOut := slices.ContainsFunc(short.LeftOut, func(drop model.Drop) bool { return isOn(&drop.Build) })
		isExpected := day >= short.Window.From && short.Window.HasBuildOn(day) && !wasLeftOut
		return isExpected || slices.ContainsFunc(series.Builds, isOn)
	})
	longer.Judge()
	if isShort(&longer) {
		return short
	}
	return &longer
}
