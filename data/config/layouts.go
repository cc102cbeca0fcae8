package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/pattern"
	"plumbline/model"
)

// Layout is one [[layout]] table: where some baseline files are, and what their paths mean.
type Layout struct {
	Files   Strings           `toml:"files"`
	Numbers Strings           `toml:"numbers"`
	Ignore  Strings           `toml:"ignore"`
	Set     map[string]string `toml:"set"`
	Unit    string            `toml:"unit"`
	Better  model.Direction   `toml:"better"`
	Unset   *float64          `toml:"unset"`
}

// Source is one [[source]] table: the same for results in JSON.
type Source struct {
	Layout
	Fields map[string]string `toml:"fields"`
}

func (s Source) compile() (*pattern.Mapping, error) {
	if len(s.Files) == 0 {
		return nil, errors.New(`it needs files, such as files = "perf/*.json"`)
	}
	meaning := Metric{Match: Strings{"*"}, Better: s.Better, Unit: s.Unit}
	if err := cmp.Or(meaning.check(), s.Ignore.check()); err != nil {
		return nil, err
	}
	spec := pattern.Spec{
		Files:   s.Files,
		Numbers: s.Numbers,
		Set:     s.Set,
		Fields:  s.Fields,
		Ignores: s.Ignore.Matches,
		Unit:    s.Unit,
		Better:  s.Better,
	}
	if s.Unset != nil {
		spec.Unset = model.Some(*s.Unset)
	}
	return spec.Compile()
}

// Home is the folder that the patterns of files are relative to.
func (c *Config) Home() string { return filepath.Dir(c.Path) }

// Roots returns the folders and files in which some mappings look.
func (c *Config) Roots(mappings []*pattern.Mapping) []string {
	var roots []string
	for _, mapping := range mappings {
		for _, files := range mapping.FilePatterns {
			roots = append(roots, files.RootFrom(c.Home()))
		}
	}
	return roots
}

// ResultPaths returns the common results: those of `results`, and where each [[source]] looks.
func (c *Config) ResultPaths() []string { return slices.Concat(c.Results, c.Roots(c.SourceMappings)) }

func (c *Config) compileMappings() error {
	for i, layout := range c.Layouts {
		mapping, err := Source{Layout: layout}.compile()
		if err != nil {
			return fmt.Errorf("[[layout]] number %d: %w", i+1, err)
		}
		c.LayoutMappings = append(c.LayoutMappings, mapping)
	}
	for i, source := range c.Sources {
		mapping, err := source.compile()
		if err != nil {
			return fmt.Errorf("[[source]] number %d: %w", i+1, err)
		}
		c.SourceMappings = append(c.SourceMappings, mapping)
	}
	return nil
}
