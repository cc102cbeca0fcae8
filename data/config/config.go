// Package config reads plumbline.toml, and lays the command line's flags over it.
package config

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"plumbline/data/meaning"
	"plumbline/data/pattern"
	"plumbline/model"
	"plumbline/model/quantity"
)

// FileName is what the configuration file is called.
const FileName = "plumbline.toml"

// Config is plumbline.toml, with its paths resolved. The zero Config is the defaults.
type Config struct {
	Path      string    `toml:"-"`
	Baselines Strings   `toml:"baselines"`
	Results   Strings   `toml:"results"`
	Reviews   string    `toml:"reviews"`
	Rule      Overrides `toml:"rule"`
	Hardware  Hardware  `toml:"hardware"`
	Aliases   Aliases   `toml:"aliases"`
	Gate      Gate      `toml:"gate"`
	Links     Links     `toml:"links"`
	Git       Git       `toml:"git"`
	Read      Reading   `toml:"read"`
	Report    Report    `toml:"report"`
	Metrics   []Metric  `toml:"metric"`
	Models    []Model   `toml:"model"`
	Layouts   []Layout  `toml:"layout"`
	Sources   []Source  `toml:"source"`
	Fetches   []Fetch   `toml:"fetch"`

	// These are Layouts and Sources, as Parse has compiled them.
	LayoutMappings []*pattern.Mapping `toml:"-"`
	SourceMappings []*pattern.Mapping `toml:"-"`
}

// Strings is a list that may be written as a single string.
type Strings []string

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Strings) UnmarshalText(text []byte) error {
	*s = Strings{string(text)}
	return nil
}

// Hardware is the [hardware] table.
type Hardware struct {
	Default string            `toml:"default"`
	Aliases map[string]string `toml:"aliases"`
}

// Alias returns the hardware that a label is another name for, in whatever case; "" if it is none's.
func (h Hardware) Alias(label string) string {
	if hardware, exact := h.Aliases[label]; exact || len(h.Aliases) == 0 {
		return hardware
	}
	for _, alias := range slices.Sorted(maps.Keys(h.Aliases)) {
		if strings.EqualFold(alias, label) {
			return h.Aliases[alias]
		}
	}
	return ""
}

// Gate is the [gate] table.
type Gate struct {
	// Enforced says whether anything fails on these baselines; nil if nobody has said.
	Enforced *bool `toml:"enforced"`
}

// Enforcement is what may be said of the gate.
func (g Gate) Enforcement() model.Enforcement {
	switch {
	case g.Enforced == nil:
		return model.EnforcementUnknown
	case *g.Enforced:
		return model.Enforced
	}
	return model.NotEnforced
}

// Links is the [links] table.
type Links struct {
	Build  string `toml:"build"`
	Commit string `toml:"commit"`
}

// Git is the [git] table.
type Git struct {
	// Branch is the one whose runs count, where runs name theirs.
	Branch string `toml:"branch"`
	// Repo is the repository whose commits were measured; "" for the project's own.
	Repo string `toml:"repo"`
	// Signoff adds a Signed-off-by trailer to the commits of sync and pr.
	Signoff bool `toml:"signoff"`
}

// Reading is the [read] table: it settles what the results leave open.
type Reading struct {
	DateOrder quantity.DateOrder `toml:"date_order" json:"date_order,omitempty"`
	Decimal   string             `toml:"decimal"    json:"decimal,omitempty"`
	// MaxFailedPct is the share of its requests that a run may lose and still count.
	MaxFailedPct *float64 `toml:"max_failed_pct" json:"max_failed_pct,omitempty"`
	// IgnoreColumns and SplitBy have no flag, so no review need remember them.
	IgnoreColumns Strings `toml:"ignore_columns" json:"-"`
	SplitBy       Strings `toml:"split_by" json:"-"`
}

// Mark is the decimal mark, if one is set.
func (r Reading) Mark() quantity.Mark {
	if r.Decimal == "" {
		return 0
	}
	return quantity.Mark(r.Decimal[0])
}

