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

func isDiffusionRecord(record jsontree.Value) bool {
	return record.Get("test_name").Exists() && record.Get("benchmark_params").Kind() == jsontree.Object
}

// readDiffusion reads an array of records, each with its own copy of the entry that ran.
func readDiffusion(s *source) error {
	records := s.json.Elements()
	if s.json.Kind() == jsontree.Object {
		records = []jsontree.Value{s.json} // PowerShell unwraps an array of one
	}
	if s.json.Kind() == jsontree.Array && len(records) == 0 && s.expected() {
		return errors.New("it holds no runs; fetch it again or remove it")
	}
	if !slices.ContainsFunc(records, isDiffusionRecord) {
		return errOtherFormat
	}
	for i, record := range records {
		if err := s.diffusionRecord(record); err != nil {
			s.skip(s.file, fmt.Errorf("record %d: %w", i+1, err))
		}
	}
	return nil
}

func (s *source) diffusionRecord(record jsontree.Value) error {
	if !isDiffusionRecord(record) {
		return errors.New("it has no test_name or benchmark_params; fetch the file again")
	}
	stem, at, _ := vllm.SplitName(path.Base(s.name))
	params, hardware, outcome := record.Get("benchmark_params"), record.Get("Hardware"), record.Get("result")
	key := s.startKey(stem, record.Get("test_name").Raw(), record.Get("server_params").Raw(), params.Raw(), hardware.Raw())
	subject := s.subjects[string(key)]
	if subject == nil {
		entry, err := vllm.ReadEntry(record, params)
		if err != nil {
			return err
		}
		subject = diffusionSubject(&vllm.RunIdentity{Entry: entry, Hardware: hardware.Text(), FileStem: stem})
		s.subjects[string(key)] = subject
	}
	entry := subject.Identity.(*vllm.RunIdentity).Entry

	result := &Result{Subject: subject, stated: newOrigin("", record.Get("commit_sha").Text(), record.Get("build_url").Text())}
	for key, value := range outcome.Members() {
		name := key.Bytes()
		if reading, isReading := readingOf(value); isReading && string(name) != "completed_requests" && string(name) != "failed_requests" {
			s.addReading(name, reading)
		}
	}
	if err := s.takeReadings(&result.Run); err != nil {
		return err
	}
	asked, _ := strconv.ParseFloat(entry.Steps[0].Prompts, 64)
	result.Failure = requestFailure(asked, outcome.Get("completed_requests").Float(), outcome.Get("failed_requests").Float())
	result.Settings = entry.Settings
	if own, ok := s.parseTime(record.Get("timestamp").Text()); ok {
		at = own
	}
	s.add(result, at)
	return nil
}

func diffusionSubject(claim *vllm.RunIdentity) *Subject {
	entry, step := claim.Entry, claim.Entry.Steps[0]
	workload := []string{"n=" + step.Prompts}
	for _, key := range slices.Sorted(maps.Keys(entry.Workload.Values)) {
		workload = append(workload, key+"="+entry.Workload.Values[key])
	}
	return &Subject{
		Model:    entry.ModelID,
		Config:   words.Join(" ", strings.TrimPrefix(entry.Test, "test_"), cmp.Or(entry.Name, entry.Identity()), step.Load.Label()),
		Hardware: claim.Hardware,
		Workload: strings.Join(workload, " "),
		Identity: claim,
	}
}
