package series

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
)

// Name is what a case is called: a model's id, and a config's key.
type Name struct{ Model, Config string }

var tightenSlashes = strings.NewReplacer(" / ", "/", " /", "/", "/ ", "/")

// Normal is equal for names that differ only in how accents are composed, or in the spaces around a key's slashes.
func (n Name) Normal() Name {
	return Name{
		Model:  norm.NFC.String(strings.TrimSpace(n.Model)),
		Config: norm.NFC.String(strings.TrimSpace(tightenSlashes.Replace(n.Config))),
	}
}

// AliasedName is the name that aliases and renames give a subject's case. An alias is for a whole key, or its config.
func AliasedName(subject *results.Subject, aliases config.Aliases) Name {
	key, isRenamed := aliases.Config[subject.Key()]
	if !isRenamed {
		key = subject.KeyFor(aliases.Config.Of(subject.Config))
	}
	newest := aliases.Renames.Newest(model.Name{Test: aliases.Model.Of(subject.Model), Case: key})
	return Name{newest.Test, newest.Case}
}

// aliasedConfig is the config in a subject's AliasedName, unless that has another engine, profile or start.
func aliasedConfig(subject *results.Subject, aliases config.Aliases) string {
	setup := strings.TrimPrefix(subject.Key(), subject.Config)
	if name, sameSetup := strings.CutSuffix(AliasedName(subject, aliases).Config, setup); sameSetup {
		return name
	}
	return aliases.Config.Of(subject.Config)
}

// Kind is what a name is the name of, as the configuration spells it.
type Kind string

// The kinds.
const (
	ModelName    Kind = "model"
	ConfigName   Kind = "config"
	MetricName   Kind = "metric"
	HardwareName Kind = "hardware"
)

// AliasSetting ends with the line of the configuration that gives one name of this kind another.
func (k Kind) AliasSetting(from, to string, c *config.Config) string {
	pair := jsontree.Quote(from) + " = " + jsontree.Quote(to)
	switch {
	case k != HardwareName:
		return fmt.Sprintf("add under [aliases] in plumbline.toml: %s.%s", k, pair)
	case len(c.Hardware.Aliases) > 0:
		return "add to the aliases under [hardware] in plumbline.toml: " + pair
	}
	return "add under [hardware] in plumbline.toml: aliases." + pair
}
