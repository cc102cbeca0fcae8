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
	for _, aliases := range []AliasMap{c.Aliases.Model, c.Aliases.Config, c.Aliases.Metric} {
		for _, name := range slices.Sorted(maps.Keys(aliases)) {
			switch target := aliases[name]; {
			case target == "":
				return fmt.Errorf("[aliases]: %q stands for nothing; give the name that the baselines use", name)
			case aliases.Of(target) != target:
				const chain = "[aliases]: %q stands for %q, and that for %q; lead both to one name"
				return fmt.Errorf(chain, name, target, aliases[target])
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Aliases.Metric)) {
		if _, err := c.Rescale(1, name, c.Aliases.Metric[name]); err != nil {
			const otherKind = "[aliases]: %q cannot stand for %q, since %w; remove that line"
			return fmt.Errorf(otherKind, name, c.Aliases.Metric[name], err)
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
