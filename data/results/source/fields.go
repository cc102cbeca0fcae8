package source

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/pattern"
	"plumbline/data/results/outcome"
)

// field is the values of one of a source's fields. One whose pattern has a * or a [] has a value for each
// element, which holds for the numbers of the same element.
type field struct {
	pattern.Field
	texts map[string]string // by the path of that element
}

func (f field) elementOf(path []string) string {
	return strings.Join(path[:min(len(path), f.Branching())], "\x00")
}

func (f field) textFor(path []string) (text string, found bool) {
	text, found = f.texts[f.elementOf(path)]
	return text, found
}

// isOptional is true of build, commit, branch, url and failed. A run that lacks one still has its series and its day.
func isOptional(name string) bool { return name != date && slices.Contains(ofTheRun, name) }

func isScalar(value jsontree.Value) bool {
	return value.Kind() != jsontree.Object && value.Kind() != jsontree.Array
}

func (r *reader) findFields(p part) ([]field, error) {
	var fields []field
	for _, declared := range p.FieldPatterns {
		wanted := func(value jsontree.Value) bool { return isScalar(value) || declared.Name == failed }
		matches, err := pattern.Find(declared.Pattern, pattern.JSON{}, r.root, wanted)
		if err != nil && !isOptional(declared.Name) {
			return nil, fmt.Errorf("it has no %s: %w; correct the [[source]]'s fields", declared.Name, err)
		}
		if err != nil {
			r.file.Warn(fmt.Sprintf("it has no %s: %v", declared.Name, err))
		}
		f := field{Field: declared, texts: map[string]string{}}
		for _, match := range matches {
			text := match.Node.Text()
			if !isScalar(match.Node) {
				text = outcome.Listed(match.Node)
			}
			f.texts[f.elementOf(match.Path)] = text
		}
		fields = append(fields, f)
	}
	return fields, nil
}

// checkFields refuses a field that the file has, but in no element that holds a number. Otherwise a wrong pattern for
// failed would let failed runs count.
func checkFields(fields []field, numbers []pattern.Match[jsontree.Value]) error {
	for _, f := range fields {
		holdsFor := func(number pattern.Match[jsontree.Value]) bool {
			_, found := f.textFor(number.Path)
			return found
		}
		if len(f.texts) > 0 && isOptional(f.Name) && !slices.ContainsFunc(numbers, holdsFor) {
			const idle = "its %s at %s applies to no number; a field with * or [] must share that part with the numbers"
			return fmt.Errorf(idle, f.Name, f.Pattern)
		}
	}
	return nil
}
