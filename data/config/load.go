package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

const defaultReviews = ".plumbline"

// Load reads the named file or, given "", the nearest one at or above the working
// directory. Without any, it returns the defaults.
func Load(named string) (*Config, error) {
	location := cmp.Or(named, findUpward())
	if location == "" {
		return &Config{Reviews: defaultReviews}, nil
	}
	raw, err := textfile.Read(location)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration %s: %w; check --config", location, textfile.Cause(err))
	}
	return Parse(location, raw)
}

// findUpward returns a relative path, so that messages and commands stay short.
func findUpward() string {
	here, err := os.Getwd()
	if err != nil {
		return ""
	}
	for relative := ""; ; relative, here = filepath.Join(relative, ".."), filepath.Dir(here) {
		if _, err := os.Stat(filepath.Join(relative, FileName)); err == nil {
			return filepath.Join(relative, FileName)
		}
		if filepath.Dir(here) == here {
			return ""
		}
	}
}

// Limits on the file. Its brackets are counted because the TOML parser recurses on them.
const (
	maxSize  = 1 << 20
	maxDepth = 100
)

// Parse reads the content of the configuration file at location.
func Parse(location string, raw []byte) (*Config, error) {
	text, _ := textfile.Decode(raw)
	if len(text) > maxSize || bytes.Contains(text, bytes.Repeat([]byte("["), maxDepth)) {
		return nil, fmt.Errorf("%s: a configuration is limited to 1 MiB and %d levels; is this the right file?", location, maxDepth)
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return nil, fmt.Errorf("%s:%d: git conflict markers; resolve the conflict", location, line)
	}
	c := &Config{Path: location}
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explain(location, err)
	}
	if err := c.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", location, err)
	}
	c.resolvePaths()
	return c, nil
}

var goTypeNoise = regexp.MustCompile(`cannot (?:decode|store) (?:TOML |a )?([a-z ]+) in(?:to)? .*?(\S+)$`)

func explain(location string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		fault := &unknown.Errors[0]
		line, _ := fault.Position()
		key := fault.Key()
		return fmt.Errorf("%s:%d: unknown key %q; %s", location, line, strings.Join(key, "."), suggest(key))
	}
	fault, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", location, err)
	}
	line, column := fault.Position()
	cause := strings.TrimPrefix(fault.Error(), "toml: ")
	if parts := goTypeNoise.FindStringSubmatch(cause); parts != nil {
		kinds := map[string]string{"float64": "a number", "int": "a whole number", "bool": "true or false", "string": "text in quotes"}
		cause = fmt.Sprintf("this is a TOML %s; write %s", parts[1], cmp.Or(kinds[strings.TrimPrefix(parts[2], "*")], "it as docs/configuration.md shows"))
	} else if strings.Contains(cause, "U+00C2") || strings.Contains(cause, "U+00E2") {
		cause = "a no-break space or a curly quote, as word processors write; type it again"
	} else if strings.Contains(cause, "escape") {
		cause += "; write a Windows path with / or in single quotes"
	}
	return fmt.Errorf("%s:%d:%d: %s", location, line, column, cause)
}

// Keys lists every key of the file, with dots between its levels.
func Keys() []string { return keysOf(reflect.TypeFor[Config](), "") }

func keysOf(table reflect.Type, prefix string) []string {
	var keys []string
	for field := range table.Fields() {
		name, kind := field.Tag.Get("toml"), field.Type
		if name == "-" {
			continue
		}
		keys = append(keys, prefix+name)
		if kind.Kind() == reflect.Slice {
			kind = kind.Elem()
		}
		if kind.Kind() == reflect.Struct {
			keys = append(keys, keysOf(kind, prefix+name+".")...)
		}
	}
	return keys
}

