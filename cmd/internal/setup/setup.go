// Package setup writes a first plumbline.toml, and a first baseline file for a project that has only results.
package setup

import (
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
	inputs    config.Inputs
	progress  *results.Progress
	outcome   Outcome

	results        foundResults
	measuredModels map[string]bool
	unreadable     map[string]model.Warning // by location, for the files that look like results

	loose     string       // the first undated output that lies in no folder of results
	surveyed  []model.Date // the days of the results that first baselines were made from
	documents []*baseline.Document
	shapes    []*shape // of the files that need a [[layout]]
	fetches   []config.Fetch
}

var noSettings = &config.Config{}

func newDraft(path string, inputs config.Inputs, progress *results.Progress) *draft {
	return &draft{path: path, dir: filepath.Dir(path), inputs: inputs, progress: progress}
}

func (d *draft) request(settings *config.Config) match.Request {
	request := match.NewRequest(settings, d.inputs)
	request.Progress = d.progress
	return request
}

// Prepare makes a configuration for path, for the inputs given and whatever else it finds beside it.
func Prepare(ctx context.Context, path string, inputs config.Inputs, progress *results.Progress) (Outcome, error) {
	d := newDraft(path, inputs, progress)
	if err := d.scanResults(ctx); err != nil {
		return Outcome{}, err
	}
	if err := d.findBaselines(ctx); err != nil {
		return Outcome{}, err
	}
	if len(inputs.Results) == 0 {
		d.inputs.Results = d.results.roots(d.dir)
	}
	d.describeResults()
	d.describeBaselines()
	hasBaselines := len(d.documents)+len(d.shapes) > 0
	hasResults := len(d.inputs.Results) > 0
	d.fetches = findFetches(d.dir)
	if !hasBaselines && !hasResults && len(d.fetches) == 0 {
		return Outcome{}, d.nothingFound()
	}
	if !hasBaselines && hasResults {
		if err := d.createBaselines(ctx, d.placeFor(inputs.Baselines), noSettings); err != nil {
			return Outcome{}, err
		}
	}
	d.outcome.Warnings = append(d.outcome.Warnings, d.unreadableResults()...)
	if len(inputs.Results) == 0 {
		d.makeRoomToRecord()
	}
	d.makeRoomToFetch()
	d.addConfiguration()
	d.describeFetches()
	d.describeNext()
	return d.outcome, nil
}

// Complete gives first baselines to a configuration that names only results, with a policy if it has none.
func Complete(ctx context.Context, settings *config.Config, inputs config.Inputs) (Outcome, error) {
	d := newDraft(settings.Path, inputs, &results.Progress{})
	raw, err := textfile.Read(d.path)
	if err != nil {
		return Outcome{}, err
	}
	if err := d.createBaselines(ctx, d.placeFor(inputs.Baselines), settings); err != nil {
		return Outcome{}, err
	}
	text, _ := textfile.Decode(raw)
	line := "baselines = [" + quote(relativeTo(d.dir, d.inputs.Baselines[0])) + "]\n"
	content := slices.Concat([]byte(line), text)
	if !isConfiguration(d.path, content) {
		return Outcome{}, fmt.Errorf("%s already has a line for baselines; remove it, and try again", d.path)
	}
	summary := "a first line that names it"
	if policy := d.inputs.Rule.Policy; policy != "" && settings.Rule.Policy == "" {
		if withPolicy := addPolicy(content, policy); isConfiguration(d.path, withPolicy) {
			content, summary = withPolicy, summary+", and the policy "+string(policy)
		}
	}
	d.outcome.add(d.path, content, summary)
	d.describeFirstReview(len(d.surveyed))
	return d.outcome, nil
}

func isConfiguration(path string, content []byte) bool {
	_, err := config.Parse(path, content)
	return err == nil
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

// placeFor returns where the first baselines go.
func (d *draft) placeFor(named []string) string {
	if len(named) > 0 {
		return named[0]
	}
	return d.dir
}

// recordFolder is where a project whose results have no place yet keeps them.
const recordFolder = "results"

// makeRoomToRecord names a folder in place of a harness's undated output, which the next run would replace.
func (d *draft) makeRoomToRecord() {
	isLoose := func(root string) bool {
		file := d.results[root]
		return file != nil && len(file.runs) > 0 && !file.isDated() && file.format != formats.Table
	}
	at := slices.IndexFunc(d.inputs.Results, isLoose)
	if at < 0 {
		return
	}
	d.loose = d.inputs.Results[at]
	d.inputs.Results = slices.DeleteFunc(d.inputs.Results, isLoose)
	if !slices.ContainsFunc(d.inputs.Results, isFolder) {
		folder := filepath.Join(d.dir, recordFolder)
		d.inputs.Results = slices.Insert(d.inputs.Results, 0, folder)
		d.outcome.folders = append(d.outcome.folders, folder)
	}
}

func (d *draft) addConfiguration() {
	owners, notes := readCodeowners(d.dir)
	for _, note := range notes {
		d.warn(note)
	}
	groups := groupModels(d.documents, owners)
	summary := words.Count(len(groups), "model") + " in " + words.Count(len(d.documents), "baseline file")
	if len(d.documents) == 0 {
		summary = "no baselines yet"
	} else if owners.file != "" {
		summary += ", with owners from " + owners.file
	}
	d.outcome.add(d.path, d.configText(groups), summary)
}
