package results

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// matrixCounts are an entry's numbers that describe it and measure nothing.
var matrixCounts = []string{"references", "warmup_succeeded", "attempted", "succeeded", "failed", "size", "case", "engine", "profile"}

// readMatrix reads a serving matrix: results by engine, profile and case.
func readMatrix(s *source) error {
	schema, entries := s.json.Get("schema"), s.json.Get("results").Elements()
	if !schema.Exists() || !slices.ContainsFunc(entries, func(entry jsontree.Value) bool { return entry.Get("case").Exists() }) {
		return errOtherFormat
	}
	if schema.Float() != 1 {
		return fmt.Errorf("it is a serving matrix of schema %s, and this plumbline reads schema 1; upgrade plumbline", schema.Raw())
	}
	at, _ := s.parseTime(s.json.Get("date").Text())
	for i, entry := range entries {
		if entry.Get("case").Text() == "" {
			s.skip(s.file, fmt.Errorf("result %d has no case; give it one", i+1))
			continue
		}
		result := &Result{Run: model.Run{Failure: matrixFailure(entry), Repeated: true}}
		for key, value := range entry.Members() {
			if reading, isReading := readingOf(value); isReading && !slices.Contains(matrixCounts, key.Text()) {
				s.addReading(key.Bytes(), reading)
			}
		}
		if err := s.takeReadings(&result.Run); err != nil {
			s.skip(s.file, fmt.Errorf("result %d: %w", i+1, err))
			continue
		}
		result.Subject = &Subject{
			Model:    cmp.Or(s.json.Get("model").Text(), defaultName),
			Config:   entry.Get("case").Text(),
			Engine:   entry.Get("engine").Text(),
			Profile:  entry.Get("profile").Text(),
			Hardware: s.json.Get("hardware").Text(),
			// A failed entry's warm-up failed with it; it is a failure of the warm series.
			Cold: result.Failure == "" && entry.Get("warmup_succeeded").Float() == 0,
		}
		s.add(result, at)
	}
	return nil
}

func matrixFailure(entry jsontree.Value) string {
	attempted, succeeded := entry.Get("attempted"), entry.Get("succeeded")
	if strings.EqualFold(entry.Get("status").Text(), "PASS") && !(entry.Get("failed").Float() > 0) && !(succeeded.Float() < attempted.Float()) {
		return ""
	}
	return fmt.Sprintf("FAIL %s/%s", cmp.Or(succeeded.Canonical(), "?"), cmp.Or(attempted.Canonical(), "?"))
}
