package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Formats is the syntaxes and layouts that baseline files may have.
type Formats struct {
	// Syntaxes are chosen by a file's extension. The first also reads a named file with an unknown extension.
	Syntaxes []Syntax
	// Layouts are tried in order.
	Layouts []Layout
	// LayoutSyntaxes are read only through a [[layout]].
	LayoutSyntaxes []Syntax
	// HarnessOf tells a harness's results, many of which have the plain shape by chance. It may be nil.
	HarnessOf func(raw []byte) Harness

	declaredLayout bool   // Layouts is the one of a declared file
	referrers      []Node // set for a file that others refer to, so that it is read the same way after an edit
}

// ErrNotBaseline marks a well-formed file of some other kind.
var ErrNotBaseline = errors.New("it is not a baseline file")

// Parse reads a baseline file that is known as name, and was found at location.
func (f Formats) Parse(name, location string, raw []byte) (*Document, error) {
	d := &Document{Name: name, Path: location, Raw: raw, formats: f, syntax: f.syntaxOf(location)}
	if d.syntax == nil {
		d.syntax = f.Syntaxes[0]
	}
	err := d.read()
	if err == nil && !d.Unmistakable() || errors.Is(err, ErrNotBaseline) {
		err = cmp.Or(d.checkHarness(err == nil), err)
	}
	if _, isFault := errors.AsType[*textfile.Fault](err); isFault && f.needsLayout(location) {
		const noLayout = "%s: a file of this kind needs a [[layout]] in your plumbline.toml; see docs/layouts.md"
		return nil, fmt.Errorf(noLayout, location)
	}
	if atNode, ok := errors.AsType[*nodeError](err); ok {
		err = textfile.FaultAt(d.text, atNode.offset, atNode.cause)
	}
	if fault, ok := errors.AsType[*textfile.Fault](err); ok {
		const unreadable = "%s:%d:%d: cannot read this baseline file at %w; mend the file and try again"
		return nil, fmt.Errorf(unreadable, location, fault.Line, fault.Column, fault)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	return d, nil
}

// syntaxOf returns the syntax that has the name's extension, or nil.
func (f Formats) syntaxOf(name string) Syntax {
	extension := strings.ToLower(path.Ext(name))
	for _, syntax := range f.Syntaxes {
		if slices.Contains(syntax.Extensions(), extension) {
			return syntax
		}
	}
	return nil
}

// readCases reads a file with the first layout that it fits.
func (f Formats) readCases(file File) (Layout, []*Case, error) {
	var shapes []string
	for _, layout := range f.Layouts {
		if cases, err := layout.Read(file); !errors.Is(err, ErrNotBaseline) {
			return layout, cases, err
		}
		shapes = append(shapes, layout.Traits().Shape)
	}
	return nil, nil, fmt.Errorf("%w: expected %s", ErrNotBaseline, strings.Join(shapes, ", or "))
}

// HardwareAlias returns the hardware that some layout knows a label as another name for, or "".
func (f Formats) HardwareAlias(label string) string {
	for _, layout := range f.Layouts {
		if hardware := layout.Traits().HardwareAliases[strings.ToUpper(label)]; hardware != "" {
			return hardware
		}
	}
	return ""
}

// MayHold reports whether a slash-separated path below a baselines folder could be a baseline file.
func (f Formats) MayHold(name string) bool {
	isResult := slices.ContainsFunc(f.Layouts, func(layout Layout) bool {
		isResultName := layout.Traits().IsResultName
		return isResultName != nil && isResultName(path.Base(name))
	})
	return f.syntaxOf(name) != nil && !isResult && !slices.ContainsFunc(strings.Split(name, "/"), paths.Ignored)
}

// looksLikeBaseline reports whether a file that nobody named is surely a baseline file. Much JSON has a number
// three levels down, so a layout without a marker needs a name that can only be a metric's.
// The document is nil if the file could not be parsed.
func (f Formats) looksLikeBaseline(document *Document, raw []byte) bool {
	if document != nil {
		return document.Unmistakable() || document.HasMetric(meaning.IsMetric)
	}
	return slices.ContainsFunc(f.Layouts, func(layout Layout) bool {
		marker := layout.Traits().Marker
		return marker != "" && bytes.Contains(raw, []byte(marker))
	})
}

// Harness is the program whose results a file holds. The zero Harness is none.
type Harness struct {
	Name string
	// MayBeBaseline means that a baseline file could have the very same content.
	MayBeBaseline bool
}

// checkHarness refuses a harness's results, unless a layout fits them and they may as well be baselines.
func (d *Document) checkHarness(fitsLayout bool) error {
	if d.formats.HarnessOf == nil {
		return nil
	}
	d.harness = d.formats.HarnessOf(d.Raw)
	if d.harness.Name == "" || d.harness.MayBeBaseline && fitsLayout {
		return nil
	}
	const remedy = "give it with --results, or read it through a [[layout]]"
	return fmt.Errorf("%w: it holds results (%s); %s", ErrNotBaseline, d.harness.Name, remedy)
}

// LikeResults warns of each document that may as well hold a harness's results.
func LikeResults(documents []*Document) []model.Warning {
	const doubt = "it looks like results (%s), but is read as {model: {config: {metric: number}}}; " +
		"give it with --results, or read it through a [[layout]]"
	var warnings []model.Warning
	for _, d := range documents {
		if d.harness.Name != "" {
			warnings = append(warnings, model.Warning{File: d.Name, Message: fmt.Sprintf(doubt, d.harness.Name)})
		}
	}
	return warnings
}
