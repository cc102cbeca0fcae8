// Package mapped is the layout that patterns describe. A [[layout]] is one, and so is SGLang's.
package mapped

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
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
	// Closed means that no object may be made in the file, since its own reader needs more in one than metrics.
	Closed bool
}

// patterns yields each pattern of numbers, with its part.
func (l Layout) patterns() iter.Seq2[*Part, *pattern.Pattern] {
	return func(yield func(*Part, *pattern.Pattern) bool) {
		for i := range l.Parts {
			for _, p := range l.Parts[i].NumberPatterns {
				if !yield(&l.Parts[i], p) {
					return
				}
			}
		}
	}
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
func (l Layout) Cases(parsed baseline.File) ([]*baseline.Case, error) {
	numbers, texts, err := l.values(&parsed.Root)
	if err == nil {
		numbers, err = distinct(numbers, &parsed.Root)
	}
	if err != nil {
		return nil, err
	}
	f := newFile(l, parsed)
	for _, number := range numbers {
		if err := f.add(number); err != nil {
			return nil, err
		}
	}
	for _, text := range texts {
		_, hasHeader := text.pattern.Headers()
		isTitle := parsed.Root.Tabular && !hasHeader && len(numbers) > 0 && text.Node.Start < numbers[0].Node.Start
		if !isTitle || text.Node.IsError() {
			f.roomOf(text.id).NoteText(text.id.Metric, text.Node, text.pattern.EndsOnKey())
		}
	}
	if !parsed.Restores {
		return baseline.WithoutNotes(f.cases), nil
	}
	f.addBlocks()
	return f.cases, nil
}

// values returns the numbers that the patterns lead to, in the order of the file, and the texts that they lead to.
func (l Layout) values(root *baseline.Node) (numbers, texts []found, err error) {
	for part, p := range l.patterns() {
		matches, err := findValues(p, root, isScalar)
		if err != nil && len(matches) > 0 { // Read and IdlePatterns report a pattern that finds nothing
			return nil, nil, err
		}
		numbers = slices.Grow(numbers, len(matches))
		for _, one := range matches {
			number := found{one, part.Name(part.Captures, one.Captures).Identity(), part, p}
			if part.Ignored(number.id) {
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
	idle := map[*pattern.Pattern]model.Warning{}
	used := map[*pattern.Pattern]bool{}
	for _, document := range slices.Backward(documents) {
		layout, _ := document.Layout.(Layout)
		for _, p := range layout.patterns() {
			if used[p] {
				continue
			}
			if _, err := findValues(p, document.Root(), meansNumber); err != nil {
				idle[p] = model.Warning{File: document.Name, Message: err.Error() + "; correct the [[layout]]"}
			} else {
				used[p] = true
				delete(idle, p)
			}
		}
	}
	byMessage := func(a, b model.Warning) int { return cmp.Compare(a.Message, b.Message) }
	return slices.SortedFunc(maps.Values(idle), byMessage)
}
