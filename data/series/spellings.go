package series

import (
	"cmp"
	"fmt"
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
		slices.SortStableFunc(texts, func(x, y string) int { return uses[y].count() - uses[x].count() })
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

// spellingUse holds lists of the results that use one spelling.
type spellingUse [][]*results.Result

func (u spellingUse) count() int { return len(slices.Concat(u...)) }

func (u spellingUse) firstFile() string {
	return slices.MinFunc(slices.Concat(u...), func(x, y *results.Result) int { return cmp.Compare(x.File, y.File) }).File
}

// alwaysBeside is true of names that run side by side in every build, as Match/a and Match/A may.
func (u spellingUse) alwaysBeside(other spellingUse) bool {
	shared := map[*model.Build]bool{}
	for _, result := range slices.Concat(other...) {
		shared[result.Build] = result.Build.Date != 0
	}
	return !slices.ContainsFunc(slices.Concat(u...), func(result *results.Result) bool { return !shared[result.Build] })
}

// spellingUses returns the uses of the names, after any aliases, that have several spellings.
func (a *Archive) spellingUses() map[spelledAlike]map[string]spellingUse {
	type shape struct {
		subject *results.Subject
		metrics *string // results with the same metrics share one list
	}
	byShape := map[shape][]*results.Result{}
	for _, result := range a.allResults() {
		if len(result.Metrics) > 0 && (result.Build.Date == 0 || a.InHistory(result)) {
			key := shape{result.Subject, &result.Metrics[0]}
			byShape[key] = append(byShape[key], result)
		}
	}
	spellingsOf := func(key shape) []Spelling {
		name := AliasedName(key.subject, a.Config.Aliases).Normal()
		own := []Spelling{
			{ModelName, name.Model}, {ConfigName, name.Config}, {HardwareName, a.CanonicalHardware(key.subject.Hardware)},
		}
		for _, metric := range byShape[key][0].Metrics {
			own = append(own, Spelling{MetricName, a.Config.Aliases.Metric.Of(metric)})
		}
		return own
	}
	plainOf := map[Spelling]Spelling{}
	rivals := map[Spelling]int{} // by plain spelling
	for key := range byShape {
		for _, name := range spellingsOf(key) {
			if _, seen := plainOf[name]; !seen {
				plainOf[name] = Spelling{name.Kind, plain(name.Text)}
				rivals[plainOf[name]]++
			}
		}
	}
	uses := map[spelledAlike]map[string]spellingUse{}
	if len(rivals) == len(plainOf) {
		return nil
	}
	for key, found := range byShape {
		own := spellingsOf(key)
		for _, name := range own {
			if rivals[plainOf[name]] == 1 {
				continue
			}
			alike := spelledAlike{plainOf[name], Name{plainOf[own[0]].Text, plainOf[own[1]].Text}}
			if uses[alike] == nil {
				uses[alike] = map[string]spellingUse{}
			}
			uses[alike][name.Text] = append(uses[alike][name.Text], found)
		}
	}
	return uses
}
