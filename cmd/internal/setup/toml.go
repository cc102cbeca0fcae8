package setup

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// undirectedMetrics returns the gated metrics to which neither name nor layout gives a direction,
// each with the one that the results state, if they do.
func undirectedMetrics(documents []*baseline.Document, runs []*results.Result) map[string]model.Direction {
	metrics := map[string]model.Direction{}
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			if number.Better == "" {
				metrics[number.Metric] = ""
			}
		}
	}
	maps.DeleteFunc(metrics, func(metric string, _ model.Direction) bool { return meaning.Direction(metric) != "" })
	seen := map[*results.Cohort]bool{} // the runs of one state the same
	for _, result := range runs {
		if seen[result.Cohort] {
			continue
		}
		seen[result.Cohort] = true
		for _, run := range results.Runs([]*results.Result{result}) {
			if run.Better() == "" {
				continue
			}
			switch earlier, isUndirected := metrics[run.Metrics[0]]; {
			case isUndirected && earlier == "":
				metrics[run.Metrics[0]] = run.Better()
			case isUndirected && earlier != run.Better():
				metrics[run.Metrics[0]] = results.Disputed
			}
		}
	}
	return metrics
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

func (d *draft) configText(groups []*group) []byte {
	var t tomlText
	inputs := d.inputs
	t.writePaths(d.dir, inputs, len(d.documents)+len(d.shapes) > 0)
	t.writeRule(inputs.Rule)
	t.writeReading(inputs.Read)
	if inputs.Hardware != "" {
		t.linef("\n[hardware]")
		t.linef("default = %s", quote(inputs.Hardware))
	}
	for _, f := range d.fetches {
		t.writeFetch(f)
	}
	templates := layoutTemplates(d.shapes)
	for _, template := range templates[:min(len(templates), mostNamed)] {
		t.writeLayout(template)
	}
	if more := len(templates) - mostNamed; more > 0 {
		t.linef("\n# This leaves out %s, which would be written in the same way.", words.Count(more, "more layout"))
	}
	t.writeMetrics(undirectedMetrics(d.documents, d.results.runs()))
	for _, g := range groups {
		if len(g.owners) == 0 && slices.Equal(g.ids, []string{g.name}) {
			continue // the table would say nothing
		}
		t.linef("\n[[model]]")
		t.linef("name = %s", quote(g.name))
		t.linef("match = %s", list(g.ids, literal))
		if len(g.owners) > 0 {
			t.linef("owners = %s", list(g.owners, strings.TrimSpace))
		}
	}
	return t.Bytes()
}

func (t *tomlText) writePaths(dir string, inputs config.Inputs, hasBaselines bool) {
	relative := func(location string) string { return relativeTo(dir, location) }
	t.linef("# Paths are relative to this file. docs/configuration.md in plumbline has the other keys.")
	if hasBaselines {
		t.linef("baselines = %s", list(inputs.Baselines, relative))
	}
	if len(inputs.Results) == 0 {
		t.linef("# Say where the nightly results are:")
	}
	t.linef("results = %s", list(inputs.Results, relative))
}

// writeRule keeps what the flags said, and leaves the defaults unsaid.
func (t *tomlText) writeRule(rule config.Overrides) {
	if rule != (config.Overrides{}) {
		t.linef("\n[rule]")
	}
	if rule.Policy != "" {
		t.linef("policy = %q", rule.Policy)
	}
	if rule.MarginPct != nil {
		t.linef("margin_pct = %s", model.Spell(*rule.MarginPct))
	}
	if rule.MinRuns != nil {
		t.linef("min_runs = %d", *rule.MinRuns)
	}
	if rule.RelaxUpToPct != nil {
		t.linef("relax_up_to_pct = %s", model.Spell(*rule.RelaxUpToPct))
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

// writeMetrics comments out even a direction that the results state, since it would overrule those that come later.
func (t *tomlText) writeMetrics(undirected map[string]model.Direction) {
	byDirection := map[model.Direction][]string{}
	for _, metric := range slices.Sorted(maps.Keys(undirected)) {
		byDirection[undirected[metric]] = append(byDirection[undirected[metric]], metric)
	}
	for _, stated := range []model.Direction{"", model.Lower, model.Higher} {
		if len(byDirection[stated]) == 0 {
			continue
		}
		if stated == "" {
			t.linef("\n# These names do not say which way is better.")
		} else {
			t.linef("\n# Only the results say which way is better for these, and `audit` does not read them.")
		}
		t.linef("# [[metric]]")
		t.linef("# match = %s", list(byDirection[stated], literal))
		t.linef("# better = %q", cmp.Or(stated, model.Lower))
	}
}

// writeLayout is commented out, since a layout lets plumbline write to the file.
func (t *tomlText) writeLayout(template layoutTemplate) {
	const shown = 3
	s := template.example
	t.linef("\n# %s has %s, such as:", words.Clean(s.file), words.Count(len(s.numbers), "number"))
	for _, number := range s.numbers[:min(shown, len(s.numbers))] {
		t.linef("#   %s = %s", words.Clean(number.pattern), number.value)
	}
	if template.isComplete {
		t.linef("# If these are baselines that plumbline may edit, remove each # below.")
	} else {
		t.linef("# Below, put {model}, {config}, {hardware} and {metric} in place of such names, and remove each #.")
	}
	t.linef("# [[layout]]")
	t.linef("# files = %s", quote(template.files))
	t.linef("# numbers = %s", quote(template.numbers))
}
