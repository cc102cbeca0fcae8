package setup

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/jsontree"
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
	maps.DeleteFunc(metrics, func(metric string, _ model.Direction) bool { return model.DirectionOf(metric) != "" })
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
	t.writePaths(d.dir, inputs)
	t.writeRule(inputs.Rule.Rule(model.DefaultWindowDays))
	t.writeReading(inputs.Read)
	if inputs.Hardware != "" {
		t.linef("\n[hardware]")
		t.linef("default = %s", quote(inputs.Hardware))
	}
	t.linef("\n# [links]")
	t.linef(`# build = "https://ci.example.com/builds/{build}"`)
	for _, p := range d.proposals {
		t.writeProposal(p)
	}
	t.writeMetrics(undirectedMetrics(d.documents, d.results.runs()))
	for _, g := range groups {
		t.linef("\n[[model]]")
		t.linef("name = %s", quote(g.name))
		t.linef("match = %s", list(g.ids, literal))
		t.linef("owners = %s", list(g.owners, strings.TrimSpace))
	}
	return t.Bytes()
}

func (t *tomlText) writePaths(dir string, inputs config.Inputs) {
	relative := func(location string) string { return relativeTo(dir, location) }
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

// writeMetrics comments out even a direction that the results state, since it would overrule those that come later.
func (t *tomlText) writeMetrics(undirected map[string]model.Direction) {
	for _, metric := range slices.Sorted(maps.Keys(undirected)) {
		better := undirected[metric]
		switch better {
		case "":
			t.linef("\n# This metric's name does not say which way is better.")
			better = model.Lower
		case results.Disputed:
			continue // a warning of the review names it
		default:
			t.linef("\n# Only the results say which way is better for this metric, and `audit` does not read them.")
		}
		t.linef("# [[metric]]")
		t.linef("# match = %s", quote(literal(metric)))
		t.linef("# better = %q", better)
	}
}

func (t *tomlText) writeProposal(p *proposal) {
	t.linef("\n# This layout reads %s, as model · config · hardware · metric:", words.Count(p.numbers, "number"))
	for _, line := range p.sample() {
		t.linef("#   %s", words.Clean(line))
	}
	if p.confirmed {
		t.writeLayout(p.Layout, "")
		return
	}
	t.linef("# No result confirms it. To let plumbline read and write the file, remove the # from each line below.")
	t.writeLayout(p.Layout, "# ")
}

// writeLayout starts each line with a prefix.
func (t *tomlText) writeLayout(layout config.Layout, prefix string) {
	t.linef("%s[[layout]]", prefix)
	t.linef("%sfiles = %s", prefix, quote(layout.Files[0]))
	t.linef("%snumbers = %s", prefix, list(layout.Numbers, strings.Clone))
	if len(layout.Ignore) > 0 {
		t.linef("%signore = %s", prefix, list(layout.Ignore, literal))
	}
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(layout.Set)) {
		settings = append(settings, name+" = "+quote(withoutCaptures(layout.Set[name])))
	}
	if len(settings) > 0 {
		t.linef("%sset = { %s }", prefix, strings.Join(settings, ", "))
	}
}

var withoutCaptures = strings.NewReplacer(`\`, `\\`, "{", `\{`, "}", `\}`).Replace
