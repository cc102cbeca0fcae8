// Package action reads the files of github-action-benchmark: the history that it keeps, and the custom JSON that
// it takes. The suite is the model, the benchmark the config, and the unit the metric.
package action

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model/quantity"
)

// History is data.js, or the same without its prefix, as external-data-json-path keeps it.
var History = results.Format{
	Name:        "github-action-benchmark history",
	Recognises:  recognisesHistory,
	Read:        readHistory,
	TypicalKeys: []string{"repoUrl", "benches"},
}

var prefix = regexp.MustCompile(`^\s*window\.BENCHMARK_DATA\s*=`)

func recognisesHistory(f *results.File) bool {
	if f.JSON.Exists() {
		return f.JSON.Has("entries", "lastUpdate", "repoUrl")
	}
	return prefix.Match(f.Text) || path.Base(f.Name) == "data.js" && len(bytes.TrimSpace(f.Text)) == 0
}

func readHistory(f *results.File) error {
	document, err := documentOf(f)
	if err != nil {
		return fmt.Errorf("%w; fetch it again or remove it", err)
	}
	f.OwnCommits = true
	batch := f.NewBatch()
	for suite, entries := range document.Get("entries").Members() {
		for _, entry := range entries.Elements() {
			at := f.TimeOf(entry.Get("date").Text())
			benches := entry.Get("benches")
			if at.IsZero() || benches.Kind() != jsontree.Array {
				batch.Skip(suite.Text(), entry.Errorf("an entry lacks its date or its benches"))
				continue
			}
			record := results.Record{Time: at, Commit: entry.At("commit", "id").Text()}
			addBenches(batch, record, suite.Text(), entry.Get("tool").Text(), benches.Elements())
			batch.Flush()
		}
	}
	return batch.Close()
}

// documentOf blanks the prefix, so that an error has its true line and column.
func documentOf(f *results.File) (jsontree.Value, error) {
	if f.JSON.Exists() {
		return f.JSON, nil
	}
	text := bytes.Clone(bytes.TrimRight(f.Text, "; \t\r\n"))
	for i := range len(prefix.Find(text)) {
		if text[i] != '\n' {
			text[i] = ' '
		}
	}
	return jsontree.Parse(text)
}

// Custom is an array of {name, unit, value}, for the tools customBiggerIsBetter and customSmallerIsBetter.
var Custom = results.Format{
	Name:       "github-action-benchmark custom JSON",
	Recognises: func(f *results.File) bool { return slices.ContainsFunc(f.JSON.Elements(), isBench) },
	Read:       readCustom,
	Opening:    regexp.MustCompile(`^\s*\[\s*\{(\s*"(name|unit|value|range|extra)"\s*:\s*("[^"]*"|[^",}]*)\s*[,}]){3}`),
}

// tableKeys would tell lines of one name apart, which this format cannot do.
var tableKeys = []string{"date", "day", "time", "timestamp", "datetime", "model", "config", "metric", "build", "run"}

func isBench(object jsontree.Value) bool {
	for key := range object.Members() {
		if slices.Contains(tableKeys, strings.ToLower(key.Text())) {
			return false
		}
	}
	return object.Has("name", "value", "unit")
}

func readCustom(f *results.File) error {
	batch := f.NewBatch()
	addBenches(batch, results.Record{}, "", toolNamedBy(f.Name), f.JSON.Elements())
	return batch.Close()
}

// toolNamedBy finds the tool in a file's name. The content does not say it: the workflow does.
func toolNamedBy(name string) string {
	folded := strings.Join(quantity.Words(path.Base(name)), "")
	switch {
	case strings.Contains(folded, "biggerisbetter"):
		return "customBiggerIsBetter"
	case strings.Contains(folded, "smallerisbetter"):
		return "customSmallerIsBetter"
	}
	return "custom"
}
