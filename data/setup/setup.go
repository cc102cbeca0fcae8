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

func (o *Outcome) add(path string, content []byte, summary string) {
	o.files = append(o.files, safefile.File{Path: path, Content: content})
	o.Lines = append(o.Lines, fmt.Sprintf("Wrote %s: %s.", path, summary))
}

// Write writes the files, the configuration last.
func (o Outcome) Write() error {
	if err := os.MkdirAll(filepath.Dir(o.files[0].Path), 0o777); err != nil {
		return err
	}
	return safefile.Write(o.files...)
}

const firstBaselines = "baselines.json"

// draft is a configuration in the making.
type draft struct {
	dir      string
	inputs   config.Inputs
	progress *results.Progress
	outcome  Outcome
}

// Prepare makes a configuration for path, for the inputs given and whatever else it finds beside it.
func Prepare(ctx context.Context, path string, inputs config.Inputs, progress *results.Progress) (Outcome, error) {
	d := &draft{dir: filepath.Dir(path), inputs: inputs, progress: progress}
	if err := d.findInputs(ctx); err != nil {
		return Outcome{}, err
	}
	documents, err := d.loadOrCreateBaselines(ctx)
	if err != nil {
		return Outcome{}, err
	}
	d.addConfiguration(path, documents)
	return d.outcome, nil
}

// findInputs searches for the baselines and the results that the flags do not name.
func (d *draft) findInputs(ctx context.Context) (err error) {
	if len(d.inputs.Baselines) == 0 {
		d.inputs.Baselines, err = findBaselines(d.dir)
		if err != nil {
			return err
		}
	}
	if len(d.inputs.Results) == 0 {
		d.inputs.Results, err = findResults(ctx, d.dir, d.inputs.Read, d.progress)
	}
	return err
}

func (d *draft) loadOrCreateBaselines(ctx context.Context) ([]*baseline.Document, error) {
	if len(d.inputs.Baselines) == 0 {
		d.inputs.Baselines = []string{filepath.Join(d.dir, firstBaselines)}
	}
	target := d.inputs.Baselines[0]
	info, statErr := os.Stat(target)
	if statErr == nil || len(d.inputs.Baselines) > 1 {
		documents, err := formats.Baselines().Load(d.inputs.Baselines)
		isEmptyFolder := errors.Is(err, baseline.ErrNone) && statErr == nil && info.IsDir()
		if !isEmptyFolder {
			return documents, err
		}
	}
	if len(d.inputs.Results) == 0 {
		return nil, errors.New("found neither baseline files nor results here; give --baselines PATH or --results PATH")
	}
	if !strings.EqualFold(filepath.Ext(target), ".json") {
		target = filepath.Join(target, firstBaselines)
	}
	return d.createBaselines(ctx, target)
}

// createBaselines makes a plain file with a null for each series of the results.
func (d *draft) createBaselines(ctx context.Context, target string) ([]*baseline.Document, error) {
	request := gather.Request{Config: &config.Config{}, Inputs: d.inputs, Progress: d.progress}
	survey, err := gather.ReadSurvey(ctx, request)
	if err != nil {
		return nil, err
	}
	r, err := survey.Review(ctx)
	if err != nil {
		return nil, err
	}
	content, err := plainFile(r.Rows(), request)
	if err != nil {
		return nil, err
	}
	document, err := request.Formats().Parse(filepath.Base(target), target, content)
	if err != nil {
		return nil, err
	}
	d.inputs.Baselines = []string{target}
	d.outcome.Warnings = r.Warnings
	d.outcome.add(target, content, words.Count(len(r.Rows()), "baseline")+", null until the first review sets them")
	return []*baseline.Document{document}, nil
}

func (d *draft) addConfiguration(path string, documents []*baseline.Document) {
	owners, notes := readCodeowners(d.dir)
	for _, note := range notes {
		d.outcome.Warnings = append(d.outcome.Warnings, model.Warning{Message: note})
	}
	groups := groupModels(documents, owners)
	summary := words.Count(len(groups), "model") + " in " + words.Count(len(documents), "baseline file")
	if owners.file != "" {
		summary += ", with owners from " + owners.file
	}
	d.outcome.add(path, configText(d.dir, d.inputs, groups, metricsOf(documents)), summary)
	next := "Next: `plumbline` opens the first review; `plumbline plan` prints its rows."
	if len(d.inputs.Results) == 0 {
		next = "No results were found here; set results in it to where the nightly results are."
	}
	d.outcome.Lines = append(d.outcome.Lines, next)
}
