package series

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Spelling is one name, as it is written.
type Spelling struct {
	Kind Kind
	Text string
}

// plain is equal for names that differ only in case, width or trailing punctuation.
func plain(name string) string {
	isTrailing := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,;:!_-/。、", r) }
	return strings.ToLower(strings.TrimRightFunc(words.Narrow(name), isTrailing))
}

// spelledAlike is the runs that would be together, if it were not for the spellings of one name.
type spelledAlike struct {
	name Spelling
	of   Name
}

// SpellingWarnings names the spellings that split a series. It takes those that are expected to be right.
func (a *Archive) SpellingWarnings(expected map[Spelling]bool) []model.Warning {
	joined := map[Spelling]bool{} // a Pool gives these metrics the spelling that is expected
	for name := range expected {
		if name.Kind == MetricName {
			joined[Spelling{MetricName, quantity.Fold(name.Text)}] = true
		}
	}
	firstFiles := map[string]string{} // by message
	for alike, uses := range a.spellingUses() {
		kind := alike.name.Kind
		isExpected := func(text string) bool { return expected[Spelling{kind, text}] }
		texts := sortedKeys(uses)
		if len(texts) == 1 {
			continue
		}
		slices.SortStableFunc(texts, func(x, y string) int { return len(uses[y]) - len(uses[x]) })
		usual := texts[max(0, slices.IndexFunc(texts, isExpected))]
		for _, text := range texts {
			isJoined := joined[Spelling{kind, quantity.Fold(text)}]
			if text == usual || isExpected(text) || isJoined || uses[text].alwaysBeside(uses[usual]) {
				continue
			}
			const split = "the %s is spelled both %q and %q, which splits its runs; if they are the same, %s"
			message := fmt.Sprintf(split, kind, usual, text, kind.AliasSetting(text, usual, a.Config))
			file := uses[text].firstFile()
			firstFiles[message] = min(cmp.Or(firstFiles[message], file), file)
		}
	}
	var warnings []model.Warning
	for message, file := range firstFiles {
		warnings = append(warnings, model.Warning{File: file, Message: message})
	}
	return warnings
}

// spellingUse is the results that use one spelling.
type spellingUse []*results.Result

func (u spellingUse) firstFile() string {
	return slices.MinFunc(u, func(x, y *results.Result) int { return cmp.Compare(x.File, y.File) }).File
}

// alwaysBeside is true of names that run side by side in every build, as Match/a and Match/A may.
func (u spellingUse) alwaysBeside(other spellingUse) bool {
	shared := map[*model.Build]bool{}
	for _, result := range other {
		shared[result.Build] = result.Build.Date != 0
	}
	return !slices.ContainsFunc(u, func(result *results.Result) bool { return !shared[result.Build] })
}

// spellingsOf returns a subject's model, config and hardware, after any aliases.
func (a *Archive) spellingsOf(subject *results.Subject) []Spelling {
	name := AliasedName(subject, a.Config.Aliases).Normal()
	hardware := a.CanonicalHardware(subject.Hardware)
	return []Spelling{{ModelName, name.Model}, {ConfigName, name.Config}, {HardwareName, hardware}}
}

// spellingUses returns the results that use each spelling which has a rival.
func (a *Archive) spellingUses() map[spelledAlike]map[string]spellingUse {
	ofSubjects := map[*results.Subject][]Spelling{}
	ofMetrics := map[*string][]Spelling{} // results with the same metrics share one list
	all := model.Without(a.allResults(), func(r *results.Result) bool { return len(r.Metrics) == 0 })
	for _, result := range all {
		if ofSubjects[result.Subject] == nil {
			ofSubjects[result.Subject] = a.spellingsOf(result.Subject)
		}
		if list := &result.Metrics[0]; ofMetrics[list] == nil {
			for _, metric := range result.Metrics {
				ofMetrics[list] = append(ofMetrics[list], Spelling{MetricName, a.Config.Aliases.Metric.Of(metric)})
			}
		}
	}
	rivals := rivalsAmong(slices.AppendSeq(slices.Collect(maps.Values(ofSubjects)), maps.Values(ofMetrics)))
	if len(rivals) == 0 {
		return nil
	}
	uses := map[spelledAlike]map[string]spellingUse{}
	for _, result := range all {
		own := slices.Concat(ofSubjects[result.Subject], ofMetrics[&result.Metrics[0]])
		for _, name := range own {
			if !rivals[name] || result.Build.Date != 0 && !a.InHistory(result) {
				continue
			}
			alike := spelledAlike{Spelling{name.Kind, plain(name.Text)}, Name{plain(own[0].Text), plain(own[1].Text)}}
			if uses[alike] == nil {
				uses[alike] = map[string]spellingUse{}
			}
			uses[alike][name.Text] = append(uses[alike][name.Text], result)
		}
	}
	return uses
}

// rivalsAmong returns the names that have the plain spelling of another.
func rivalsAmong(lists [][]Spelling) map[Spelling]bool {
	rivals := map[Spelling]bool{}
	byPlain := map[Spelling]Spelling{}
	for name := range setOf(slices.Concat(lists...)) {
		key := Spelling{name.Kind, plain(name.Text)}
		if other, isTaken := byPlain[key]; isTaken {
			rivals[name], rivals[other] = true, true
		}
		byPlain[key] = name
	}
	return rivals
}
