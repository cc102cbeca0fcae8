package setup

import (
	"cmp"
	"encoding/json"
	"fmt"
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

// quote spells a TOML string, whose escapes are JSON's, but for DEL.
func quote(text string) string { return strings.ReplaceAll(jsontree.Quote(text), "\x7f", `\u007f`) }

func list(items []string, spell func(string) string) string {
	quoted := words.Each(items, func(item string) string { return quote(spell(item)) })
	return "[" + strings.Join(quoted, ", ") + "]"
}

// literal spells a name as a pattern that matches only itself.
var literal = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`).Replace

// table spells one that has some lines, after a blank line. Below a comment, it is commented out itself.
func table(comment, header string, lines ...string) string {
	body := words.Join("\n", lines...)
	switch {
	case body == "":
		return ""
	case comment == "":
		return "\n" + header + "\n" + body + "\n"
	}
	return strings.ReplaceAll("\n"+comment+"\n"+header+"\n"+body, "\n", "\n# ") + "\n"
}

// line is "" for an empty text or list.
func line(key, value string) string {
	if value == `""` || value == "[]" {
		return ""
	}
	return key + " = " + value
}

// linesOf spells what the flags have set in a table whose keys and values are the same in JSON.
func linesOf(settings any) (lines []string) {
	text, _ := json.Marshal(settings) // the flags have been checked
	object, _ := jsontree.Parse(text)
	for key, value := range object.Members() {
		lines = append(lines, line(key.Text(), string(value.Raw())))
	}
	return lines
}

func (d *draft) configText(models []*config.Model) string {
	relative := func(location string) string { return relativeTo(d.dir, location) }
	text := "# Paths are relative to this file. docs/configuration.md in plumbline has the other keys.\n"
	if d.hasBaselines() {
		text += "baselines = " + list(d.inputs.Baselines, relative) + "\n"
	}
	if len(d.inputs.Results) == 0 {
		text += "# Say where the nightly results are:\n"
	}
	text += "results = " + list(d.inputs.Results, relative) + "\n"
	text += table("", "[rule]", linesOf(d.inputs.Rule)...)
	splitBy := line("split_by", list(d.splitBy, strings.TrimSpace))
	text += table("", "[read]", append(linesOf(d.inputs.Read), splitBy)...)
	text += table("", "[hardware]", line("default", quote(d.inputs.Hardware)))
	for _, f := range d.fetches {
		text += fetchTable(f)
	}
	text += layoutTables(d.shapes) + metricTables(d.documents, d.results.runs())
	for _, m := range models {
		if len(m.Owners) > 0 || !slices.Equal(m.Match, []string{m.Name}) { // or it would say nothing
			text += table("", "[[model]]", line("name", quote(m.Name)), line("match", list(m.Match, literal)),
				line("owners", list(m.Owners, strings.TrimSpace)))
		}
	}
	return text
}

func fetchTable(f config.Fetch) string {
	comment := ""
	if !isFilledIn(f) {
		comment = "Fill in the names, as they stand in the address of a build, and remove each # below."
	}
	return table(comment, "[[fetch]]", line("buildkite", quote(f.Buildkite)), line("github", quote(f.GitHub)),
		line("workflow", quote(f.Workflow)), line("artifacts", list(f.Artifacts, strings.TrimSpace)))
}

// layoutTables are commented out, since a layout lets plumbline write to the file.
func layoutTables(shapes []*shape) (text string) {
	seen := map[string]bool{}
	for _, s := range shapes {
		files := s.files(shapes)
		isNew := !seen[files]
		seen[files] = true
		if !isNew || len(seen) > mostNamed {
			continue
		}
		comment := fmt.Sprintf("%s has %s, such as:\n", words.Clean(s.file), words.Count(len(s.numbers), "number"))
		for _, number := range s.numbers[:min(mostNamed, len(s.numbers))] {
			comment += fmt.Sprintf("  %s = %s\n", words.Clean(number.pattern), number.value)
		}
		numbers, isComplete := s.pattern()
		advice := "Below, put {model}, {config}, {hardware} and {metric} in place of such names, and remove each #."
		if isComplete {
			advice = "If these are baselines that plumbline may edit, remove each # below."
		}
		text += table(comment+advice, "[[layout]]", line("files", quote(files)), line("numbers", quote(numbers)))
	}
	if more := len(seen) - mostNamed; more > 0 {
		const leftOut = "\n# This leaves out %s, which would be written in the same way.\n"
		text += fmt.Sprintf(leftOut, words.Count(more, "more layout"))
	}
	return text
}

// metricTables are for the gated metrics whose names give no direction, or the opposite of the results'. The former are
// commented out even if the results state one, since it would overrule those that come later.
func metricTables(documents []*baseline.Document, runs []*results.Result) (text string) {
	type directions struct{ byName, stated model.Direction }
	stated, metrics := statedDirections(runs), map[directions][]string{}
	for _, document := range documents {
		for _, number := range document.Samples() {
			if key := (directions{meaning.Direction(number.Metric), stated[number.Metric]}); number.Better == "" {
				metrics[key] = append(metrics[key], number.Metric)
			}
		}
	}
	const onlyResults = "Only the results say which way is better for these, and `audit` may run without them."
	for _, kind := range []struct {
		directions
		comment string
	}{
		{directions{}, "These names do not say which way is better."},
		{directions{"", model.Lower}, onlyResults},
		{directions{"", model.Higher}, onlyResults},
		{directions{model.Higher, model.Lower}, ""},
		{directions{model.Lower, model.Higher}, ""},
	} {
		if names := model.SortedSet(metrics[kind.directions]); len(names) > 0 {
			better := quote(string(cmp.Or(kind.stated, model.Lower)))
			text += table(kind.comment, "[[metric]]", line("match", list(names, literal)), line("better", better))
		}
	}
	return text
}

// statedDirections returns the one that all runs of a metric state or leave to its name, or results.Disputed.
func statedDirections(runs []*results.Result) map[string]model.Direction {
	stated := map[string]model.Direction{}
	seen := map[*results.Cohort]bool{} // the runs of one state the same
	for _, result := range runs {
		if seen[result.Cohort] {
			continue
		}
		seen[result.Cohort] = true
		for _, run := range results.Runs([]*results.Result{result}) {
			for _, metric := range run.Metrics {
				better := cmp.Or(run.Better(), meaning.Direction(metric), stated[metric])
				if cmp.Or(stated[metric], better) != better {
					better = results.Disputed
				}
				stated[metric] = better
			}
		}
	}
	return stated
}
