// Package mapped is the layout that patterns describe. A [[layout]] is one, and so are the plain and SGLang layouts.
package mapped

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/meaning"
	"plumbline/data/pattern"
	"plumbline/model"
)

// Part is one mapping, with what the file's path gave it.
type Part struct {
	*pattern.Mapping
	Captures []pattern.Capture
	// Required means that the file's own reader needs each of these numbers, so that none may be removed.
	Required bool
}

// Layout reads a file through one or more mappings.
type Layout struct {
	Parts []Part
	// NewCase is set by a layout that has a place for every case, and whose keys are its names, as they are.
	NewCase func(modelID, config string) *baseline.Case
	// Closed means that no object may be made in the file, since its own reader needs more in one than metrics.
	Closed bool
}

// Traits implements baseline.Layout.
func (Layout) Traits() baseline.Traits {
	return baseline.Traits{Name: "[[layout]]", Shape: "what its [[layout]] says"}
}

// Read implements baseline.Layout. A file in which no pattern finds a number is an error.
func (l Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	cases, err := l.Cases(file)
	hasNumbers := func(c *baseline.Case) bool { return len(c.Numbers) > 0 }
	if err != nil || slices.ContainsFunc(cases, hasNumbers) {
		return cases, err
	}
	_, err = findValues(l.Parts[0].NumberPatterns[0], &file.Root, meansNumber)
	if err == nil {
		err = errors.New("its [[layout]] finds nothing but text, and metrics that it ignores")
	}
	return nil, fmt.Errorf("%w; correct the [[layout]], or make its files leave this one out", err)
}

type match = pattern.Match[*baseline.Node]

// found is one value of a file.
type found struct {
	pattern.Match[*baseline.Node]
	id      pattern.Identity
	part    *Part
	pattern *pattern.Pattern
}

func (f found) place() string { return "/" + strings.Join(f.Path, "/") }

// Cases is Read for a layout that has recognised its file. To find nothing is no error.
func (l Layout) Cases(file baseline.File) ([]*baseline.Case, error) {
	numbers, texts, err := l.values(&file.Root)
	if err != nil {
		return nil, err
	}
	if l.NewCase == nil {
		if numbers, err = distinct(numbers, &file.Root); err != nil {
			return nil, err
		}
	}
	all := caseSet{newCase: l.NewCase, byName: map[pattern.Identity]*placedCase{}}
	all.patternOf = map[string]*pattern.Pattern{}
	if file.CanEditMembers && !l.Closed {
		all.parts, all.root = l.Parts, &file.Root
	}
	if file.CanEditMembers && l.NewCase == nil {
		l.addBlocks(&all, &file.Root, numbers)
	}
	for _, number := range numbers {
		if err := all.add(number); err != nil {
			return nil, err
		}
	}
	for _, text := range lostAmong(texts, numbers, &file.Root) {
		all.caseOf(text.id).NoteLost(text.id.Metric, *text.Node)
	}
	return all.list, nil
}

// lostAmong returns the texts that stand where a number should, such as "tbd" under a metric that has numbers
// elsewhere. The rest are notes, or a table's titles and header above its first number.
func lostAmong(texts, numbers []found, root *baseline.Node) []found {
	if len(texts) == 0 || len(numbers) == 0 {
		return nil
	}
	hasNumbers := map[string]bool{}
	for _, number := range numbers {
		hasNumbers[number.id.Metric] = true
	}
	return slices.DeleteFunc(texts, func(text found) bool {
		_, hasHeader := text.pattern.Headers()
		isHeader := root.Tabular && !hasHeader && text.Node.Start < numbers[0].Node.Start
		if isHeader {
			return !baseline.StandsForNumber("", *text.Node)
		}
		isLost := text.pattern.EndsOnKey() || hasNumbers[text.id.Metric]
		return !isLost && !baseline.StandsForNumber(text.id.Metric, *text.Node)
	})
}

// values returns the numbers that the patterns lead to, in the order of the file, and the texts that they lead to.
func (l Layout) values(root *baseline.Node) (numbers, texts []found, err error) {
	for i := range l.Parts {
		part := &l.Parts[i]
		for _, p := range part.NumberPatterns {
			matches, err := findValues(p, root, isScalar)
			if err != nil && len(matches) > 0 { // Read and IdlePatterns report a pattern that finds nothing
				return nil, nil, err
			}
			numbers = slices.Grow(numbers, len(matches))
			for _, one := range matches {
				named := part.Name(part.Captures, one.Captures)
				number := found{Match: one, id: named.Identity(), part: part, pattern: p}
				if l.NewCase != nil {
					number.id.Model = named.Text(pattern.Model)
					number.id.Config = named.Text(pattern.Config)
				} else if part.Ignored(number.id) {
					continue
				}
				mayBeQuoted := p.EndsOnKey() || meaning.IsMetric(number.id.Metric)
				if meansNumber(one.Node) && (one.Node.Kind != baseline.String || mayBeQuoted) {
					numbers = append(numbers, number)
				} else {
					texts = append(texts, number)
				}
			}
		}
	}
	slices.SortStableFunc(numbers, func(a, b found) int { return a.Node.Start - b.Node.Start })
	return numbers, texts, nil
}

// findValues gives an error alone if the pattern finds nothing, and beside its matches if they cannot be trusted.
func findValues(p *pattern.Pattern, root *baseline.Node, wanted func(*baseline.Node) bool) ([]match, error) {
	if names, needed := p.Headers(); needed && root.Tabular {
		return findInTable(p, root, names, wanted)
	}
	return pattern.Find(p, baseline.Tree{}, root, wanted)
}

func isScalar(node *baseline.Node) bool {
	return node.Kind != baseline.List && node.Kind != baseline.Object
}

var startsWithDigit = regexp.MustCompile(`^[\s\pZ+-]*\pN`)

// meansNumber is also true of text such as "1 200" or "12 ms", which must not be passed over in silence.
func meansNumber(node *baseline.Node) bool {
	return node.MayBeNumber() || node.Kind == baseline.String && startsWithDigit.MatchString(node.Text)
}

// IdlePatterns warns of each pattern of a [[layout]] that finds nothing in any of its files.
func IdlePatterns(documents []*baseline.Document) []model.Warning {
	var idle []*pattern.Pattern
	warnings := map[*pattern.Pattern]model.Warning{}
	used := map[*pattern.Pattern]bool{}
	for _, document := range documents {
		layout, _ := document.Layout.(Layout)
		for _, part := range layout.Parts {
			for _, p := range part.NumberPatterns {
				if used[p] {
					continue
				}
				_, err := findValues(p, document.Root(), meansNumber)
				used[p] = err == nil
				if err != nil && !slices.Contains(idle, p) {
					idle = append(idle, p)
					warnings[p] = model.Warning{File: document.Name, Message: err.Error() + "; correct the [[layout]]"}
				}
			}
		}
	}
	var all []model.Warning
	for _, p := range idle {
		if !used[p] {
			all = append(all, warnings[p])
		}
	}
	return all
}
