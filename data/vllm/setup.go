package vllm

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
)

// setup is an entry, as the baseline.Setup of its case.
type setup struct {
	entry *Entry
	loads []baseline.Load
}

// entryOf returns the entry of a case that Layout read.
func entryOf(c *baseline.Case) *Entry { return c.Setup.(setup).entry }

func (s setup) Settings() *model.Settings { return s.entry.Settings }

func (s setup) LoadSettings(load int) *model.Settings {
	entry := s.entry
	values := maps.Clone(entry.Settings.Values)
	maps.Copy(values, entry.Workload.Values)
	values["prompts"] = entry.Loads[load].Prompts
	values["load"] = entry.Loads[load].Pace.Label()
	values["enabled"] = strconv.FormatBool(!entry.Disabled)
	values["skip-performance-assertion"] = strconv.FormatBool(entry.Unasserted)
	return &model.Settings{Values: values}
}

func (s setup) Workload(loads []int) string {
	var parts []string
	for key, value := range s.entry.Workload.Values {
		parts = append(parts, key+"="+value)
	}
	for _, load := range loads {
		parts = append(parts, s.loads[load].Key+" "+s.entry.Loads[load].Prompts)
	}
	slices.Sort(parts)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(parts, "\n"))))
}
