// Package setup writes a first plumbline.toml, and a first baseline file for a project that has only results.
package setup

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/words"
)

// Outcome is the files that init is about to write, and what to say about them.
type Outcome struct {
	model.Header // for its warnings
	Lines        []string
	files        []safefile.File
	folders      []string // to make
}

func (o *Outcome) add(path string, content []byte, summary string) {
	o.files = append(o.files, safefile.File{Path: path, Content: content})
	o.Lines = append(o.Lines, fmt.Sprintf("Wrote %s: %s.", path, summary))
}

// Write writes the files, the configuration last.
func (o Outcome) Write() error {
	for _, folder := range append(o.folders, filepath.Dir(o.files[0].Path)) {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	return safefile.Write(o.files...)
}

// draft is a configuration in the making.
type draft struct {
	path, dir string
	top       string // of the repository, or else dir
	inputs    config.Inputs
	progress  *results.Progress
	outcome   Outcome

	results        foundResults
	measuredModels map[string]bool
	unreadable     map[string]model.Warning // by location, for the files that look like results

	loose     string // the first undated output that lies in no folder of results
	documents []*baseline.Document
	shapes    []*shape // of the files that need a [[layout]]
	fetches   []config.Fetch
	splitBy   []string
}

func (d *draft) hasBaselines() bool { return len(d.documents)+len(d.shapes) > 0 }

func (d *draft) request(settings *config.Config) match.Request {
	request := match.NewRequest(settings, d.inputs)
	request.Progress = d.progress
	return request
}

// Prepare makes a configuration for path, for the inputs given and whatever else it finds beside it.
func Prepare(ctx context.Context, path string, inputs config.Inputs, progress *results.Progress) (Outcome, error) {
	d := &draft{path: path, dir: filepath.Dir(path), inputs: inputs, progress: progress}
	d.top, _ = paths.Abs(cmp.Or(paths.WorkTree(d.dir), d.dir))
	if err := d.scanResults(ctx); err != nil {
		return Outcome{}, err
	}
	if err := d.findBaselines(); err != nil {
		return Outcome{}, err
	}
	if len(inputs.Results) == 0 {
		d.inputs.Results = d.results.roots(d.dir)
	}
	d.describeResults()
	d.describeBaselines()
	d.fetches = append(findWorkflows(d.top), findPipeline(d.top)...)
	switch {
	case d.hasBaselines():
	case len(d.inputs.Results) > 0:
		if _, err := d.createBaselines(ctx, inputs.Baselines, &config.Config{}); err != nil {
			return Outcome{}, err
		}
	case len(d.fetches) == 0:
		return Outcome{}, d.nothingFound()
	}
	d.outcome.Warnings = append(d.outcome.Warnings, d.unreadableResults()...)
	if len(inputs.Results) == 0 {
		d.makeRoomForResults()
	}
	d.addConfiguration()
	d.describeNext()
	return d.outcome, ctx.Err()
}

// Complete gives first baselines to a configuration that names only results, with a policy if it has none.
func Complete(ctx context.Context, settings *config.Config, inputs config.Inputs) (Outcome, error) {
	d := &draft{path: settings.Path, dir: settings.Home(), inputs: inputs, progress: &results.Progress{}}
	text, err := textfile.ReadText(d.path)
	if err != nil {
		return Outcome{}, err
	}
	days, err := d.createBaselines(ctx, inputs.Baselines, settings)
	if err != nil {
		return Outcome{}, err
	}
	content := fmt.Appendf(nil, "baselines = [%s]\n%s", quote(relativeTo(d.dir, d.inputs.Baselines[0])), text)
	if _, err := config.Parse(d.path, content); err != nil {
		return Outcome{}, fmt.Errorf("%s already has a line for baselines; remove it, and try again", d.path)
	}
	summary := "a first line that names it"
	if policy := d.inputs.Rule.Policy; policy != "" && settings.Rule.Policy == "" {
		if _, err := config.Parse(d.path, addPolicy(content, policy)); err == nil {
			content, summary = addPolicy(content, policy), summary+", and the policy "+string(policy)
		}
	}
	d.outcome.add(d.path, content, summary)
	d.describeFirstReview(days)
	return d.outcome, nil
}

var ruleHeader = regexp.MustCompile(`(?m)^\s*\[rule\].*\n`)

// addPolicy puts the policy first in the configuration's [rule], or else gives it such a table.
func addPolicy(content []byte, policy model.Policy) []byte {
	line := fmt.Appendf(nil, "policy = %q\n", policy)
	if header := ruleHeader.FindIndex(content); header != nil {
		return slices.Concat(content[:header[1]], line, content[header[1]:])
	}
	return slices.Concat(content, []byte("\n[rule]\n"), line)
}

// makeRoomForResults names a folder for results that are still in CI, and in place of a harness's undated output,
// which its next run would replace.
func (d *draft) makeRoomForResults() {
	isLoose := func(root string) bool {
		file := d.results[root]
		return file != nil && len(file.runs) > 0 && !file.isDated() && file.format != formats.Table
	}
	if at := slices.IndexFunc(d.inputs.Results, isLoose); at >= 0 {
		d.loose = d.inputs.Results[at]
	}
	named := slices.DeleteFunc(d.inputs.Results, isLoose)
	if d.loose != "" && !slices.ContainsFunc(named, isFolder) || len(d.fetches) > 0 && len(named) == 0 {
		d.outcome.folders = []string{filepath.Join(d.dir, "results")}
	}
	d.inputs.Results = slices.Concat(d.outcome.folders, named)
}

func (d *draft) addConfiguration() {
	owners := d.readCodeowners()
	models := groupModels(d.documents, owners)
	summary := words.Count(len(models), "model") + " in " + words.Count(len(d.documents), "baseline file")
	if len(d.documents) == 0 {
		summary = "no baselines yet"
	} else if owners.file != "" {
		summary += ", with owners from " + owners.file
	}
	d.outcome.add(d.path, []byte(d.configText(models)), summary)
}
