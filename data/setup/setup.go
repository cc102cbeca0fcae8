// Package setup writes a first plumbline.toml, and a first baseline file for a project that has only results.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/gather"
	"plumbline/data/results"
	"plumbline/data/safefile"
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

// goCounts are the metrics of `go test -benchmem`, for which 0 is the best result and not a crash.
var goCounts = config.Strings{"B/op", "allocs/op"}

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
	outcome.files = append(outcome.files, safefile.File{Path: path, Content: configText(dir, inputs, groups, metricsOf(documents))})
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
		documents, err := formats.Baselines().Load(inputs.Baselines)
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
	settings := &config.Config{Metrics: []config.Metric{{Match: goCounts, ZeroIsValid: new(true)}}}
	request := gather.Request{Config: settings, Inputs: *inputs, Progress: progress}
	survey, err := gather.ReadSurvey(ctx, request)
	if err != nil {
		return nil, err
	}
	r, err := survey.Review()
	if err != nil {
		return nil, err
	}
	content, err := plainFile(r.Rows(), request)
	if err != nil {
		return nil, err
	}
	document, err := formats.Baselines().Parse(filepath.Base(target), target, content)
	if err != nil {
		return nil, err
	}
	inputs.Baselines, outcome.Warnings = []string{target}, r.Warnings
	outcome.Lines = []string{fmt.Sprintf("Wrote %s: %s, null until the first review sets them.", target, words.Count(len(r.Rows()), "baseline"))}
	outcome.files = []safefile.File{{Path: target, Content: content}}
	return []*baseline.Document{document}, nil
}
