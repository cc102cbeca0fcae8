package match

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/names"
	"plumbline/model/words"
)

// nameKind is what a name is the name of, as the configuration spells it.
type nameKind string

const (
	modelName    nameKind = "model"
	configName   nameKind = "config"
	metricName   nameKind = "metric"
	hardwareName nameKind = "hardware"
)

// nearMiss is a name in the baselines that no result has, and the nearest in the results that no baseline has.
type nearMiss struct {
	kind                   nameKind
	inBaselines, inResults string
}

// advice ends with a line that can be pasted into the configuration.
func (n nearMiss) advice(c *config.Config) string {
	if n.inResults == "" {
		const unnamed = "no result has the hardware %q, and some name none; if they ran on it, " +
			"add under [hardware] in plumbline.toml: default = %s"
		return fmt.Sprintf(unnamed, n.inBaselines, jsontree.Quote(n.inBaselines))
	}
	const nearest = "no result has the %s %q; the nearest is %q; if they are the same%s, %s"
	return fmt.Sprintf(nearest, n.kind, n.inBaselines, n.inResults, n.unitProviso(c), n.setting(c))
}

// unitProviso is for metrics of which only one has a unit, so that nothing can be converted.
func (n nearMiss) unitProviso(c *config.Config) string {
	wanted, wantedKnown := c.Unit(n.inBaselines)
	found, foundKnown := c.Unit(n.inResults)
	if n.kind != metricName || wantedKnown == foundKnown {
		return ""
	}
	return " and both in " + cmp.Or(wanted.Name, found.Name)
}

func (n nearMiss) setting(c *config.Config) string {
	pair := jsontree.Quote(n.inResults) + " = " + jsontree.Quote(n.inBaselines)
	switch {
	case n.kind != hardwareName:
		return fmt.Sprintf("add under [aliases] in plumbline.toml: %s.%s", n.kind, pair)
	case len(c.Hardware.Aliases) > 0:
		return "add to the aliases under [hardware] in plumbline.toml: " + pair
	}
	return "add under [hardware] in plumbline.toml: aliases." + pair
}

// pairing is a baseline's place in a list and a result's in another, and how far apart their names are.
type pairing struct {
	wanted, found int
	distance      names.Distance
}

// nearestPairs gives each baseline at most one result, and each result at most one baseline, the nearest first.
func nearestPairs(pairs []pairing) []pairing {
	slices.SortStableFunc(pairs, func(a, b pairing) int { return cmp.Compare(a.distance, b.distance) })
	wanted, found := map[int]bool{}, map[int]bool{}
	var chosen []pairing
	for _, pair := range pairs {
		if !wanted[pair.wanted] && !found[pair.found] {
			wanted[pair.wanted] = true
			found[pair.found] = true
			chosen = append(chosen, pair)
		}
	}
	return chosen
}

// nearestNames pairs the names that only the baselines have with those that only the results have.
func nearestNames(kind nameKind, inBaselines, inResults []string, fits func(nearMiss) bool) map[string]nearMiss {
	var pairs []pairing
	for i, wanted := range inBaselines {
		name := names.New(wanted)
		for j, found := range inResults {
			if distance := name.To(names.New(found)); distance < names.Unnamed && fits(nearMiss{kind, wanted, found}) {
				pairs = append(pairs, pairing{i, j, distance})
			}
		}
	}
	misses := map[string]nearMiss{}
	for _, pair := range nearestPairs(pairs) {
		misses[inBaselines[pair.wanted]] = nearMiss{kind, inBaselines[pair.wanted], inResults[pair.found]}
	}
	return misses
}

// comparedCase is a case's name, ready for comparison.
type comparedCase struct {
	model, config names.Name
	cold          bool
}

func compared(name caseName) comparedCase {
	return comparedCase{names.New(name.model), names.New(name.config), strings.HasSuffix(name.config, "cold")}
}

