package source

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model"
	"plumbline/model/quantity"
)

// The captures that describe a run, and so do not join its config.
const (
	date   = "date"
	build  = "build"
	commit = "commit"
	branch = "branch"
	url    = "url"
	failed = "failed"
)

var ofTheRun = []string{date, build, commit, branch, url, failed}

// reader gathers the runs of one file.
type reader struct {
	file    *results.File
	root    jsontree.Value
	runs    []*run
	byKey   map[runKey]*run
	noMatch error // of the first pattern that found nothing
}

// runKey tells a file's runs apart. It leaves out the time of day, which would hide that two loads of a sweep have one
// name.
type runKey struct {
	pattern.Identity
	day                   model.Date
	build, commit, branch string
}

type run struct {
	results.Record
	readings []results.Reading
	places   map[string]string // by metric
	tally    outcome.Tally
	failed   string // the text of that field
}

func (r *reader) read(p part) error {
	var numbers []pattern.Match[jsontree.Value]
	for _, numberPattern := range p.NumberPatterns {
		matches, err := pattern.Find(numberPattern, pattern.JSON{}, r.root, results.IsReading)
		r.noMatch = cmp.Or(r.noMatch, err)
		numbers = append(numbers, matches...)
		r.skipMisspelled(p, numberPattern)
	}
	if len(numbers) == 0 {
		return nil
	}
	fields, err := r.findFields(p)
	if err := cmp.Or(err, checkFields(fields, numbers)); err != nil {
		return err
	}
	for _, number := range numbers {
		if err := r.add(p, number, fields); err != nil {
			return err
		}
	}
	return nil
}

var nearlyNumber = regexp.MustCompile(`^[-+]?\d[\d.,'\pZ]*[\pL%/]*$`)

func isMisspelled(value jsontree.Value) bool {
	return !results.IsReading(value) && value.Kind() == jsontree.String && nearlyNumber.Match(value.Bytes())
}

// skipMisspelled reports a metric's value such as "1,900" or "12 ms". Other text is passed over.
func (r *reader) skipMisspelled(p part, numbers *pattern.Pattern) {
	matches, _ := pattern.Find(numbers, pattern.JSON{}, r.root, isMisspelled) // most files have none
	for _, match := range matches {
		id := p.Name(slices.Concat(p.captures, match.Captures)).Identity(ofTheRun...)
		if !p.Ignored(id) && (numbers.EndsOnKey() || meaning.IsMetric(id.Metric)) {
			place := strings.Join(match.Path, "/")
			r.file.Skip(fmt.Errorf("/%s is %s; write a plain number", place, quantity.Quote(match.Node.Text())))
			return
		}
	}
}

func (r *reader) add(p part, number pattern.Match[jsontree.Value], fields []field) error {
	place := "/" + strings.Join(number.Path, "/")
	captures := slices.Concat(p.captures, number.Captures)
	for _, f := range fields {
		text, found := f.textFor(number.Path)
		if !found && !isOptional(f.Name) {
			return fmt.Errorf("%s has no %s at %s; correct the [[source]]'s fields", place, f.Name, f.Pattern)
		}
		if slices.Contains(ofTheRun, f.Name) && text != "" { // the file's own word wins over its path's
			captures = slices.DeleteFunc(captures, func(c pattern.Capture) bool { return c.Name == f.Name })
		}
		captures = append(captures, pattern.Capture{Name: f.Name, Text: text})
	}
	named := p.Name(captures)
	id := named.Identity(ofTheRun...)
	if p.Ignored(id) {
		return nil
	}
	own, err := r.runOf(named, id)
	if err != nil {
		return err
	}
	if first, taken := own.places[id.Metric]; taken {
		if first == place && own.holds(id.Metric, number.Node.Float()) { // two patterns found it
			return nil
		}
		return pattern.Twice(id, first, place)
	}
	own.places[id.Metric] = place
	own.tally.Note(outcome.KindOf(id.Metric), id.Metric, number.Node.Canonical(), '.')
	own.readings = append(own.readings, p.reading(id.Metric, number.Node.Float()))
	return nil
}

func (r *run) holds(metric string, value float64) bool {
	return slices.ContainsFunc(r.readings, func(reading results.Reading) bool {
		return reading.Metric == metric && (reading.Value == value || math.IsNaN(reading.Value))
	})
}

// reading lets a unit in the file's own name for a metric win over the source's.
func (p part) reading(metric string, value float64) results.Reading {
	reading := results.Reading{Metric: metric, Value: value, Better: p.Better}
	if p.Unset.Known && value == p.Unset.Value {
		reading.Value = math.NaN()
	}
	if _, inName := quantity.UnitOf(metric); !inName || metric == p.Set[pattern.Metric] {
		reading.Unit = p.Unit
	}
	return reading
}

func (r *reader) runOf(named pattern.Named, id pattern.Identity) (*run, error) {
	record := results.Record{
		Build:  named.Text(build),
		Commit: named.Text(commit),
		Branch: named.Text(branch),
		URL:    named.Text(url),
	}
	key := runKey{Identity: id.Folded(), build: record.Build, commit: record.Commit, branch: record.Branch}
	key.Metric = ""
	if text := named.Text(date); text != "" {
		record.Time = r.file.TimeOf(text)
		if record.Time.IsZero() {
			record.Time = r.file.TimeOf(strings.ReplaceAll(text, "_", "-"))
		}
		if record.Time.IsZero() {
			const noDate = "its date is %s, which is no date, or could be read in two ways; write it like 2026-06-01"
			return nil, fmt.Errorf(noDate, quantity.Quote(text))
		}
		key.day = model.DateOf(record.Time)
	}
	if r.byKey[key] == nil {
		record.Subject = r.file.Share(results.Subject{
			Model: id.Model, Config: id.Config, Hardware: id.Hardware,
			ZeroIsValid: outcome.ZeroIsValid,
		})
		r.byKey[key] = &run{Record: record, places: map[string]string{}}
		r.runs = append(r.runs, r.byKey[key])
	}
	r.byKey[key].noteFailed(named.Text(failed))
	return r.byKey[key], nil
}

// noteFailed takes the field once for a run, though each of its numbers repeats it.
func (r *run) noteFailed(text string) {
	if text != r.failed {
		r.failed = text
		r.tally.Note(outcome.Lost, failed, text, '.')
	}
}

var errNoNumbers = errors.New("correct the [[source]], or make its files leave this one out")

func (r *reader) finish() error {
	if len(r.runs) == 0 {
		return fmt.Errorf("%w; %w", cmp.Or(r.noMatch, errors.New("it has only metrics that are ignored")), errNoNumbers)
	}
	for _, one := range r.runs {
		recordOf := func(reading results.Reading) results.Record {
			return one.tally.SettleFor(outcome.KindOf(reading.Metric), reading.Metric, r.file.Options, one.Record)
		}
		parts := model.GroupBy(one.readings, recordOf) // several, if lost requests drop only some metrics
		for _, readings := range parts {
			record := recordOf(readings[0])
			record.Sparse = len(parts) > 1
			if err := r.file.Add(record, readings...); err != nil {
				return err
			}
		}
	}
	return nil
}
