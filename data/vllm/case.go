package vllm

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/words"
)

func newCase(entry *Entry) *baseline.Case {
	loads := nameLoads(entry.Loads)
	return &baseline.Case{
		ModelID:    cmp.Or(entry.ModelID, entry.Test),
		Test:       entry.Test,
		Key:        entry.Identity(),
		Family:     entry.Family(),
		Label:      labelOf(entry),
		Loads:      loads,
		Setup:      setup{entry, loads},
		Listed:     entry.Listed,
		Unasserted: entry.Unasserted,
		Disabled:   entry.Disabled,
	}
}

func labelOf(entry *Entry) baseline.Label {
	label := baseline.Label{Name: entry.Dataset, Size: entry.Size, Detail: words.Join(" ", entry.Task, entry.Phase)}
	if entry.Name != "" {
		label.Name = entry.Name
		label.Detail = words.Join(" ", entry.Dataset, label.Detail)
	}
	if entry.TextOnly() {
		label.Mode = "text-only"
	} else {
		label.Detail = words.Join(" ", label.Detail, entry.Modalities)
	}
	return label
}

// nameLoads names each load by its pace. Where paces repeat, it adds the number of prompts, and then a count.
func nameLoads(loads []Load) []baseline.Load {
	paces := map[Pace]int{}
	for _, load := range loads {
		paces[load.Pace]++
	}
	named := make([]baseline.Load, len(loads))
	seen := map[string]int{}
	for i, load := range loads {
		suffix := ""
		if paces[load.Pace] > 1 {
			suffix = "n=" + load.Prompts
		}
		name := load.Pace.String() + suffix
		seen[name]++
		if seen[name] > 1 {
			suffix += "#" + strconv.Itoa(seen[name])
		}
		named[i] = baseline.Load{
			Key:   words.Join(" ", load.Pace.String(), suffix),
			Label: words.Join(" ", load.Pace.Label(), suffix),
			Index: load.Index,
		}
	}
	return named
}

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

// separateTwins extends the keys of twins, which are cases that share an identity and a load,
// with the settings in which they differ, or failing that with their order.
func separateTwins(cases []*baseline.Case) {
	type sharedLoad struct{ test, key, load string }
	byLoad := map[sharedLoad][]target{}
	for _, c := range cases {
		for i, load := range c.Loads {
			shared := sharedLoad{c.Test, c.Key, load.Key}
			byLoad[shared] = append(byLoad[shared], target{c: c, index: i})
		}
	}
	type extendedKey struct{ test, key, suffix string }
	seen := map[extendedKey]int{}
	for _, c := range cases {
		differences := map[string]bool{}
		hasTwin := false
		for i, load := range c.Loads {
			for _, twin := range byLoad[sharedLoad{c.Test, c.Key, load.Key}] {
				if twin.c == c {
					continue
				}
				hasTwin = true
				changes := model.DiffSettings(twin.c.Setup.LoadSettings(twin.index), c.Setup.LoadSettings(i))
				for _, change := range changes {
					differences[change.Key+"="+change.New] = true
				}
			}
		}
		if !hasTwin {
			continue
		}
		suffix := strings.Join(slices.Sorted(maps.Keys(differences)), " ")
		extended := extendedKey{c.Test, c.Key, suffix}
		seen[extended]++
		if seen[extended] > 1 {
			suffix = words.Join(" ", suffix, "#"+strconv.Itoa(seen[extended]))
		}
		c.Key = words.Join(" ", c.Key, suffix)
		c.Label.Detail = words.Join(" ", c.Label.Detail, suffix)
	}
}
