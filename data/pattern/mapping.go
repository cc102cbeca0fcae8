package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// The captures that name a number. Any other joins its config.
const (
	Model    = "model"
	Config   = "config"
	Hardware = "hardware"
	Metric   = "metric"
)

// defaultName stands in for a model or a config that nothing names.
const defaultName = "default"

// Spec is a [[layout]] or a [[source]], as written.
type Spec struct {
	Files, Numbers []string
	Set, Fields    map[string]string
	// Ignores picks the metrics that are passed over. It may be nil.
	Ignores func(metric string) bool
	Unit    string
	Better  model.Direction
	Unset   model.Number // the value that stands for none
}

// Mapping is a Spec whose patterns have been read.
type Mapping struct {
	Spec
	FilePatterns   []Files
	NumberPatterns []*Pattern
	FieldPatterns  []Field // by name

	set []setting // by name
}

// Field is a capture whose text is a value elsewhere in the file.
type Field struct {
	Name string
	*Pattern
}

type setting struct {
	name  string
	value template
}

// Compile reads the patterns. Its error gives the cause and the remedy.
func (s Spec) Compile() (*Mapping, error) {
	m := &Mapping{Spec: s}
	if len(s.Numbers) == 0 {
		return nil, errors.New(`it needs numbers, such as numbers = ["{config}/{metric}"]`)
	}
	for _, text := range s.Files {
		files, err := ParseFiles(text)
		if err != nil {
			return nil, err
		}
		m.FilePatterns = append(m.FilePatterns, files)
	}
	for _, text := range s.Numbers {
		numbers, err := Parse(text)
		if err != nil {
			return nil, err
		}
		m.NumberPatterns = append(m.NumberPatterns, numbers)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Fields)) {
		place, err := Parse(s.Fields[name])
		if err != nil {
			return nil, fmt.Errorf("fields.%s: %w", name, err)
		}
		m.FieldPatterns = append(m.FieldPatterns, Field{name, place})
	}
	for _, name := range slices.Sorted(maps.Keys(s.Set)) {
		value, err := parseTemplate(strings.ReplaceAll(s.Set[name], "*", `\*`))
		if err != nil {
			return nil, fmt.Errorf("set.%s: %w", name, malformed(s.Set[name], err))
		}
		m.set = append(m.set, setting{name, value})
	}
	return m, m.checkNames()
}

// MustCompile is Compile for a built-in layout.
func (s Spec) MustCompile() *Mapping {
	m, err := s.Compile()
	if err != nil {
		panic(err)
	}
	return m
}

// checkNames makes sure that every number gets a metric, and that set uses only what is captured.
func (m *Mapping) checkNames() error {
	common := slices.Collect(maps.Keys(m.Fields))
	for _, files := range m.FilePatterns {
		common = append(common, files.names()...)
	}
	all := slices.Clone(common)
	for _, numbers := range m.NumberPatterns {
		all = append(all, numbers.names()...)
		if m.Set[Metric] == "" && !slices.Contains(slices.Concat(common, numbers.names()), Metric) {
			const noMetric = `the pattern %q names no metric; put {metric} in it, or add set = { metric = "…" }`
			return fmt.Errorf(noMetric, numbers)
		}
	}
	for _, s := range m.set {
		for _, name := range s.value.holes {
			if !slices.Contains(all, name) {
				const unknown = "set.%s uses {%s}, which no pattern captures; capture it, or leave it out"
				return fmt.Errorf(unknown, s.name, name)
			}
		}
	}
	return nil
}

// Identity is what a number is a number of.
type Identity struct{ Model, Config, Hardware, Metric string }

// Folded is equal for identities that differ only in the case of their hardware.
func (id Identity) Folded() Identity {
	id.Hardware = strings.ToLower(id.Hardware)
	return id
}

func (id Identity) String() string {
	return words.Join(" ", id.Model, id.Config, id.Hardware, id.Metric)
}

// Ignored reports whether a number is passed over.
func (m *Mapping) Ignored(id Identity) bool {
	return id.Metric == "" || m.Ignores != nil && m.Ignores(id.Metric)
}

// Named is a number's captures, with what set adds.
type Named []Capture

// Name adds the values of set to some captures. A capture that set uses does not also join the config: with set = {
// model = "m-{size}" }, the config gets no size=32.
func (m *Mapping) Name(captures ...[]Capture) Named {
	captured := Named(slices.Concat(captures...))
	named := slices.Clone(captured)
	for _, s := range m.set {
		if captured.Text(s.name) != "" && !slices.Contains(s.value.holes, s.name) {
			continue
		}
		named = slices.DeleteFunc(named, func(c Capture) bool {
			return c.Name == s.name || !isIdentity(c.Name) && slices.Contains(s.value.holes, c.Name)
		})
		named = append(named, Capture{s.name, s.value.fill(captured.Text)})
	}
	return named
}

func isIdentity(name string) bool {
	return name == Model || name == Config || name == Hardware || name == Metric
}

// Text returns one capture. The parts of one that is there several times are joined.
func (n Named) Text(name string) string {
	separator := " "
	if name == Metric {
		separator = "_"
	}
	text := ""
	for _, c := range n {
		if c.Name == name {
			text = words.Join(separator, text, c.Text)
		}
	}
	return text
}

// Identity joins every other capture to the config, as size=32, but for those that are set apart.
func (n Named) Identity(apart ...string) Identity {
	config := n.Text(Config)
	for _, c := range n {
		if c.Text != "" && !isIdentity(c.Name) && !slices.Contains(apart, c.Name) {
			config = words.Join(" ", config, c.Name+"="+c.Text)
		}
	}
	return Identity{
		Model:    cmp.Or(n.Text(Model), defaultName),
		Config:   cmp.Or(config, defaultName),
		Hardware: n.Text(Hardware),
		Metric:   n.Text(Metric),
	}
}

// Twice is the error for two numbers with one identity.
func Twice(id Identity, first, second string) error {
	const remedy = "capture what tells them apart, or ignore the metric"
	return fmt.Errorf("%s and %s are both %s; %s", first, second, id, remedy)
}
