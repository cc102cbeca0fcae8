package config

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Aliases is the [aliases] table. Each map leads from a name in the results to the name that it stands for.
type Aliases struct {
	Model  AliasMap `toml:"model"`
	Config AliasMap `toml:"config"`
	Metric AliasMap `toml:"metric"`
	// Renames are not in the file: the project keeps them beside its reviews.
	Renames model.Renames `toml:"-"`
}

// AliasMap maps names to others.
type AliasMap map[string]string

// Of returns what a name stands for, which is itself unless it has an alias.
func (r AliasMap) Of(name string) string { return cmp.Or(r[name], name) }

func (c *Config) checkAliases() error {
	if err := cmp.Or(c.Aliases.Model.check(), c.Aliases.Config.check(), c.Aliases.Metric.check()); err != nil {
		return fmt.Errorf("[aliases]: %w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(c.Aliases.Metric)) {
		if _, err := c.Rescale(1, name, c.Aliases.Metric[name]); err != nil {
			const otherKind = "[aliases]: %q cannot stand for %q, since %w; remove that line"
			return fmt.Errorf(otherKind, name, c.Aliases.Metric[name], err)
		}
	}
	return nil
}

func (r AliasMap) check() error {
	for _, name := range slices.Sorted(maps.Keys(r)) {
		switch target := r[name]; {
		case target == "":
			return fmt.Errorf("%q stands for nothing; give the name that the baselines use", name)
		case r.Of(target) != target:
			return fmt.Errorf("%q stands for %q, and that for %q; lead both to one name", name, target, r[target])
		}
	}
	return nil
}

// Rescale puts one metric's value into another's unit. It stays as it is unless both have one.
func (c *Config) Rescale(value float64, from, to string) (float64, error) {
	fromUnit, fromKnown := c.Unit(from)
	toUnit, toKnown := c.Unit(to)
	if !fromKnown || !toKnown {
		return value, nil
	}
	return quantity.Convert(value, fromUnit, toUnit)
}
