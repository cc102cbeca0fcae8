package setup

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"plumbline/data/formats"
	"plumbline/model"
	"plumbline/model/words"
)

// mostNamed is how many files one line names.
const mostNamed = 3

func (d *draft) sayf(format string, args ...any) {
	d.outcome.Lines = append(d.outcome.Lines, fmt.Sprintf(format, args...))
}

func (d *draft) warn(message string) {
	d.outcome.Warnings = append(d.outcome.Warnings, model.Warning{Message: message, OfThisRun: true})
}

func someFiles(locations []string) string {
	return filepath.ToSlash(words.Some(locations, mostNamed, ", "))
}

// describeResults gives a line to each format.
func (d *draft) describeResults() {
	byFormat := map[string]foundResults{}
	for location, file := range d.results {
		if byFormat[file.format] == nil {
			byFormat[file.format] = foundResults{}
		}
		byFormat[file.format][location] = file
	}
	for _, format := range slices.Sorted(maps.Keys(byFormat)) {
		files := byFormat[format]
		roots := files.roots(d.dir)
		where := words.Count(len(files), "file") + " in " + someFiles(roots)
		if files[roots[0]] != nil && len(roots) == len(files) {
			where = someFiles(roots)
		}
		d.sayf("Results: %s (%s), %s.", where, format, files.dates())
	}
}

func (f foundResults) dates() string {
	days := slices.Sorted(maps.Values(f.builds()))
	if len(days) == 0 {
		return "with no date"
	}
	window := model.Window{From: days[0], To: days[len(days)-1]}
	return words.Join(", ", window.Dates(), words.Nonzero(len(f.undated()), "with no date"))
}

// describeBaselines gives a line to each built-in layout, and one to the files that need a layout of their own.
func (d *draft) describeBaselines() {
	files := map[string][]string{}
	numbers := map[string]int{}
	for _, document := range d.documents {
		layout := document.Traits.Name
		files[layout] = append(files[layout], document.Path)
		for _, c := range document.Cases {
			numbers[layout] += len(c.Numbers)
		}
	}
	for _, layout := range slices.Sorted(maps.Keys(files)) {
		count := words.Count(numbers[layout], "number")
		d.sayf("Baselines: %s (%s layout), %s.", someFiles(files[layout]), layout, count)
	}
	others := words.Each(d.shapes, func(s *shape) string { return s.file })
	if len(others) > 0 {
		d.sayf("Not read until a [[layout]] says what the keys mean: %s.", someFiles(others))
	}
}

func (d *draft) unreadableResults() []model.Warning {
	var warnings []model.Warning
	for _, location := range slices.Sorted(maps.Keys(d.unreadable)) {
		warnings = append(warnings, d.unreadable[location])
	}
	return warnings
}

func (d *draft) nothingFound() error {
	const remedy = "give --baselines PATH or --results PATH, or describe your own JSON with a [[source]] in " +
		"plumbline.toml (docs/layouts.md)"
	if unreadable := d.unreadableResults(); len(unreadable) > 0 {
		return fmt.Errorf("found no baseline files, and no results that can be read; %s\n%s", remedy, unreadable[0])
	}
	return errors.New("found neither baseline files nor results here; " + remedy)
}

// describeNext says what stands between the user and a first review.
func (d *draft) describeNext() {
	for _, f := range d.fetches {
		if isFilledIn(f) {
			d.sayf("CI: `plumbline fetch` downloads the results of %s; check its [[fetch]] first.", f.Name())
		} else {
			d.sayf("CI: fill in the [[fetch]] in %s, and `plumbline fetch` downloads the results.", d.path)
		}
	}
	builds, undated := d.results.builds(), d.results.undated()
	if !d.hasBaselines() {
		d.sayf("Next: after that fetch, `plumbline init` again makes the first baselines.")
		return
	}
	if len(d.documents) == 0 {
		d.sayf("Next: fill in the [[layout]] in %s; then `plumbline plan` shows what it reads.", d.path)
	}
	switch {
	case len(d.inputs.Results) == 0:
		d.sayf("No results were found here; set results in it to where the nightly results are.")
	case len(d.documents) == 0:
	case len(builds) > 0 || len(undated) == 0:
		d.describeFirstReview(len(builds))
	case d.results[undated[0]].format == formats.Table:
		d.sayf("Next: a review needs dates. Add a date column, or put each table in a folder named for its day.")
	case d.loose != "":
		const record = "Next: a review needs dates. `plumbline record %s` files a run under today's."
		d.sayf(record, words.ShellQuote(filepath.ToSlash(d.loose)))
	default:
		folder := filepath.ToSlash(filepath.Join(d.inputs.Results[0], "YYYY-MM-DD"))
		d.sayf("Next: a review needs dates. Move each run to a folder named for its day, as %s.", folder)
	}
}

// describeFirstReview gives the flag for results that are as yet too few for the rule.
func (d *draft) describeFirstReview(builds int) {
	wanted := d.inputs.Rule.Rule(model.DefaultWindowDays).MinRuns
	if builds == 0 || builds >= wanted {
		d.sayf("Next: `plumbline` opens the first review; `plumbline nightly` judges the newest build.")
		return
	}
	const early = "Next: `plumbline --min-runs 1` opens a first review of %s; the rule usually wants %d."
	d.sayf(early, words.Count(builds, "build"), wanted)
}