// suggest names the nearest key, and its table if that is not the one it was written in.
func suggest(key []string) string {
	typed, table := key[len(key)-1], strings.Join(key[:len(key)-1], ".")
	var names []string
	tables := map[string][]string{}
	for _, known := range Keys() {
		cut := strings.LastIndexByte(known, '.')
		name, parent := known[cut+1:], known[:max(cut, 0)]
		if tables[name] = append(tables[name], parent); parent == table {
			names = slices.Insert(names, 0, name)
		} else {
			names = append(names, name)
		}
	}
	nearest := words.Nearest(typed, names)
	switch home := tables[nearest][0]; {
	case slices.Contains(tables[nearest], table) || home == "rule" && nearest != typed && table != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case home == "":
		return fmt.Sprintf("did you mean %q, above the first table?", nearest)
	default:
		return fmt.Sprintf("did you mean %q, in the %s table?", nearest, home)
	}
}

// Check refuses unknown values.
func (r Reading) Check() error {
	if !slices.Contains([]quantity.DateOrder{"", quantity.DayFirst, quantity.MonthFirst}, r.DateOrder) {
		return fmt.Errorf(`date_order is %q; it must be "dmy" or "mdy"`, r.DateOrder)
	}
	if !slices.Contains([]string{"", ".", ","}, r.Decimal) {
		return fmt.Errorf(`decimal is %q; it must be "." or ","`, r.Decimal)
	}
	return nil
}

func (c *Config) check() error {
	if err := cmp.Or(c.Rule.Check(), c.Read.Check()); err != nil {
		return err
	}
	for _, link := range []string{c.Links.Build, c.Links.Commit} {
		if link != "" && !model.IsWebLink(strings.NewReplacer("{build}", "1", "{commit}", "1").Replace(link)) {
			return fmt.Errorf("the link %q must start with https:// or http://", link)
		}
	}
	for i, m := range c.Metrics {
		if err := m.check(); err != nil {
			return fmt.Errorf("[[metric]] number %d: %w", i+1, err)
		}
	}
	for i, m := range c.Models {
		if m.Name == "" || c.Rank(m.Name) != i {
			return fmt.Errorf("[[model]] number %d needs a name of its own", i+1)
		}
		if err := cmp.Or(m.Rule.Check(), m.Match.check()); err != nil {
			return fmt.Errorf("model %s: %w", m.Name, err)
		}
	}
	return nil
}

func (m Metric) check() error {
	_, knownUnit := quantity.ReadUnit(m.Unit)
	switch {
	case len(m.Match) == 0:
		return errors.New(`it needs match, such as match = "wer*"`)
	case m.Better != "" && m.Better != model.Higher && m.Better != model.Lower:
		return fmt.Errorf(`better is %q; it must be "higher" or "lower"`, m.Better)
	case m.Unit != "" && !knownUnit:
		return fmt.Errorf(`unit is %q; it must be one of time, size or rate, such as "ms", "MiB" or "req/s"`, m.Unit)
	}
	return cmp.Or(m.Rule.Check(), m.Match.check())
}

func (s Strings) check() error {
	for _, pattern := range s {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("the pattern %q is malformed; close its [, or put \\ before it", pattern)
		}
	}
	return nil
}

func (c *Config) resolvePaths() {
	resolve := func(location string) string {
		location = filepath.FromSlash(strings.ReplaceAll(location, `\`, "/"))
		if location == "" || filepath.IsAbs(location) {
			return location
		}
		return filepath.Join(filepath.Dir(c.Path), location)
	}
	lists := []Strings{c.Baselines, c.Results}
	for _, m := range c.Models {
		lists = append(lists, m.Results)
	}
	for _, list := range lists {
		for i := range list {
			list[i] = resolve(list[i])
		}
	}
	c.Reviews, c.Report.Template = resolve(cmp.Or(c.Reviews, defaultReviews)), resolve(c.Report.Template)
}

// Placeholder marks where the report goes in a project's template.
const Placeholder = "{report}"

// Template returns the project's own text for the PR body, or "".
func (c *Config) Template() (string, error) {
	if c.Report.Template == "" {
		return "", nil
	}
	raw, err := textfile.Read(c.Report.Template)
	if err != nil {
		return "", fmt.Errorf("cannot read the template %s: %w; check [report] template in %s", c.Report.Template, textfile.Cause(err), c.Path)
	}
	text, _ := textfile.Decode(raw)
	if !bytes.Contains(text, []byte(Placeholder)) {
		return "", fmt.Errorf("the template %s has no %s; put that where the report should go", c.Report.Template, Placeholder)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n"), nil
}
