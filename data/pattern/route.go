package pattern

import (
	"slices"
	"strings"

	"plumbline/model/words"
)

// Step is one level on the way to a number: an object's member, or the element of a list that has some labels.
type Step struct {
	// Key is the member's. For an element it spells the labels, as [name=chat].
	Key    string
	Labels []Label
}

// Label is a field that tells a list's element from the others.
type Label struct {
	Path []string
	Text string
}

// Route is the inverse of Find: it returns the steps to the object that would hold an identity's metrics, in a file
// whose path gave some captures. It is false unless a number written there would be read back as that identity.
func (m *Mapping) Route(p *Pattern, ofFile []Capture, id Identity) ([]Step, bool) {
	parent := p.Parent()
	if parent == nil {
		return nil, false
	}
	f := filler{texts: capturesOf(id, slices.Concat(parent.names(), namesOf(ofFile))), fits: true}
	var steps []Step
	for _, s := range parent.segments {
		steps = append(steps, f.step(s))
	}
	id.Metric = ""
	readBack := m.Name(ofFile, f.captures).Identity()
	readBack.Metric = ""
	return steps, f.fits && readBack.Folded() == id.Folded()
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

func namesOf(captures []Capture) []string {
	names := make([]string, len(captures))
	for i, c := range captures {
		names[i] = c.Name
	}
	return names
}

// capturesOf takes an identity apart. The config "chat size=32" gives size its own text, if that is among the names.
func capturesOf(id Identity, names []string) map[string]string {
	texts := map[string]string{Model: id.Model, Hardware: id.Hardware}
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

func (f *filler) step(s segment) Step {
	if !s.elements {
		return Step{Key: f.fill(s.key)}
	}
	f.fits = f.fits && len(s.fields) > 0
	var labels []Label
	var spelled []string
	for _, field := range s.fields {
		text := f.fill(field.value)
		labels = append(labels, Label{Path: field.path, Text: text})
		spelled = append(spelled, strings.Join(field.path, "/")+"="+text)
	}
	return Step{Key: "[" + strings.Join(spelled, ",") + "]", Labels: labels}
}

func (f *filler) fill(t template) string {
	text := t.fill(func(name string) string {
		f.fits = f.fits && f.texts[name] != ""
		return f.texts[name]
	})
	captures, fits := t.match(text, f.captures)
	f.captures, f.fits = captures, f.fits && fits
	return text
}
