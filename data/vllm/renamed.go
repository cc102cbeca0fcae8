package vllm

import (
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
)

// entriesOf returns a case's entry, and then as it would be under each other name that differs in nothing else.
func entriesOf(c *baseline.Case, otherNames []model.Name) []*Entry {
	entries := []*Entry{entryOf(c)}
	rest := strings.TrimSpace(strings.TrimPrefix(c.Key, entries[0].Name))
	for _, name := range otherNames {
		if own, sameRest := strings.CutSuffix(name.Case, rest); sameRest {
			other := *entries[0]
			other.Test, other.Name = name.Test, strings.TrimSpace(own)
			entries = append(entries, &other)
		}
	}
	return entries
}

// unknownTest returns the test of an Omni or TTS run, if no file has it. An older result has it only in its file's
// name, before any hardware, the entry's name and the dataset.
func (m *matcher) unknownTest(run *RunIdentity) string {
	test := run.Test
	for _, targets := range m.byTest {
		for _, t := range targets {
			head, hasDataset := strings.CutSuffix(run.Head, "_"+t.entry.Dataset)
			if run.Test != "" || !hasDataset {
				continue
			}
			head = strings.TrimSuffix(head, "_"+t.entry.Name)
			if hardware := m.hardwareAtEnd(head); hardware != "" {
				head = strings.TrimSuffix(head, "_"+hardware)
			}
			if test == "" || len(head) < len(test) {
				test = head
			}
		}
	}
	if m.byTest[test] != nil {
		return ""
	}
	return test
}
