package match

import (
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
)

// differences lists the paths that differ, if both sides are states of the repository.
func differences(old, new *side) ([]string, error) {
	switch {
	case old.top == "" || new.top == "":
		return nil, nil
	case old.tree != nil:
		return old.tree.Differences(new.tree)
	}
	return new.tree.Differences(nil)
}

// movedFiles returns the changed files outside the side's baselines that hold numbers which only the other side has.
// They are where a file came from, or went to.
func (s *side) movedFiles(formats baseline.Formats, other *side, differing []string) []*baseline.Document {
	missing := numbersOf(other.Documents)
	for number := range numbersOf(s.Documents) {
		delete(missing, number)
	}
	if len(missing) == 0 {
		return nil
	}
	loaded := map[string]bool{}
	for _, document := range s.Documents {
		loaded[s.realPath(strings.TrimPrefix(document.Path, s.source.Show("")))] = true
	}
	var moved []*baseline.Document
	for _, file := range differing {
		location := filepath.Join(s.top, file)
		if !formats.MayHold(file) || loaded[s.realPath(location)] {
			continue
		}
		// Nobody named the file, so it is no fault if it is absent or cannot be read.
		found, _ := formats.LoadFrom(s.source, []string{location}, baseline.Searched)
		for _, document := range found.Documents {
			for number := range numbersOf([]*baseline.Document{document}) {
				document.Moved = document.Moved || missing[number]
			}
			if document.Moved {
				moved = append(moved, document)
			}
		}
	}
	return moved
}

func (s *side) realPath(location string) string {
	real, _, _ := s.source.Resolve(location)
	return real
}

// numbersOf returns what the documents have numbers for, whatever their files, workloads and loads.
func numbersOf(documents []*baseline.Document) map[model.Address]bool {
	numbers := map[model.Address]bool{}
	for _, c := range baseline.CasesOf(documents) {
		for _, number := range c.Numbers {
			numbers[model.Address{Test: c.Test, Case: c.Family, Metric: number.Metric}] = true
		}
	}
	return numbers
}

// WithoutMoved returns the documents that are among the baselines.
func WithoutMoved(documents []*baseline.Document) []*baseline.Document {
	return slices.DeleteFunc(slices.Clone(documents), func(d *baseline.Document) bool { return d.Moved })
}
