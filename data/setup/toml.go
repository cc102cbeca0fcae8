package setup

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/model"
)

// metricsOf lists the gated metrics, once each.
func metricsOf(documents []*baseline.Document) []string {
	var metrics []string
	for _, c := range baseline.CasesOf(documents) {
		metrics = append(metrics, c.Metrics()...)
	}
	slices.Sort(metrics)
	return slices.Compact(metrics)
}

// quote spells a TOML string, whose escapes are JSON's, but for DEL.
func quote(text string) string { return strings.ReplaceAll(jsontree.Quote(text), "\x7f", `\u007f`) }

func list(items []string, spell func(string) string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(spell(item))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// literal spells a name as a pattern that matches only itself.
var literal = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace

// tomlText is a configuration file, written a line at a time.
type tomlText struct{ bytes.Buffer }

func (t *tomlText) linef(format string, args ...any) { fmt.Fprintf(&t.Buffer, format+"\n", args...) }

func configText(dir string, inputs config.Inputs, groups []*group, metrics []string) []byte {
	var t tomlText
	t.writePaths(dir, inputs)
	t.writeRule(inputs.Rule.Rule(model.DefaultWindowDays))
	t.writeReading(inputs.Read)
	if inputs.Hardware != "" {
		t.linef("\n[hardware]")
		t.linef("default = %s", quote(inputs.Hardware))
	}
	t.linef("\n# [links]")
	t.linef(`# build = "https://ci.example.com/builds/{build}"`)
	t.writeMetrics(metrics)
	for _, g := range groups {
		t.linef("\n[[model]]")
		t.linef("name = %s", quote(g.name))
		t.linef("match = %s", list(g.ids, literal))
		t.linef("owners = %s", list(g.owners, strings.TrimSpace))
	}
	return t.Bytes()
}

func (t *tomlText) writePaths(dir string, inputs config.Inputs) {
	relative := func(path string) string {
		base, _ := filepath.Abs(dir)
		absolute, _ := filepath.Abs(path)
		if below, err := filepath.Rel(base, absolute); err == nil {
			path = below
		}
		return filepath.ToSlash(path)
	}
	t.linef("# Paths are relative to this file. Flags win over it.")
	t.linef("baselines = %s", list(inputs.Baselines, relative))
	if len(inputs.Results) == 0 {
		t.linef("# Say where the nightly results are:")
	}
	t.linef("results = %s", list(inputs.Results, relative))
}

func (t *tomlText) writeRule(rule model.Rule) {
	const policies = "ratchet: the mean, made stricter by the margin; guard: what 99 healthy nights in 100 meet"
	t.linef("\n[rule]")
	t.linef("policy = %q  # %s", rule.Policy, policies)
	t.linef("margin_pct = %s", model.Spell(rule.MarginPct))
	t.linef("min_runs = %d  # valid runs needed in the window of %d days", rule.MinRuns, model.DefaultWindowDays)
	if rule.RelaxUpToPct > 0 {
		t.linef("relax_up_to_pct = %s", model.Spell(rule.RelaxUpToPct))
	}
}

func (t *tomlText) writeReading(read config.Reading) {
	if read.DateOrder != "" || read.Decimal != "" || read.MaxFailedPct != nil {
		t.linef("\n[read]")
	}
	if read.DateOrder != "" {
		t.linef("date_order = %s", quote(string(read.DateOrder)))
	}
	if read.Decimal != "" {
		t.linef("decimal = %s", quote(read.Decimal))
	}
	if read.MaxFailedPct != nil {
		t.linef("max_failed_pct = %s", model.Spell(read.MaxFailed()))
	}
}

func (t *tomlText) writeMetrics(metrics []string) {
	for _, metric := range metrics {
		if model.DirectionOf(metric) == "" {
			t.linef("\n# This metric's name does not say which way is better.")
			t.linef("# [[metric]]")
			t.linef("# match = %s", quote(literal(metric)))
			t.linef(`# better = "lower"`)
		}
	}
}
