package match

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// askOfRenames finds the pairs of names that may be one test's, and that nobody has answered.
// For each new name, the likeliest old one comes first.
func (p *planner) askOfRenames(models []string) {
	siblings := map[string][]*career{} // the cases of each test, and under "" the tests
	for name, c := range p.careers() {
		p.names = append(p.names, name)
		parent := name.Test
		if name.Case == "" {
			parent = ""
		}
		siblings[parent] = append(siblings[parent], c)
	}
	var found []model.Rename
	for _, parent := range slices.Sorted(maps.Keys(siblings)) {
		slices.SortFunc(siblings[parent], func(a, b *career) int { return cmp.Compare(a.name.Own(), b.name.Own()) })
		found = append(found, p.successionsAmong(siblings[parent], models)...)
	}
	p.questions = slices.DeleteFunc(found, p.Config.Aliases.Renames.Answers)
	for _, question := range p.questions {
		p.archive.Warn(question.Warning())
	}
}

func (p *planner) successionsAmong(siblings []*career, models []string) []model.Rename {
	const mostPairs, mostOffered = 250_000, 3
	ended, began := endedAndBegan(siblings)
	if len(ended)*len(began) > mostPairs {
		return nil
	}
	closing := map[*career]levels{}
	nearest := map[*career]string{}
	var names []string
	for _, c := range began {
		names = append(names, c.name.Own())
	}
	spare := newSpareNames(names)
	for _, old := range ended {
		closing[old], nearest[old] = p.levelsAt(old, old.last), spare.nearest(old.name.Own())
	}
	var found []model.Rename
	for _, next := range began {
		opening := p.levelsAt(next, next.first)
		distances := map[*career]float64{}
		offered := slices.DeleteFunc(slices.Clone(ended), func(old *career) bool {
			if !maySucceed(old, next) || len(p.Models) > 0 && !p.concerns(models, old, next) {
				return true
			}
			if nearest[old] != next.name.Own() {
				distances[old] = distance(closing[old], opening)
			}
			return distances[old] > math.Ln2
		})
		slices.SortStableFunc(offered, func(a, b *career) int { return cmp.Compare(distances[a], distances[b]) })
		for _, old := range offered[:min(len(offered), mostOffered)] {
			found = append(found, model.Rename{Old: old.name, New: next.name})
		}
	}
	return found
}

// endedAndBegan picks the names that ended before another began, and those that could have taken over from one.
func endedAndBegan(siblings []*career) (ended, began []*career) {
	var newest *model.Build
	for _, c := range siblings {
		if c.first.build != nil && (newest == nil || model.InTime(c.first.build, newest) > 0) {
			newest = c.first.build
		}
	}
	for _, c := range siblings {
		if c.last.build == nil && !c.byHarness || c.last.build != nil && model.InTime(c.last.build, newest) < 0 {
			ended = append(ended, c)
		}
	}
	for _, c := range siblings {
		if c.first.build != nil && slices.ContainsFunc(ended, func(old *career) bool { return maySucceed(old, c) }) {
			began = append(began, c)
		}
	}
	return ended, began
}

// maySucceed reports whether one name began after another ended, or has runs where that has only baselines.
// Two names that the files both have are two tests.
func maySucceed(old, next *career) bool {
	switch {
	case len(old.cases) > 0 && len(next.cases) > 0 || old.byHarness != next.byHarness:
		return false
	case old.last.build == nil:
		return true
	case old.byHarness && len(old.cases)+len(next.cases) == 0:
		return false
	}
	return model.InTime(old.last.build, next.first.build) < 0
}

// concerns reports whether any of some careers is of one of the models.
func (p *planner) concerns(models []string, careers ...*career) bool {
	return slices.ContainsFunc(careers, func(c *career) bool {
		modelID := c.name.Test
		if len(c.cases) > 0 {
			modelID = c.cases[0].ModelID
		}
		return slices.Contains(models, p.Config.ModelName(modelID))
	})
}

// distance is how far apart two sets of levels usually are, as a logarithm.
// It is infinite unless they share at least half of the smaller one's measures.
func distance(a, b levels) float64 {
	var apart []float64
	for measure, own := range a {
		if other := b[measure]; other != nil {
			apart = append(apart, math.Abs(stats.Mean(own)-stats.Mean(other)))
		}
	}
	if len(apart) == 0 || 2*len(apart) < min(len(a), len(b)) {
		return math.Inf(1)
	}
	return stats.Median(apart)
}
