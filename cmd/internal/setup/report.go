package setup

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/model"
	"plumbline/model/words"
)

// mostNamed is how many files one line names.
const mostNamed = 3

func (d *draft) sayf(format string, args ...any) {
	d.outcome.Lines = append(d.outcome.Lines, fmt.Sprintf(format, args...))
}

func (d *draft) warn(file, message string) {
	d.outcome.Warnings = append(d.outcome.Warnings, model.Warning{File: filepath.ToSlash(file), Message: message})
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
	days := f.days()
	if len(days) == 0 {
		return "with no date"
	}
	window := model.Window{From: days[0], To: days[len(days)-1]}
	return words.Join(", ", window.Dates(), words.Nonzero(len(f.undated()), "with no date"))
}

// describeBaselines gives a line to each built-in layout, and shows what each proposal reads.
func (d *draft) describeBaselines() {
	files := map[string][]string{}
	numbers := map[string]int{}
	for _, document := range d.documents {
		layout := document.Layout.Traits().Name
		count, _ := d.known.Count(document)
		files[layout] = append(files[layout], document.Path)
		numbers[layout] += count
	}
	for _, layout := range slices.Sorted(maps.Keys(files)) {
		count := words.Count(numbers[layout], "number")
		d.sayf("Baselines: %s (%s layout), %s.", someFiles(files[layout]), layout, count)
	}
	for i, p := range d.proposals {
		switch numbers := words.Count(p.numbers, "number"); {
		case p.confirmed:
			d.sayf("Baselines: %s (a new [[layout]]), %s, %d with results:", p.Files[0], numbers, p.joined)
		default:
			d.sayf("Perhaps baselines: %s. No result confirms it, so its [[layout]] is commented out.", p.Files[0])
		}
		if i < mostNamed {
			for _, line := range p.sample() {
				d.sayf("  %s", line)
			}
		}
	}
}

// describePassedOver gives a line to each reason.
func (d *draft) describePassedOver() {
	byReason := map[reason][]string{}
	for _, f := range d.findings {
		if _, isDamagedResult := d.unreadable[f.location]; f.reason != "" && !isDamagedResult {
			byReason[f.reason] = append(byReason[f.reason], f.location)
		}
	}
	damaged := slices.DeleteFunc(slices.Sorted(maps.Keys(d.unreadable)), d.holdsBaselines)
	if len(damaged) > 0 {
		const unreadable = "Passed over %s of results that could not be read: %s."
		d.sayf(unreadable, words.Count(len(damaged), "file"), someFiles(damaged))
	}
	if len(damaged) > 0 && (!d.needsBaselines() || len(d.inputs.Results) == 0) { // or else a warning gives the cause
		d.sayf("  %s: %s.", filepath.ToSlash(damaged[0]), d.unreadable[damaged[0]])
	}
	for _, why := range reasons {
		if files := byReason[why]; len(files) > 0 {
			d.sayf("Passed over %s %s: %s.", words.Count(len(files), "file"), why, someFiles(files))
		}
	}
}

func (d *draft) holdsBaselines(location string) bool {
	isProposed := func(f finding) bool { return f.location == location && f.proposal != nil }
	isLoaded := func(document *baseline.Document) bool { return filepath.Clean(document.Path) == location }
	return slices.ContainsFunc(d.findings, isProposed) || slices.ContainsFunc(d.documents, isLoaded)
}

// describeNext says what stands between the user and a first review.
func (d *draft) describeNext() {
	days, undated := d.results.days(), d.results.undated()
	if len(d.documents) == 0 {
		d.sayf("Next: check the [[layout]] in %s, and switch it on as it says there.", d.path)
	}
	switch {
	case len(d.inputs.Results) == 0:
		d.sayf("No results were found here; set results in it to where the nightly results are.")
	case len(d.documents) == 0:
	case len(days) > 0 || len(undated) == 0:
		d.describeFirstReview(days)
	case d.results[undated[0]].format == formats.Table:
		d.sayf("Next: a review needs dates. Add a date column, or put each table in a folder named for its day.")
	case d.loose != "":
		const record = "Next: a review needs dates. `plumbline record %s` files a run under today's."
		d.sayf(record, words.ShellQuote(filepath.ToSlash(d.loose)))
	default:
		folder := filepath.ToSlash(filepath.Join(d.inputs.Results[0], "YYYY-MM-DD"))
		d.sayf("Next: a review needs dates. Move each run to a folder named for its day, as %s.", folder)
		d.sayf("`plumbline record FILE` does so for a new run that was written elsewhere.")
	}
}

// describeFirstReview gives the flags for results that are as yet too few for the rule.
func (d *draft) describeFirstReview(days []model.Date) {
	const window = model.DefaultWindowDays
	isOld := func(day model.Date) bool { return day <= days[len(days)-1]-window }
	recent := slices.DeleteFunc(slices.Clone(days), isOld)
	wanted := window - d.inputs.Rule.Rule(window).MaxMissingDays
	if len(days) == 0 || len(recent) >= wanted {
		d.sayf("Next: `plumbline` opens the first review; `plumbline plan` prints its rows.")
		return
	}
	spans := model.DateSpans(recent)
	d.sayf("The rule wants runs on %d of the last %d days, and these have %d.", wanted, window, len(recent))
	d.sayf("Next: `plumbline --from %s --min-runs 1` opens a first review of what there is.", spans[len(spans)-1][0])
}
