// Package baseline reads baseline files, finds their numbers by identity, and edits them in place.
package baseline

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
	"plumbline/data/vllm"
	"plumbline/model"
)

// Document is one baseline file.
type Document struct {
	Name  string // relative to the baselines folder, with slashes
	Path  string // where it was read from
	Raw   []byte
	Plain bool
	Cases []*Case

	text     []byte
	encoding textfile.Encoding
	root     jsontree.Value
	numbers  map[model.Address]*Number // Hardware is the bucket, as written
}

// Case is one benchmark entry, or one config of a plain file.
type Case struct {
	File, Test string
	Key        string // its identity within the test
	ModelID    string
	Entry      *vllm.Entry // nil in a plain file
	Steps      []Step
	Numbers    []*Number

	block  []string // the path of its baseline block, which may not exist
	detail string   // what tells it from a twin with the same identity
}

// Step is one point of a case's sweep. A plain case has one, with no name.
type Step struct{ Key, Label string }

// Number is one number, or null, in a baseline block.
type Number struct {
	Case           *Case
	Bucket, Metric string
	Element        string
	Steps          []int // those of Case.Steps that it gates
	Value          model.Number

	value      jsontree.Value
	holder     jsontree.Value // its list or object, if Element is set
	nextMetric string
}

// ErrNotBaseline marks valid JSON of some other kind.
var ErrNotBaseline = errors.New("it is not a baseline file: expected an array of tests with benchmark_params, or {model: {config: {metric: number}}}")

// Parse reads a baseline file of either shape.
func Parse(name, path string, raw []byte) (*Document, error) {
	d := &Document{Name: name, Path: path, Raw: raw, numbers: map[model.Address]*Number{}}
	d.text, d.encoding = textfile.Decode(raw)
	var err error
	if d.root, err = jsontree.Parse(d.text); err == nil {
		if d.Plain = d.root.Kind() == jsontree.Object; d.Plain {
			err = d.readPlain()
		} else {
			err = d.readTests()
		}
	}
	if err == nil {
		err = d.index()
	}
	if fault, ok := errors.AsType[*jsontree.Error](err); ok {
		return nil, fmt.Errorf("%s:%d:%d: cannot read this baseline file at %w; mend the file and try again", path, fault.Line, fault.Column, fault)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

func (d *Document) index() error {
	for _, c := range d.Cases {
		for _, number := range c.Numbers {
			address := number.address(number.Bucket)
			if d.numbers[address] != nil {
				return number.value.Errorf("%s is given twice for the same step; remove one", number.Metric)
			}
			d.numbers[address] = number
		}
	}
	return nil
}

func (n *Number) address(hardware string) model.Address {
	keys := make([]string, len(n.Steps))
	for i, step := range n.Steps {
		keys[i] = n.Case.Steps[step].Key
	}
	if slices.Sort(keys); len(keys) == 0 {
		keys = []string{"[" + n.Element + "]"}
	}
	return model.Address{File: n.Case.File, Test: n.Case.Test, Case: n.Case.Key, Step: strings.Join(keys, ","), Hardware: hardware, Metric: n.Metric}
}

// path leads from the document's root to the number.
func (n *Number) path() []string {
	path := n.Case.metricPath(n.Bucket, n.Metric)
	if n.Element != "" {
		path = append(path, n.Element)
	}
	return path
}

func (c *Case) metricPath(bucket, metric string) []string {
	if bucket == "" {
		return slices.Concat(c.block, []string{metric})
	}
	return slices.Concat(c.block, []string{bucket, metric})
}

// Buckets lists the hardware labels of the case's numbers; "" stands for those in no bucket.
func (c *Case) Buckets() []string {
	var buckets []string
	for _, number := range c.Numbers {
		if !slices.Contains(buckets, number.Bucket) {
			buckets = append(buckets, number.Bucket)
		}
	}
	return buckets
}

// Metrics lists the case's metrics, on any hardware, sorted.
func (c *Case) Metrics() []string {
	metrics := make([]string, len(c.Numbers))
	for i, number := range c.Numbers {
		metrics[i] = number.Metric
	}
	slices.Sort(metrics)
	return slices.Compact(metrics)
}

// readNumber reads a value in a baseline block. What is neither a number nor null is a note.
// A string counts as a number under a metric's name, and only there.
func readNumber(value jsontree.Value, metric string) (number model.Number, isNumber bool, err error) {
	switch kind := value.Kind(); {
	case kind == jsontree.Null:
		return number, true, nil
	case kind == jsontree.Number, kind == jsontree.String && model.DirectionOf(metric) != "" && looksNumeric(value.Text()):
		if v := value.Float(); math.IsNaN(v) || math.IsInf(v, 0) {
			return number, false, value.Errorf("%s is %s, which is not a finite number; write a plain number, or null", metric, value.Raw())
		}
		return model.Some(value.Float()), true, nil
	}
	return number, false, nil
}

func looksNumeric(text string) bool {
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "0123456789.,+-eE ") == ""
}

// linkMetrics tells each of one block's numbers which metric follows it.
func linkMetrics(numbers []*Number, block jsontree.Value) {
	next, previous := map[string]string{}, ""
	for key := range block.Members() {
		next[previous], previous = key.Text(), key.Text()
	}
	for _, number := range numbers {
		if number.nextMetric == "" {
			number.nextMetric = next[number.Metric]
		}
	}
}
