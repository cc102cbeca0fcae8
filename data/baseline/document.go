// Package baseline reads baseline files, finds their numbers by identity, and edits them in place.
// How a file is written is left to a Syntax, and what its paths mean to a Layout; it knows none of either.
package baseline

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"plumbline/data/textfile"
	"plumbline/model"
)

// Document is one baseline file.
type Document struct {
	Name   string // relative to the baselines folder, with slashes
	Path   string // where it was read from
	Real   string // that path in its Source, with every symlink followed
	Raw    []byte
	Layout Layout
	Traits Traits // its layout's
	Cases  []*Case
	// Moved means that it is not among the baselines, and was read only to follow a number that moved.
	Moved bool

	harness Harness
	formats Formats
	syntax  Syntax
	text    []byte
	root    Node
	samples []*Number
	numbers map[model.Address]*Number // Hardware is the bucket, as written
	cases   map[model.Name][]*Case
}

// read fills the document from its bytes.
func (d *Document) read() (err error) {
	if d.text, err = textfile.Decode(d.Raw); err != nil {
		return &nodeError{offset: max(0, bytes.IndexRune(d.text, utf8.RuneError)), cause: err.Error()}
	}
	d.root, err = d.syntax.Parse(d.text)
	if err != nil {
		return err
	}
	d.root.link(d.text)
	file := File{Name: d.Name, Root: d.root, Referrers: d.formats.referrers, Restores: d.syntax.Style().Restores}
	d.Layout, d.Cases, err = d.formats.readCases(file)
	if err != nil {
		return err
	}
	d.Traits = d.Layout.Traits()
	d.numbers = make(map[model.Address]*Number, len(d.Cases))
	d.cases = make(map[model.Name][]*Case, len(d.Cases))
	sampled := map[string]bool{}
	for _, c := range d.Cases {
		c.Document = d
		d.cases[c.Name()] = append(d.cases[c.Name()], c)
		for _, number := range c.Numbers {
			address := number.key()
			if d.numbers[address] != nil {
				return number.node.Errorf("%s is given twice for the same load; remove one", number.Metric)
			}
			d.numbers[address] = number
			if !sampled[number.Metric] {
				sampled[number.Metric] = true
				d.samples = append(d.samples, number)
			}
		}
	}
	return nil
}

// Renamed returns the same file under another name.
func (d *Document) Renamed(name string) (*Document, error) {
	renamed, err := d.formats.Parse(name, d.Path, d.Raw)
	if err == nil {
		renamed.Real = d.Real
	}
	return renamed, err
}

// Version returns the same file with other content, such as a commit's.
func (d *Document) Version(raw []byte) (*Document, error) {
	return d.formats.Parse(d.Name, d.Path, raw)
}

// Unmistakable reports whether the file's layout is one that no other kind of file fits by chance.
func (d *Document) Unmistakable() bool { return d.Traits.Marker != "" }

// HasMetric reports whether some number's name passes a test.
func (d *Document) HasMetric(isMetric func(name string) bool) bool {
	return slices.ContainsFunc(d.samples, func(n *Number) bool { return isMetric(n.Metric) })
}

// Extensible reports whether the file can take a case for any model and config.
func (d *Document) Extensible() bool { return d.Traits.Extensible }

// NewCase returns the case that the file would have for a model's config; nil if it has no place for one.
func (d *Document) NewCase(modelID, config string) *Case {
	var c *Case
	if d.Extensible() {
		c = NewNamedCase(modelID, config)
	} else if len(d.Cases) > 0 && d.Cases[0].Room != nil {
		c = d.Cases[0].Room.NewCase(modelID, config)
	}
	if c != nil {
		c.Document = d
	}
	return c
}

// Find returns the number that a baseline names today, wherever it has moved; nil if the file lacks it.
func (d *Document) Find(ref *model.BaselineRef) *Number {
	address := ref.Address
	address.File = d.Name
	for _, bucket := range bucketsFor(ref) {
		address.Hardware = bucket
		if cases := d.cases[ref.Name()]; len(cases) > 0 {
			address.Hardware = cases[0].bucketKey(bucket)
		}
		if number := d.numbers[address]; number != nil {
			return number
		}
	}
	return nil
}

// bucketKey is equal for labels that name one bucket of the case.
func (c *Case) bucketKey(bucket string) string {
	if c.Room == nil {
		return bucket
	}
	return strings.ToLower(bucket)
}

// bucketsFor lists where a baseline may be: where it was, or moved into or out of the default hardware's bucket.
func bucketsFor(ref *model.BaselineRef) []string {
	buckets := []string{ref.Bucket, cmp.Or(ref.Hardware, ref.Bucket)}
	if ref.OnDefault {
		buckets = append(buckets, "")
	}
	return buckets
}

// CaseOf returns the case that a baseline belongs to, or nil. It may be one that the file has yet to take.
func (d *Document) CaseOf(ref *model.BaselineRef) *Case {
	firstLoad, _, _ := strings.Cut(ref.Load, ",")
	gatesNoLoad := strings.HasPrefix(firstLoad, "[")
	for _, c := range d.cases[ref.Name()] {
		if gatesNoLoad || slices.ContainsFunc(c.Loads, func(load Load) bool { return load.Key == firstLoad }) {
			return c
		}
	}
	if ref.Load == "" && (d.Extensible() || ref.NewLevels > 0 || ref.Ungated && ref.Declared) {
		return d.NewCase(ref.Test, ref.Case)
	}
	return nil
}

// HasCase reports whether the file names a case, even if its last number has been removed.
func (d *Document) HasCase(test, key string) bool {
	if len(d.cases[model.Name{Test: test, Case: key}]) > 0 {
		return true
	}
	return d.Extensible() && d.root.At(test, key).Kind == Object
}

// CasesOf returns every document's cases.
func CasesOf(documents []*Document) []*Case {
	var cases []*Case
	for _, document := range documents {
		cases = append(cases, document.Cases...)
	}
	return cases
}

// Samples returns the first number of each metric in the file.
func (d *Document) Samples() []*Number { return d.samples }