// MaxFailed is MaxFailedPct, which is 0 by default.
func (r Reading) MaxFailed() float64 { return *cmp.Or(r.MaxFailedPct, new(0.0)) }

// Report is the [report] table.
type Report struct {
	Template string `toml:"template"`
}

// Metric is one [[metric]] table. Where several match, a later one wins.
type Metric struct {
	Match       Strings         `toml:"match"`
	Better      model.Direction `toml:"better"`
	ZeroIsValid *bool           `toml:"zero_is_valid"`
	Unit        string          `toml:"unit"`
	Rule        Overrides       `toml:"rule"`
}

// Model is one [[model]] table. A model id belongs to the first that matches it.
type Model struct {
	Name     string    `toml:"name"`
	Match    Strings   `toml:"match"`
	Owners   Strings   `toml:"owners"`
	Results  Strings   `toml:"results"`
	Hardware string    `toml:"hardware"`
	Paths    Strings   `toml:"paths"` // its code, within [git] repo
	Rule     Overrides `toml:"rule"`
}

// Matches reports whether name fits one of the patterns. Unlike in a path, * crosses a slash.
func (s Strings) Matches(name string) bool {
	flat := func(text string) string { return strings.ReplaceAll(text, "/", "\x00") }
	return slices.ContainsFunc(s, func(pattern string) bool {
		matched, _ := path.Match(flat(pattern), flat(name))
		return matched || pattern == name
	})
}

// ModelFor returns the settings of the model that a model id belongs to; without any, the id is its name.
func (c *Config) ModelFor(modelID string) Model {
	for _, m := range c.Models {
		if m.Match.Matches(modelID) || len(m.Match) == 0 && m.Name == modelID {
			return m
		}
	}
	return Model{Name: modelID}
}

// ModelName returns the name of the model that a model id belongs to.
func (c *Config) ModelName(modelID string) string { return c.ModelFor(modelID).Name }

// Rank orders models: the configured ones as listed, then the rest.
func (c *Config) Rank(name string) int {
	if at := slices.IndexFunc(c.Models, func(m Model) bool { return m.Name == name }); at >= 0 {
		return at
	}
	return len(c.Models)
}

// DefaultHardware returns the configured default for a model id, or "".
func (c *Config) DefaultHardware(modelID string) string {
	return cmp.Or(c.ModelFor(modelID).Hardware, c.Hardware.Default)
}

// Direction returns the configured direction of a metric, or else the one in its name.
func (c *Config) Direction(metric string) model.Direction {
	if configured := c.ConfiguredDirection(metric); configured != "" {
		return configured
	}
	return meaning.Direction(metric)
}

// ConfiguredDirection returns the direction that a [[metric]] table gives, or "".
func (c *Config) ConfiguredDirection(metric string) model.Direction {
	for _, m := range slices.Backward(c.Metrics) {
		if m.Better != "" && m.Match.Matches(metric) {
			return m.Better
		}
	}
	return ""
}

// Unit returns the unit in a metric's name, or else the configured one.
func (c *Config) Unit(metric string) (quantity.Unit, bool) {
	if unit, stated := quantity.UnitOf(metric); stated {
		return unit, true
	}
	return c.ConfiguredUnit(metric)
}

// ConfiguredUnit returns the unit that a [[metric]] table gives.
func (c *Config) ConfiguredUnit(metric string) (quantity.Unit, bool) {
	for _, m := range slices.Backward(c.Metrics) {
		if m.Unit != "" && m.Match.Matches(metric) {
			return quantity.ReadUnit(m.Unit)
		}
	}
	return quantity.Unit{}, false
}

// ModelNamed returns the settings of the model with that name.
func (c *Config) ModelNamed(name string) Model {
	if rank := c.Rank(name); rank < len(c.Models) {
		return c.Models[rank]
	}
	return Model{Name: name}
}
