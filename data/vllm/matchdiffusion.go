package vllm

import (
	"cmp"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
	"plumbline/model/words"
)

// matchDiffusion compares the run's copy of its entry with each entry of its test.
func (m *matcher) matchDiffusion(run *RunIdentity) baseline.Match {
	ran := run.Entry
	name := model.Name{Test: ran.Test, Case: ran.Identity()}
	if m.byTest[ran.Test] == nil {
		return baseline.Match{Unmatched: "no baseline file has the test " + ran.Test, Name: name}
	}
	hardware := cmp.Or(run.Hardware, m.hardwareAtEnd(run.FileStem))
	var candidates []candidate
	for _, t := range m.byTest[ran.Test] {
		if couldHaveRun(t, ran) {
			candidates = append(candidates, candidate{t, hardware, diffusionFailure(t, ran)})
		}
	}
	candidates = prefer(candidates, sameWorkload)
	candidates = prefer(candidates, func(c candidate) bool {
		return len(c.entry.Settings.Compare(c.entry.Settings, ran.Settings)) == 0
	})
	match := only(candidates, words.Join(" ", ran.Test, "has no case", ran.Name, ran.Loads[0].Pace.Label()))
	match.Name = name
	return match
}

// couldHaveRun compares names, or tasks where there are none, and loads where there is a sweep.
func couldHaveRun(t target, ran *Entry) bool {
	entry := t.entry
	sameCase := entry.Name == ran.Name && (entry.Name != "" || entry.Task == ran.Task)
	sameLoad := len(entry.Loads) == 1 || t.load().Pace == ran.Loads[0].Pace
	return entry.Diffusion && sameCase && sameLoad
}

func diffusionFailure(t target, ran *Entry) string {
	differences := []string{
		difference("the load", ran.Loads[0].Pace.Label(), t.load().Pace.Label()),
		difference("num-prompts", ran.Loads[0].Prompts, t.load().Prompts),
	}
	for _, change := range t.entry.Settings.Compare(t.entry.Workload, ran.Workload) {
		differences = append(differences, difference(change.Key, change.New, change.Old))
	}
	return workloadFailure(differences...)
}

func (m *matcher) hardwareAtEnd(stem string) string {
	last := stem[strings.LastIndexByte(stem, '_')+1:]
	if m.namesHardware(last) {
		return last
	}
	return ""
}
