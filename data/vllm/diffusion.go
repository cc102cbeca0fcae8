package vllm

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

func diffusionRuns(f *results.File) []jsontree.Value {
	if f.JSON.Kind() == jsontree.Object {
		return []jsontree.Value{f.JSON} // PowerShell unwraps an array of one
	}
	return f.JSON.Elements()
}

func isDiffusionRun(run jsontree.Value) bool {
	return run.Has("test_name") && run.Get("benchmark_params").Kind() == jsontree.Object
}

func isDiffusionResult(f *results.File) bool {
	runs := diffusionRuns(f)
	if len(runs) == 0 {
		return f.JSON.Kind() == jsontree.Array && f.Expected()
	}
	return slices.ContainsFunc(runs, isDiffusionRun)
}

// readDiffusionResult reads an array of runs, each with its own copy of the entry that ran.
func readDiffusionResult(f *results.File) error {
	runs := diffusionRuns(f)
	if len(runs) == 0 {
		return errors.New("it holds no runs; fetch it again or remove it")
	}
	// Before the runner named hardware at all, it wrote a blank for the default.
	anyNamed := slices.ContainsFunc(runs, func(run jsontree.Value) bool { return len(run.Get("Hardware").Bytes()) > 0 })
	for i, run := range runs {
		if err := addDiffusionRun(f, run, anyNamed); err != nil {
			f.Skip(fmt.Errorf("record %d: %w", i+1, err))
		}
	}
	return nil
}

func addDiffusionRun(f *results.File, run jsontree.Value, blankIsUnknown bool) error {
	if !isDiffusionRun(run) {
		return errors.New("it has no test_name or benchmark_params; fetch the file again")
	}
	stem, namedTime, _ := splitName(path.Base(f.Name))
	hardware := run.Get("Hardware").Text()
	if hardware == "" && (blankIsUnknown || strings.HasSuffix(stem, "_"+unknownInName)) {
		hardware = results.UnknownHardware
	}
	subject, err := diffusionSubject(f, run, stem, hardware)
	if err != nil {
		return err
	}
	entry := subject.Identity.(*RunIdentity).Entry
	outcome := run.Get("result")
	readings := make([]results.Reading, 0, usualMetrics)
	for key, value := range outcome.Members() {
		reading, ok := f.ReadingOf(key, value)
		if ok && reading.Metric != "completed_requests" && reading.Metric != "failed_requests" {
			readings = append(readings, reading)
		}
	}
	asked, _ := strconv.ParseFloat(entry.Loads[0].Prompts, 64)
	completed, failed := outcome.Get("completed_requests").Float(), outcome.Get("failed_requests").Float()
	record := results.Record{
		Subject:  subject,
		Time:     cmp.Or(f.TimeOf(run.Get("timestamp").Text()), namedTime),
		Commit:   run.Get("commit_sha").Text(),
		Branch:   run.Get("branch").Text(),
		URL:      run.Get("build_url").Text(),
		Settings: entry.Settings,
		Retried:  true,
	}
	f.Count(&record, results.Requests{Asked: asked, Completed: completed, Failed: failed})
	return f.Add(record, readings...)
}

func diffusionSubject(f *results.File, run jsontree.Value, stem, hardware string) (*results.Subject, error) {
	var err error
	params := run.Get("benchmark_params")
	key := results.Key{
		[]byte("diffusion"), []byte(stem),
		run.Get("test_name").Raw(), run.Get("server_params").Raw(), params.Raw(), []byte(hardware),
	}
	subject := results.Shared(f, key, func() *results.Subject {
		var entry *Entry
		entry, err = ReadEntry(run, params)
		if err != nil {
			return nil
		}
		return newDiffusionSubject(&RunIdentity{Entry: entry, Hardware: hardware, FileStem: stem})
	})
	return subject, err
}

func newDiffusionSubject(identity *RunIdentity) *results.Subject {
	entry := identity.Entry
	load := entry.Loads[0]
	test := strings.TrimPrefix(entry.Test, "test_")
	config := words.Join(" ", test, cmp.Or(entry.Name, entry.Identity()), load.Pace.Label())
	workload := []string{"n=" + load.Prompts}
	for _, key := range slices.Sorted(maps.Keys(entry.Workload.Values)) {
		workload = append(workload, key+"="+entry.Workload.Values[key])
	}
	subject := newSubject(entry.ModelID, config, identity, usualOfDiffusion)
	subject.Workload = strings.Join(workload, " ")
	return subject
}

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
