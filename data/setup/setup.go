// Package setup writes a first plumbline.toml, and a first baseline file for a project that has only results.
package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/safefile"
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/words"
)

// Outcome is the files that init is about to write, and what to say about them.
type Outcome struct {
	model.Header // for its warnings
	Lines        []string
	files        []safefile.File
}

// Write writes the files, the configuration last.
func (o Outcome) Write() error {
	if err := os.MkdirAll(filepath.Dir(o.files[0].Path), 0o777); err != nil {
		return err
	}
	return safefile.Write(o.files...)
}

const firstBaselines = "baselines.json"

// Prepare makes a configuration for path, for the inputs given and whatever else it finds beside it.
func Prepare(ctx context.Context, path string, inputs config.Inputs, progress *results.Progress) (Outcome, error) {
	var outcome Outcome
	dir := filepath.Dir(path)
	var err error
	if len(inputs.Baselines) == 0 {
		if inputs.Baselines, err = findBaselines(dir); err != nil {
			return outcome, err
		}
	}
	if len(inputs.Results) == 0 {
		options := results.Options{DateOrder: inputs.Read.DateOrder, Decimal: inputs.Read.Mark()}
		if inputs.Results, err = findResults(ctx, dir, options, progress); err != nil {
			return outcome, err
		}
	}
	documents, err := loadOrCreate(ctx, dir, &inputs, progress, &outcome)
	if err != nil {
		return outcome, err
	}
	owners, notes := readCodeowners(dir)
	for _, note := range notes {
		outcome.Warnings = append(outcome.Warnings, model.Warning{Message: note})
	}
	groups := groupModels(documents, owners)
	outcome.files = append(outcome.files, safefile.File{Path: path, Content: configText(dir, inputs, groups, undirected(documents))})
	outcome.Lines = append(outcome.Lines, fmt.Sprintf("Wrote %s: %s in %s%s.", path, words.Count(len(groups), "model"),
		words.Count(len(documents), "baseline file"), words.If(owners.file != "", ", with owners from "+owners.file)))
	if len(inputs.Results) == 0 {
		outcome.Lines = append(outcome.Lines, "No results were found here; set results in it to where the nightly results are.")
	} else {
		outcome.Lines = append(outcome.Lines, "Next: `plumbline` opens the first review; `plumbline plan` prints its rows.")
	}
	return outcome, nil
}

// loadOrCreate loads the baselines or, where there are none, makes a plain file with a null for each series.
func loadOrCreate(ctx context.Context, dir string, inputs *config.Inputs, progress *results.Progress, outcome *Outcome) ([]*baseline.Document, error) {
	target := filepath.Join(dir, firstBaselines)
	if len(inputs.Baselines) > 0 {
		target = inputs.Baselines[0]
	}
	info, statErr := os.Stat(target)
	if statErr == nil || len(inputs.Baselines) > 1 {
		if len(inputs.Baselines) == 0 {
			inputs.Baselines = []string{target}
		}
		documents, err := baseline.Load(inputs.Baselines)
		if !errors.Is(err, baseline.ErrNone) || statErr != nil || !info.IsDir() {
			return documents, err
		}
	}
	if len(inputs.Results) == 0 {
		return nil, errors.New("found neither baseline files nor results here; give --baselines PATH or --results PATH")
	}
	if !strings.EqualFold(filepath.Ext(target), ".json") {
		target = filepath.Join(target, firstBaselines)
	}
	survey, err := gather.ReadSurvey(ctx, gather.Request{Config: &config.Config{}, Inputs: *inputs, Progress: progress})
	if err != nil {
		return nil, err
	}
	review, err := survey.Review()
	if err != nil {
		return nil, err
	}
	content, err := plainFile(review.Rows())
	if err != nil {
		return nil, err
	}
	document, err := baseline.Parse(filepath.Base(target), target, content)
	if err != nil {
		return nil, err
	}
	inputs.Baselines, outcome.Warnings = []string{target}, review.Warnings
	outcome.Lines = []string{fmt.Sprintf("Wrote %s: %s, null until the first review sets them.", target, words.Count(len(review.Rows()), "baseline"))}
	outcome.files = []safefile.File{{Path: target, Content: content}}
	return []*baseline.Document{document}, nil
}

// level is one level of a plain file; a nil level is a null baseline.
type level map[string]level

func plainFile(rows []*model.Row) ([]byte, error) {
	if len(rows) == 0 {
		return nil, errors.New("the results hold no valid value; `plumbline variance` shows what was dropped")
	}
	root := level{}
	for _, row := range rows {
		parent := root
		for _, key := range []string{row.Test, row.Case, words.If(row.NameHardware, cmp.Or(row.Hardware, vllm.DefaultHardware))} {
			if key != "" {
				if parent[key] == nil {
					parent[key] = level{}
				}
				parent = parent[key]
			}
		}
		parent[row.Metric] = nil
	}
	content, err := json.Marshal(root, json.Deterministic(true), json.FormatNilMapAsNull(true), jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return append(content, '\n'), err
}

// undirected lists the gated metrics whose names give no direction.
func undirected(documents []*baseline.Document) []string {
	var metrics []string
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			if model.DirectionOf(number.Metric) == "" && !slices.Contains(metrics, number.Metric) {
				metrics = append(metrics, number.Metric)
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

func configText(dir string, inputs config.Inputs, groups []*group, undirected []string) []byte {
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
	for _, metric := range undirected {
		fmt.Fprintf(&text, "\n# This metric's name does not say which way is better.\n# [[metric]]\n# match = %s\n# better = \"lower\"\n", quote(literal(metric)))
	}
	for _, g := range groups {
		fmt.Fprintf(&text, "\n[[model]]\nname = %s\nmatch = %s\nowners = %s\n", quote(g.name), list(g.ids, literal), list(g.owners, strings.TrimSpace))
	}
	return []byte(text.String())
}
