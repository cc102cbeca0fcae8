// Package mapped is the layout that patterns describe. A [[layout]] is one, and so are the plain and SGLang layouts.
package mapped

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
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
	_, err = findNumbers(l.Parts[0].NumberPatterns[0], &file.Root)
	if err == nil {
		err = errors.New("its [[layout]] finds nothing but text, and metrics that it ignores")
	}
	return nil, fmt.Errorf("%w; correct the [[layout]], or make its files leave this one out", err)
}

// found is one number of a file.
type found struct {
	pattern.Match[*baseline.Node]
	id      pattern.Identity
	part    *Part
	pattern *pattern.Pattern
}

func (f found) place() string { return "/" + strings.Join(f.Path, "/") }

// Cases is Read for a layout that has recognised its file. To find nothing is no error.
func (l Layout) Cases(file baseline.File) ([]*baseline.Case, error) {
	numbers, err := l.numbers(&file.Root)
	if err != nil {
		return nil, err
	}
	if l.NewCase == nil {
		if numbers, err = distinct(numbers, &file.Root); err != nil {
			return nil, err
		}
	}
	all := caseSet{newCase: l.NewCase, byName: map[caseName]*placedCase{}}
	if file.CanEditMembers && l.NewCase == nil {
		l.addBlocks(&all, &file.Root, numbers)
	}
	for _, number := range numbers {
		if err := all.add(number); err != nil {
			return nil, err
		}
	}
	return all.list, nil
}

// numbers returns what the patterns lead to, in the order of the file.
func (l Layout) numbers(root *baseline.Node) ([]found, error) {
	var numbers []found
	for i := range l.Parts {
		part := &l.Parts[i]
		for _, p := range part.NumberPatterns {
			matches, err := findNumbers(p, root)
			if err != nil && len(matches) > 0 { // Read and IdlePatterns report a pattern that finds nothing
				return nil, err
			}
			numbers = slices.Grow(numbers, len(matches))
			for _, match := range matches {
				named := part.Name(part.Captures, match.Captures)
				number := found{Match: match, id: named.Identity(), part: part, pattern: p}
				if l.NewCase != nil {
					number.id.Model = named.Text(pattern.Model)
					number.id.Config = named.Text(pattern.Config)
				} else if part.Ignored(number.id) {
					continue
				}
				if match.Node.Kind != baseline.String || p.EndsOnKey() || model.NamesMetric(number.id.Metric) {
					numbers = append(numbers, number)
				}
			}
		}
	}
	slices.SortStableFunc(numbers, func(a, b found) int { return a.Node.Start - b.Node.Start })
	return numbers, nil
}

// findNumbers gives an error alone if the pattern finds nothing, and beside its matches if they cannot be trusted.
func findNumbers(p *pattern.Pattern, root *baseline.Node) ([]pattern.Match[*baseline.Node], error) {
	if names, needed := p.Headers(); needed && root.Tabular {
		return findInTable(p, root, names)
	}
	return pattern.Find(p, baseline.Tree{}, root, meansNumber)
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
				_, err := findNumbers(p, document.Root())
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
