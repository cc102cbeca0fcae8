package pattern

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model/words"
)

// Step is one level on the way to a number: an object's member, or the element of a list that has some labels.
type Step struct {
	// Key is the member's. For an element it spells the labels, as [name=chat].
	Key       string
	IsElement bool
	Labels    []Label
}

// Label is a field that tells a list's element from the others.
type Label struct {
	Path []string
	Text string
}

// Route is the inverse of Find: it returns the steps to an identity's number, in a file whose path gave some captures.
// It is false unless a number written there would be read back as that identity. For a segment that does not say what
// its key is, such as * or [], it takes the key that is in a neighbour's path, if one is given.
func (m *Mapping) Route(p *Pattern, ofFile []Capture, id Identity, neighbour []string) ([]Step, bool) {
	names := p.names()
	for _, c := range ofFile {
		names = append(names, c.Name)
	}
	f := filler{texts: capturesOf(id, names), fits: true}
	steps := make([]Step, len(p.segments))
	for i, s := range p.segments {
		switch isOpen := s.elements && len(s.fields) == 0 || slices.Contains(s.key.holes, ""); {
		case isOpen && neighbour != nil:
			steps[i].Key = neighbour[i]
			if !s.elements {
				f.read(s.key, neighbour[i])
			}
		case s.elements:
			steps[i] = f.element(s.fields)
		default:
			steps[i].Key = f.fill(s.key)
		}
		steps[i].IsElement = s.elements
	}
	return steps, f.fits && m.Name(ofFile, f.captures).Identity().Folded() == id.Folded()
}

// Labels returns, for each segment, the fields by which it picks a list's elements. They have no Text.
func (p *Pattern) Labels() [][]Label {
	labels := make([][]Label, len(p.segments))
	for i, s := range p.segments {
		for _, f := range s.fields {
			labels[i] = append(labels[i], Label{Path: f.path})
		}
	}
	return labels
}

// capturesOf takes an identity apart. The config "chat size=32" gives size its own text, if that is among the names.
func capturesOf(id Identity, names []string) map[string]string {
	texts := map[string]string{Model: id.Model, Hardware: id.Hardware, Metric: id.Metric}
	for word := range strings.SplitSeq(id.Config, " ") {
		if name, text, _ := strings.Cut(word, "="); text != "" && !isIdentity(name) && slices.Contains(names, name) {
			texts[name] = text
		} else {
			texts[Config] = words.Join(" ", texts[Config], word)
		}
	}
	return texts
}

// filler fills a pattern's templates, and notes what a reader would capture from them.
type filler struct {
	texts    map[string]string
	captures []Capture
	fits     bool // every hole so far had a text
}

func (f *filler) element(fields []field) Step {
	f.fits = f.fits && len(fields) > 0
	var labels []Label
	var spelled []string
	for _, field := range fields {
		text := f.fill(field.value)
		labels = append(labels, Label{Path: field.path, Text: text})
		spelled = append(spelled, strings.Join(field.path, "/")+"="+text)
	}
	return Step{Key: "[" + strings.Join(spelled, ",") + "]", Labels: labels}
}

// fill puts a * in each hole that has no text.
func (f *filler) fill(t template) string {
	text := t.fill(func(name string) string {
		f.fits = f.fits && f.texts[name] != ""
		return cmp.Or(f.texts[name], "*")
	})
	f.read(t, text)
	return text
}

func (f *filler) read(t template, text string) {
	captures, fits := t.match(text, f.captures)
	f.captures, f.fits = captures, f.fits && fits
}
