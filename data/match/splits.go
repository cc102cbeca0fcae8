package match

import (
	"cmp"
	"slices"

	"plumbline/model"
	"plumbline/model/private"
	"plumbline/model/stats"
)

// Groups are at different levels if chance would set them so far apart this rarely, and the gap is worth knowing.
const (
	splitChance = 0.001
	splitGapPct = 2
	// oneDayGapPct is wider, since the repeats of one sitting agree far better than two sittings do.
	oneDayGapPct = 10
)

// runGroup is the runs of one metric that share a label's value.
type runGroup struct {
	value       string
	file        string
	first, last int64
	byDay       [][]float64
	lastDay     model.Date
}

// split says how a label divides a metric's runs into groups that are not alike, if it does.
func (l *label) split(runs []*model.Run, metric string, zeroIsValid bool) (mixture model.Mixture, splits bool) {
	if l.varies {
		return model.Mixture{Kind: model.MixedColumn, Name: l.name}, true
	}
	groups := l.groups(runs, metric, zeroIsValid)
	if l.name == metric || len(groups) < 2 || !l.areUnlike(groups) {
		return model.Mixture{}, false
	}
	mixture = model.Mixture{Kind: model.MixedColumn, Name: l.name}
	for _, g := range groups {
		if l.name == "" {
			mixture.Kind = model.MixedFiles
			mixture.Values = append(mixture.Values, g.file)
		} else {
			mixture.Values = append(mixture.Values, cmp.Or(private.Value(l.name, g.value), "none"))
		}
	}
	slices.Sort(mixture.Values)
	return mixture, true
}

// groups returns the groups in order of their first runs.
func (l *label) groups(runs []*model.Run, metric string, zeroIsValid bool) []*runGroup {
	var groups []*runGroup
	byValue := map[string]*runGroup{}
	for i, run := range runs {
		value, present := run.Value(metric)
		if valid := value > 0 && value <= model.LargestValue || value == 0 && zeroIsValid; !present || !valid {
			continue
		}
		g := byValue[l.values[i]]
		if g == nil {
			g = &runGroup{value: l.values[i], file: run.File, first: run.At, last: run.At}
			byValue[g.value] = g
			groups = append(groups, g)
		}
		g.add(run, value)
	}
	slices.SortFunc(groups, func(a, b *runGroup) int {
		return cmp.Or(cmp.Compare(a.first, b.first), cmp.Compare(a.last, b.last), cmp.Compare(a.value, b.value))
	})
	return groups
}

func (g *runGroup) add(run *model.Run, value float64) {
	g.file = min(g.file, run.File)
	g.first = min(g.first, run.At)
	g.last = max(g.last, run.At)
	if len(g.byDay) == 0 || run.Build.Date != g.lastDay {
		g.byDay = append(g.byDay, nil)
		g.lastDay = run.Build.Date
	}
	today := &g.byDay[len(g.byDay)-1]
	*today = append(*today, value)
}

func (l *label) areUnlike(groups []*runGroup) bool {
	stated := slices.DeleteFunc(slices.Clone(groups), func(g *runGroup) bool { return g.value == "" })
	if l.setting && len(stated) > 1 {
		return true
	}
	spansDays := func(g *runGroup) bool { return len(g.byDay) > 1 || g.lastDay != groups[0].lastDay }
	if !slices.ContainsFunc(groups, spansDays) {
		return differInLevel(groups, (*runGroup).runs, oneDayGapPct)
	}
	// One change for good is a cause, unless it is that of a version, or of a column that was added.
	const mostChanges = 2
	if followEachOther(groups) {
		if l.mayAdvance || len(stated) < 2 || len(groups)-1 > mostChanges || model.IsVersion(l.name, stated[0].value) {
			return false
		}
	}
	return differInLevel(groups, (*runGroup).dailyMeans, splitGapPct)
}

// followEachOther reports whether no group has a run after the next one has begun.
func followEachOther(groups []*runGroup) bool {
	for i, g := range groups[1:] {
		if groups[i].last > g.first {
			return false
		}
	}
	return true
}

func (g *runGroup) runs() []float64 { return slices.Concat(g.byDay...) }

// dailyMeans counts a day once, so that a label which is new each night makes no groups, however many repeats it has.
func (g *runGroup) dailyMeans() []float64 {
	means := make([]float64, len(g.byDay))
	for i, values := range g.byDay {
		means[i] = stats.Mean(values)
	}
	return means
}

func differInLevel(groups []*runGroup, sampleOf func(*runGroup) []float64, gapPct float64) bool {
	samples := make([][]float64, len(groups))
	means := make([]float64, len(groups))
	for i, g := range groups {
		samples[i] = sampleOf(g)
		means[i] = stats.Mean(samples[i])
	}
	return slices.Max(means) > slices.Min(means)*(1+gapPct/100) && stats.SameLevelChance(samples) < splitChance
}
