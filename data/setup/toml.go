package setup

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/words"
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

func configText(dir string, inputs config.Inputs, groups []*group, metrics []string) []byte {
	relative := func(path string) string {
		base, _ := filepath.Abs(dir)
		absolute, _ := filepath.Abs(path)
		if below, err := filepath.Rel(base, absolute); err == nil {
			path = below
		}
		return filepath.ToSlash(path)
	}
	literal := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace
	var text strings.Builder
	fmt.Fprintf(&text, "# Paths are relative to this file. Flags win over it.\nbaselines = %s\n", list(inputs.Baselines, relative))
	fmt.Fprintf(&text, "%sresults = %s\n", words.If(len(inputs.Results) == 0, "# Say where the nightly results are:\n"), list(inputs.Results, relative))
	rule := inputs.Rule.Rule(model.DefaultWindowDays)
	fmt.Fprintf(&text, "\n[rule]\npolicy = %q  # ratchet: the mean, made stricter by the margin; guard: what 99 healthy nights in 100 meet\nmargin_pct = %s\n", rule.Policy, model.Spell(rule.MarginPct))
	fmt.Fprintf(&text, "min_runs = %d  # valid runs needed in the window of %d days\n", rule.MinRuns, model.DefaultWindowDays)
	text.WriteString(words.If(rule.RelaxUpToPct > 0, "relax_up_to_pct = "+model.Spell(rule.RelaxUpToPct)+"\n"))
	if read := inputs.Read; read != (config.Reading{}) {
		text.WriteString("\n[read]\n" + words.If(read.DateOrder != "", "date_order = "+quote(string(read.DateOrder))+"\n") + words.If(read.Decimal != "", "decimal = "+quote(read.Decimal)+"\n"))
	}
	if inputs.Hardware != "" {
		text.WriteString("\n[hardware]\ndefault = " + quote(inputs.Hardware) + "\n")
	}
	text.WriteString("\n# [links]\n# build = \"https://ci.example.com/builds/{build}\"\n")
	if slices.ContainsFunc(metrics, goCounts.Matches) {
		fmt.Fprintf(&text, "\n[[metric]]\nmatch = %s\nzero_is_valid = true\n", list(goCounts, literal))
	}
	for _, metric := range slices.DeleteFunc(metrics, func(metric string) bool { return model.DirectionOf(metric) != "" }) {
		fmt.Fprintf(&text, "\n# This metric's name does not say which way is better.\n# [[metric]]\n# match = %s\n# better = \"lower\"\n", quote(literal(metric)))
	}
	for _, g := range groups {
		fmt.Fprintf(&text, "\n[[model]]\nname = %s\nmatch = %s\nowners = %s\n", quote(g.name), list(g.ids, literal), list(g.owners, strings.TrimSpace))
	}
	return []byte(text.String())
}
