package match

import (
	"cmp"
	"math"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// span is when a test or a case ran under one name.
type span struct {
	name model.Name
	// first and last are its results in its oldest and its newest build; none if it never ran.
	first, last []*results.Result
	// cases are those that the files have under the name. One that only awaits its first baseline is left out.
	cases []*baseline.Case
	// byHarness means that its runs reach only the cases that a harness's own files describe.
	byHarness bool
}

// spans has an entry for each test, and for each case.
func (p *planner) spans() map[model.Name]*span {
	all := map[model.Name]*span{}
	spansOf := func(name model.Name) (own []*span) {
		for _, part := range slices.Compact([]model.Name{{Test: name.Test}, name}) {
			if all[part] == nil {
				all[part] = &span{name: part}
			}
			own = append(own, all[part])
		}
		return own
	}
	for _, c := range p.cases {
		if len(c.Numbers) > 0 || c.Setup != nil {
			for _, own := range spansOf(c.Name()) {
				own.cases = append(own.cases, c)
				own.byHarness = c.Setup != nil
			}
		}
	}
	bySubject := map[*results.Subject][]*span{}
	for subject, placed := range p.placed {
		if placed.Name.Test != "" {
			bySubject[subject] = spansOf(placed.Name)
		}
	}
	for _, s := range p.archive.Sources {
		for _, result := range s.Results {
			for _, own := range bySubject[result.Subject] {
				if result.Failure == "" {
					own.first = atEnd(own.first, result, -1)
					own.last = atEnd(own.last, result, +1)
					own.byHarness = own.byHarness || len(own.cases) == 0 && result.Subject.Identity != nil
				}
			}
		}
	}
	return all
}

// atEnd keeps the results of the build that lies furthest towards one end of time: -1 or +1.
func atEnd(kept []*results.Result, result *results.Result, end int) []*results.Result {
	switch {
	case len(kept) == 0 || kept[0].Build == result.Build:
		return append(kept, result)
	case end*model.InTime(result.Build, kept[0].Build) > 0:
		return append(kept[:0], result)
	}
	return kept
}

// endedBefore reports whether a name stopped running before another began, or has only baselines.
func (s *span) endedBefore(next *span) bool {
	if s.last == nil {
		return !s.byHarness
	}
	return model.InTime(s.last[0].Build, next.first[0].Build) < 0
}

// mayPrecede reports whether a name may be an earlier one of another. Two that the files both have are two tests.
func (s *span) mayPrecede(next *span) bool {
	onlyOneInFiles := (len(s.cases) > 0) != (len(next.cases) > 0)
	neitherInFiles := len(s.cases)+len(next.cases) == 0
	return s.byHarness == next.byHarness && (onlyOneInFiles || neitherInFiles && !s.byHarness) && s.endedBefore(next)
}

// askOfRenames finds the pairs of names that may be one test's, and that nobody has answered.
// For each new name, the likeliest old one comes first.
func (p *planner) askOfRenames(models []string) {
	siblings := map[string][]*span{} // the cases of each test, and under "" the tests
	for name, s := range p.spans() {
		p.names = append(p.names, name)
		parent := name.Test
		if name.Case == "" {
			parent = ""
		}
		siblings[parent] = append(siblings[parent], s)
	}
	for _, parent := range sortedKeys(siblings) {
		p.questions = append(p.questions, p.renamesAmong(siblings[parent], models)...)
	}
	p.questions = slices.DeleteFunc(p.questions, p.Config.Aliases.Renames.Answers)
	for _, question := range p.questions {
		p.archive.Warn(question.Warning())
	}
}

func (p *planner) renamesAmong(siblings []*span, models []string) []model.Rename {
	const mostPairs, mostOffered = 250_000, 3
	began := model.Without(siblings, func(s *span) bool { return s.first == nil })
	if len(began) == 0 {
		return nil
	}
	newest := slices.MaxFunc(began, func(a, b *span) int { return model.InTime(a.first[0].Build, b.first[0].Build) })
	ended := slices.DeleteFunc(siblings, func(s *span) bool { return !s.endedBefore(newest) })
	began = slices.DeleteFunc(began, func(next *span) bool {
		return !slices.ContainsFunc(ended, func(old *span) bool { return old.mayPrecede(next) })
	})
	if len(ended)*len(began) > mostPairs {
		return nil
	}
	byName := func(a, b *span) int { return cmp.Compare(a.name.Own(), b.name.Own()) }
	slices.SortFunc(ended, byName)
	slices.SortFunc(began, byName)
	spare := newSpareNames(words.Each(began, func(next *span) string { return next.name.Own() }))
	closing := map[*span]levels{}
	nearest := map[*span]string{} // the new name that is spelled most like an old one
	for _, old := range ended {
		closing[old] = p.levelsOf(old, old.last)
		nearest[old] = spare.nearest(old.name.Own())
	}
	var found []model.Rename
	for _, next := range began {
		opening, distances := p.levelsOf(next, next.first), map[*span]float64{}
		for _, old := range ended {
			if nearest[old] != next.name.Own() {
				distances[old] = distance(closing[old], opening)
			}
		}
		offered := model.Without(ended, func(old *span) bool {
			isWanted := len(p.Models) == 0 || p.isAmong(old, models) || p.isAmong(next, models)
			return !isWanted || !old.mayPrecede(next) || distances[old] > math.Ln2
		})
		slices.SortStableFunc(offered, func(a, b *span) int { return cmp.Compare(distances[a], distances[b]) })
		for _, old := range offered[:min(len(offered), mostOffered)] {
			found = append(found, model.Rename{Old: old.name, New: next.name})
		}
	}
	return found
}

func (p *planner) isAmong(s *span, models []string) bool {
	modelID := s.name.Test
	if len(s.cases) > 0 {
		modelID = s.cases[0].ModelID
	}
	return slices.Contains(models, p.Config.ModelName(modelID))
}

// levels holds the logarithms of some values, by what they measure.
type levels map[measure][]float64

// measure is a metric, and what else must be the same under both names: a test's config, or the model that it serves.
type measure struct{ of, metric string }

// levelsOf returns what a name measured in one of its builds; its baselines, if it never ran.
func (p *planner) levelsOf(s *span, build []*results.Result) levels {
	found := levels{}
	add := func(of, metric string, value float64) {
		if s.name.Case != "" && !s.byHarness {
			of = ""
		}
		if key := (measure{of, quantity.Fold(metric)}); value > 0 && value < model.LargestValue {
			found[key] = append(found[key], math.Log(value))
		}
	}
	for _, result := range build {
		of := p.placed[result.Subject].Name.Case
		if s.byHarness {
			of = result.Subject.Model
		}
		run := result.Whole()
		for i, metric := range run.Metrics {
			add(of, metric, run.Values[i])
		}
	}
	for _, c := range s.cases {
		for _, number := range c.Numbers {
			if build == nil {
				add(c.Key, number.Metric, number.Value.Value)
			}
		}
	}
	return found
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
