package results

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/vllm"
	"plumbline/model/words"
)

func diffusionRuns(f *File) []jsontree.Value {
	if f.JSON.Kind() == jsontree.Object {
		return []jsontree.Value{f.JSON} // PowerShell unwraps an array of one
	}
	return f.JSON.Elements()
}

func isDiffusionRun(run jsontree.Value) bool {
	return run.Get("test_name").Exists() && run.Get("benchmark_params").Kind() == jsontree.Object
}

func isDiffusionResult(f *File) bool {
	runs := diffusionRuns(f)
	if len(runs) == 0 {
		return f.JSON.Kind() == jsontree.Array && f.Expected()
	}
	return slices.ContainsFunc(runs, isDiffusionRun)
}

// readDiffusionResult reads an array of runs, each with its own copy of the entry that ran.
func readDiffusionResult(f *File) error {
	runs := diffusionRuns(f)
	if len(runs) == 0 {
		return errors.New("it holds no runs; fetch it again or remove it")
	}
	for i, run := range runs {
		if err := addDiffusionRun(f, run); err != nil {
			f.Skip(fmt.Errorf("record %d: %w", i+1, err))
		}
	}
	return nil
}

func addDiffusionRun(f *File, run jsontree.Value) error {
	if !isDiffusionRun(run) {
		return errors.New("it has no test_name or benchmark_params; fetch the file again")
	}
	stem, namedTime, _ := vllm.SplitName(path.Base(f.Name))
	subject, err := diffusionSubject(f, run, stem)
	if err != nil {
		return err
	}
	entry := subject.Identity.(*vllm.RunIdentity).Entry
	outcome := run.Get("result")
	readings := make([]Reading, 0, usualMetrics)
	for key, value := range outcome.Members() {
		reading, ok := f.ReadingOf(key, value)
		if ok && reading.Metric != "completed_requests" && reading.Metric != "failed_requests" {
			readings = append(readings, reading)
		}
	}
	asked, _ := strconv.ParseFloat(entry.Steps[0].Prompts, 64)
	completed, failed := outcome.Get("completed_requests").Float(), outcome.Get("failed_requests").Float()
	record := Record{
		Subject:  subject,
		Time:     cmp.Or(f.TimeOf(run.Get("timestamp").Text()), namedTime),
		Commit:   run.Get("commit_sha").Text(),
		URL:      run.Get("build_url").Text(),
		Failure:  requestFailure(asked, completed, failed),
		Settings: entry.Settings,
	}
	return f.Add(record, readings...)
}

func diffusionSubject(f *File, run jsontree.Value, stem string) (subject *Subject, err error) {
	params, hardware := run.Get("benchmark_params"), run.Get("Hardware")
	key := Key{
		[]byte("diffusion"), []byte(stem),
		run.Get("test_name").Raw(), run.Get("server_params").Raw(), params.Raw(), hardware.Raw(),
	}
	subject = Shared(f, key, func() *Subject {
		var entry *vllm.Entry
		entry, err = vllm.ReadEntry(run, params)
		if err != nil {
			return nil
		}
		return newDiffusionSubject(&vllm.RunIdentity{Entry: entry, Hardware: hardware.Text(), FileStem: stem})
	})
	return subject, err
}

func newDiffusionSubject(identity *vllm.RunIdentity) *Subject {
	entry := identity.Entry
	step := entry.Steps[0]
	test := strings.TrimPrefix(entry.Test, "test_")
	config := words.Join(" ", test, cmp.Or(entry.Name, entry.Identity()), step.Load.Label())
	workload := []string{"n=" + step.Prompts}
	for _, key := range slices.Sorted(maps.Keys(entry.Workload.Values)) {
		workload = append(workload, key+"="+entry.Workload.Values[key])
	}
	subject := newSubject(entry.ModelID, config, identity)
	subject.Workload = strings.Join(workload, " ")
	return subject
}