// findNearCases pairs the cases that no run has reached with the runs that have reached no number.
func (p *planner) findNearCases() map[*baseline.Case][]nearMiss {
	var lacking []*baseline.Case
	modelsInFiles, modelsWithRuns := map[string]bool{}, map[string]bool{}
	for _, c := range p.cases {
		_, hasMatcher := c.Document.Layout.(baseline.MatchingLayout)
		switch {
		case hasMatcher || len(c.Numbers) == 0:
			continue
		case len(p.runs[c].byHardware) == 0:
			lacking = append(lacking, c)
		default:
			modelsWithRuns[c.Test] = true
		}
		modelsInFiles[c.Test] = true
	}
	if len(lacking) == 0 {
		return nil
	}
	spare := p.namesWithoutBaseline()
	p.spareCases = spare
	var pairs []pairing
	for i, c := range lacking {
		wanted := compared(caseName{c.Test, c.Key})
		for j, found := range spare {
			isOtherModel := modelsWithRuns[c.Test] || modelsInFiles[found.model.Text]
			if isOtherModel && c.Test != found.model.Text || wanted.cold != found.cold {
				continue
			}
			byModel, byConfig := wanted.model.To(found.model), wanted.config.To(found.config)
			if max(byModel, byConfig) < names.Far && min(byModel, byConfig) < names.Unnamed {
				pairs = append(pairs, pairing{i, j, byModel + byConfig})
			}
		}
	}
	misses := map[*baseline.Case][]nearMiss{}
	for _, pair := range nearestPairs(pairs) {
		c, found := lacking[pair.wanted], spare[pair.found]
		if c.Test != found.model.Text {
			misses[c] = append(misses[c], nearMiss{modelName, c.Test, found.model.Text})
		}
		if newCaseName("", c.Key) != newCaseName("", found.config.Text) {
			misses[c] = append(misses[c], nearMiss{configName, c.Key, found.config.Text})
		}
	}
	return misses
}

// namesWithoutBaseline lists the names of the runs that reach no number, in order.
func (p *planner) namesWithoutBaseline() []comparedCase {
	spare := map[caseName]bool{}
	for subject, placed := range p.placed {
		if placed.Case == nil || len(placed.Case.Numbers) == 0 {
			spare[caseName{p.Config.Aliases.Model.Of(subject.Model), subject.Key()}] = true
		}
	}
	inOrder := slices.SortedFunc(maps.Keys(spare), func(a, b caseName) int {
		return cmp.Or(strings.Compare(a.model, b.model), strings.Compare(a.config, b.config))
	})
	all := make([]comparedCase, len(inOrder))
	for i, name := range inOrder {
		all[i] = compared(name)
	}
	return all
}

// nameNearest tells each row without any run of the nearest name that has some. The used hardware feeds a bucket.
func (b *caseBuilder) nameNearest(runs hardwareRuns, used map[string]bool) {
	byHardware := b.nearHardware(runs, used)
	byMetric := map[string]map[string]nearMiss{} // by bucket
	for _, row := range b.rows {
		if row.Addable || row.Status != model.NoData || len(row.Series().Values) > 0 {
			continue
		}
		label := b.hardwareFor(row.Bucket, runs)
		if byMetric[row.Bucket] == nil {
			byMetric[row.Bucket] = b.nearMetrics(row.Bucket, runs[label])
		}
		own := []nearMiss{byHardware[label], byMetric[row.Bucket][row.Metric]}
		var advice []string
		for _, miss := range slices.Concat(b.nearCases[b.baselineCase], own) {
			if miss.kind != "" {
				advice = append(advice, miss.advice(b.Config))
				b.notes = append(b.notes, model.Warning{File: row.File, Message: miss.advice(b.Config)})
			}
		}
		row.Nearest = words.Join("; and ", advice...)
		if row.Nearest == "" {
			row.Nearest = b.otherNames(row, runs, label)
		}
	}
}

func (b *caseBuilder) nearHardware(runs hardwareRuns, used map[string]bool) map[string]nearMiss {
	lacking := slices.DeleteFunc(sortedKeys(used), func(label string) bool { return label == "" || runs[label] != nil })
	spare := slices.DeleteFunc(runs.labels(), func(label string) bool { return used[label] })
	misses := nearestNames(hardwareName, lacking, spare, func(nearMiss) bool { return true })
	for _, label := range lacking {
		if _, hasNearer := misses[label]; !hasNearer && slices.Contains(spare, "") {
			misses[label] = nearMiss{kind: hardwareName, inBaselines: label}
		}
	}
	return misses
}

// unpairedMetrics returns the metrics of a bucket that no run has, and those of the runs that no baseline has.
// It offers none from a harness whose own gate needs the exact name, which an alias would hide.
func (b *caseBuilder) unpairedMetrics(bucket string, steps [][]*results.Result) (lacking, spare []string) {
	measured := map[string]bool{}
	for _, result := range slices.Concat(steps...) {
		for _, metric := range result.Metrics {
			if !result.Subject.ExactMetrics {
				measured[metric] = true
			}
		}
	}
	for _, number := range b.baselineCase.Numbers {
		if number.Bucket == bucket && !measured[number.Metric] {
			lacking = append(lacking, number.Metric)
		}
	}
	for _, metric := range b.baselineCase.Metrics() {
		delete(measured, metric)
	}
	return lacking, sortedKeys(measured)
}

func (b *caseBuilder) nearMetrics(bucket string, steps [][]*results.Result) map[string]nearMiss {
	lacking, spare := b.unpairedMetrics(bucket, steps)
	return nearestNames(metricName, lacking, spare, func(miss nearMiss) bool {
		_, err := b.Config.Rescale(1, miss.inResults, miss.inBaselines)
		return err == nil
	})
}
