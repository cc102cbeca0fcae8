package match

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/names"
)

// spelling is one name in the results.
type spelling struct {
	kind nameKind
	text string
}

func (s spelling) folded() spelling { return spelling{s.kind, names.Fold(s.text)} }

// spellingUse is where one spelling of a series' name occurs.
type spellingUse struct {
	file   string
	builds map[*model.Build]bool
}

// spelledSeries is the runs that would be together, if it were not for the spellings of one name.
type spelledSeries struct {
	name          spelling
	model, config string
}

// spellingWarnings names the spellings that split a series. It must see the metrics before prepare respells them.
func (c *collection) spellingWarnings(cases []*baseline.Case) []model.Warning {
	rivals := c.rivalSpellings()
	if len(rivals) == 0 {
		return nil
	}
	inFiles := spellingsIn(cases)
	joined := map[string]bool{} // prepare gives these metrics their baseline's spelling
	for name := range inFiles {
		if name.kind == metricName {
			joined[foldName(name.text)] = true
		}
	}
	firstFiles := map[nearMiss]string{}
	for series, uses := range c.usesOf(rivals) {
		kind := series.name.kind
		texts := sortedKeys(uses)
		slices.SortStableFunc(texts, func(a, b string) int { return len(uses[b].builds) - len(uses[a].builds) })
		usual := texts[max(0, slices.IndexFunc(texts, func(text string) bool { return inFiles[spelling{kind, text}] }))]
		for _, text := range texts {
			isJoined := kind == metricName && joined[foldName(text)]
			if text != usual && !inFiles[spelling{kind, text}] && !isJoined && !uses[text].alwaysBeside(uses[usual]) {
				miss := nearMiss{kind, usual, text}
				firstFiles[miss] = min(cmp.Or(firstFiles[miss], uses[text].file), uses[text].file)
			}
		}
	}
	var warnings []model.Warning
	for miss, file := range firstFiles {
		const split = "the %s is spelled both %q and %q, which splits its runs; if they are the same, %s"
		message := fmt.Sprintf(split, miss.kind, miss.inBaselines, miss.inResults, miss.setting(c.Config))
		warnings = append(warnings, model.Warning{File: file, Message: message})
	}
	return warnings
}

// alwaysBeside is true of names that run side by side every night, as Match/a and Match/A may.
func (u *spellingUse) alwaysBeside(other *spellingUse) bool {
	for build := range u.builds {
		if build.Date == 0 || !other.builds[build] {
			return false
		}
	}
	return true
}

func spellingsIn(cases []*baseline.Case) map[spelling]bool {
	found := map[spelling]bool{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			found[spelling{modelName, c.Test}] = true
			found[spelling{configName, c.Key}] = true
			found[spelling{hardwareName, number.Bucket}] = true
			found[spelling{metricName, number.Metric}] = true
		}
	}
	return found
}

// subjectSpellings returns a subject's model, config and hardware, after any aliases.
func (c *collection) subjectSpellings(subject *results.Subject) []spelling {
	name := aliasedName(subject, c.Config.Aliases)
	name = newCaseName(name.model, name.config)
	hardware := subject.Hardware
	if hardware != "" {
		hardware = c.CanonicalHardware(hardware)
	}
	return []spelling{{modelName, name.model}, {configName, name.config}, {hardwareName, hardware}}
}

// rivalSpellings returns the names that another differs from only in case, width or trailing punctuation.
func (c *collection) rivalSpellings() map[spelling]bool {
	all := map[spelling]bool{}
	subjects := map[*results.Subject]bool{}
	lists := map[*string]int{} // runs share their lists of metrics
	for _, s := range c.sources {
		for _, result := range s.results {
			if !subjects[result.Subject] {
				subjects[result.Subject] = true
				for _, name := range c.subjectSpellings(result.Subject) {
					all[name] = true
				}
			}
			if len(result.Metrics) > 0 && lists[&result.Metrics[0]] < len(result.Metrics) {
				lists[&result.Metrics[0]] = len(result.Metrics)
				for _, metric := range result.Metrics {
					all[spelling{metricName, c.Config.Aliases.Metric.Of(metric)}] = true
				}
			}
		}
	}
	rivals := map[spelling]bool{}
	first := map[spelling]spelling{}
	for name := range all {
		if other, seen := first[name.folded()]; seen {
			rivals[name] = true
			rivals[other] = true
		}
		first[name.folded()] = name
	}
	return rivals
}

func (c *collection) usesOf(rivals map[spelling]bool) map[spelledSeries]map[string]*spellingUse {
	uses := map[spelledSeries]map[string]*spellingUse{}
	bySubject := map[*results.Subject][]spelling{}
	for _, s := range c.sources {
		for _, result := range s.results {
			if result.Build.Date != 0 && !c.inHistory(result) {
				continue
			}
			if bySubject[result.Subject] == nil {
				bySubject[result.Subject] = c.subjectSpellings(result.Subject)
			}
			own := slices.Clone(bySubject[result.Subject])
			for _, metric := range result.Metrics {
				own = append(own, spelling{metricName, c.Config.Aliases.Metric.Of(metric)})
			}
			for _, name := range own {
				if !rivals[name] {
					continue
				}
				series := spelledSeries{name.folded(), names.Fold(own[0].text), names.Fold(own[1].text)}
				if uses[series] == nil {
					uses[series] = map[string]*spellingUse{}
				}
				use := cmp.Or(uses[series][name.text], &spellingUse{result.File, map[*model.Build]bool{}})
				use.file = min(use.file, result.File)
				use.builds[result.Build] = true
				uses[series][name.text] = use
			}
		}
	}
	return uses
}
