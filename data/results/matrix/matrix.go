// Package matrix reads a serving matrix: one JSON file of results by engine, profile and case.
package matrix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/data/results"
)

// Format is the serving matrix of schema 1.
var Format = results.Format{
	Name:        "serving matrix",
	Recognises:  recognises,
	Read:        read,
	TypicalKeys: []string{"schema"},
}

func recognises(f *results.File) bool {
	hasCase := func(entry jsontree.Value) bool { return entry.Has("case") }
	return f.JSON.Has("schema") && slices.ContainsFunc(f.JSON.Get("results").Elements(), hasCase)
}

func read(f *results.File) error {
	if schema := f.JSON.Get("schema"); schema.Float() != 1 {
		const remedy = "and this plumbline reads schema 1; upgrade plumbline"
		return fmt.Errorf("it is a serving matrix of schema %s, %s", schema.Raw(), remedy)
	}
	at, err := f.TimeIfAny(f.JSON.Get("date").Text())
	if err != nil {
		return err
	}
	for i, entry := range f.JSON.Get("results").Elements() {
		if entry.Get("case").Text() == "" {
			f.Skip(fmt.Errorf("result %d has no case; give it one", i+1))
		} else if err := addEntry(f, entry, at); err != nil {
			f.Skip(fmt.Errorf("result %d: %w", i+1, err))
		}
	}
	return nil
}

// notMetrics are an entry's numbers that describe it and measure nothing.
var notMetrics = []string{
	"references", "warmup_succeeded", "attempted", "succeeded", "failed", "size", "case", "engine", "profile",
}

func addEntry(f *results.File, entry jsontree.Value, at time.Time) error {
	var readings []results.Reading
	for key, value := range entry.Members() {
		if reading, ok := f.ReadingOf(key, value); ok && !slices.Contains(notMetrics, reading.Metric) {
			readings = append(readings, reading)
		}
	}
	record := results.Record{Time: at, Commit: f.JSON.Get("commit").Text(), Branch: f.JSON.Get("branch").Text()}
	countRequests(f, &record, entry)
	record.Subject = &results.Subject{
		Model:    cmp.Or(f.JSON.Get("model").Text(), results.DefaultName),
		Config:   entry.Get("case").Text(),
		Engine:   entry.Get("engine").Text(),
		Profile:  entry.Get("profile").Text(),
		Hardware: f.JSON.Get("hardware").Text(),
		// A failed entry's warm-up failed with it; it is a failure of the warm series.
		Cold: record.Failure == "" && entry.Get("warmup_succeeded").Float() == 0,
	}
	return f.Add(record, readings...)
}

// countRequests fails the record of any entry but one that passes, or that fails by as few requests as may be lost.
func countRequests(f *results.File, record *results.Record, entry jsontree.Value) {
	attempted, succeeded := entry.Get("attempted"), entry.Get("succeeded")
	status := strings.ToUpper(entry.Get("status").Text())
	requests := results.Requests{
		Asked:     attempted.Float(),
		Completed: succeeded.Float(),
		Failed:    entry.Get("failed").Float(),
	}
	counts := status == "PASS"
	if requests.Failed > 0 || requests.Completed < requests.Asked {
		f.Count(record, requests)
		counts = record.Failure == "" && (status == "PASS" || status == "FAIL")
	}
	if !counts {
		count := func(value jsontree.Value) string { return cmp.Or(value.Canonical(), "?") }
		record.Failure = "FAIL " + count(succeeded) + "/" + count(attempted)
	}
}
