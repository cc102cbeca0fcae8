package vllm

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/model"
)

// matchOmni narrows the entries that an Omni or TTS run names by its load, its workload and its audio.
func (m *matcher) matchOmni(run *RunIdentity) baseline.Match {
	named := m.namedBy(run)
	if len(named) == 0 {
		name := model.Name{Test: m.unknownTest(run)}
		return baseline.Match{Unmatched: "no baseline file has its test and dataset", Name: name}
	}
	candidates := model.Where(named, func(c candidate) bool { return run.hasPace(c.load().Pace) })
	if len(candidates) == 0 {
		load := cmp.Or(run.Pace.Label(), run.Load)
		return baseline.Match{Unmatched: fmt.Sprintf("%s has no load %s", named[0].entry.Test, load)}
	}
	if run.Audio == AudioProduced {
		candidates = model.Where(candidates, func(c candidate) bool { return !c.entry.TextOnly() })
	}
	for i, c := range candidates {
		candidates[i].failure = omniFailure(c.target, run)
	}
	candidates = prefer(candidates, sameWorkload)
	if run.Audio == AudioNone {
		candidates = prefer(candidates, func(c candidate) bool { return c.entry.TextOnly() })
		for i, c := range candidates {
			if c.failure == "" && !c.entry.TextOnly() && strings.Contains(c.gated(), "audio") {
				candidates[i].failure = "it produced no audio"
			}
		}
	}
	if run.Crashed {
		candidates = prefer(candidates, func(c candidate) bool { return c.load().Pace.IsRate == run.namesRate() })
		candidates = prefer(candidates, func(c candidate) bool { return c.gated() == run.Gated })
	}
	return only(candidates, "it has audio, and its only case is text-only")
}

func omniFailure(t target, run *RunIdentity) string {
	return workloadFailure(
		statedDifference("num_prompts", run.Prompts, t.load().Prompts),
		lengthDifference("the input length", run.InputLen, t.entry.InputLen),
		lengthDifference("the output length", run.OutputLen, t.entry.OutputLen),
	)
}

// statedDifference is difference, where both sides state a value.
func statedDifference(key, ran, want string) string {
	if ran == "" || want == "" {
		return ""
	}
	return difference(key, ran, want)
}

func lengthDifference(key, ran, want string) string {
	if ran == "na" {
		return difference(key, "", want)
	}
	return statedDifference(key, ran, want)
}

// namesRate reports whether the load in the file's name is surely a rate, which the runner spells with a point.
func (r *RunIdentity) namesRate() bool { return strings.Contains(r.Load, ".") }

func (r *RunIdentity) hasPace(pace Pace) bool {
	if r.Pace != (Pace{}) {
		return r.Pace == pace
	}
	named, _ := strconv.ParseFloat(r.Load, 64)
	return paceOf(named, 0).Value == pace.Value && (pace.IsRate || !r.namesRate())
}

// namedBy returns the loads of the entries that the run's file name can stand for. Test
// names are prefixes of each other, so the longest that fits is the one.
func (m *matcher) namedBy(run *RunIdentity) []candidate {
	if run.Test != "" {
		return m.namedIn(run.Test, run)
	}
	for cut := strings.LastIndexByte(run.Head, '_'); cut > 0; cut = strings.LastIndexByte(run.Head[:cut], '_') {
		if candidates := m.namedIn(run.Head[:cut], run); len(candidates) > 0 {
			return candidates
		}
	}
	return nil
}

// namedIn is namedBy within one test. An entry whose own name is in the file's name wins over the rest.
func (m *matcher) namedIn(test string, run *RunIdentity) []candidate {
	var byName, nameless, nameLeftOut []candidate
	for _, t := range m.byTest[test] {
		entry := t.entry
		if entry.Diffusion || run.Name != "" && run.Name != entry.Name {
			continue
		}
		c := candidate{target: t, hardware: run.Hardware}
		if run.Head == "" {
			nameLeftOut = append(nameLeftOut, c)
			continue
		}
		rest, hasDataset := strings.CutSuffix(strings.TrimPrefix(run.Head, test), "_"+entry.Dataset)
		hasName := false
		if entry.Name != "" {
			rest, hasName = strings.CutSuffix(rest, "_"+entry.Name)
		}
		rest = strings.TrimPrefix(rest, "_")
		switch {
		case rest == run.hardwareInName():
			rest = ""
		case m.namesHardware(rest):
			if run.Hardware == "" || run.Hardware == results.UnknownHardware {
				c.hardware = rest
			}
			rest = ""
		}
		switch {
		case !hasDataset || rest != "" && run.Test == "": // the file's name is another entry's
		case hasName:
			byName = append(byName, c)
		case entry.Name == "":
			nameless = append(nameless, c)
		default:
			nameLeftOut = append(nameLeftOut, c)
		}
	}
	if len(byName) > 0 {
		return byName
	}
	return append(nameless, nameLeftOut...)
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
