package vllm

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"plumbline/data/results"
)

var resultPrefixes = []string{"result_", "diffusion_result_", "benchmark_results_"}

// unknownInName stands in a name for hardware that the runner could not tell.
const unknownInName = "na"

// IsResultName reports whether the runner could have written a file of that name.
func IsResultName(name string) bool {
	isPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return strings.EqualFold(path.Ext(name), ".json") && slices.ContainsFunc(resultPrefixes, isPrefix)
}

// splitName divides a result file's name into what comes before its time, and that time.
// Anything after the time, such as the " (1)" of a second download, is ignored.
func splitName(name string) (stem string, at time.Time, ok bool) {
	if !IsResultName(name) {
		return "", time.Time{}, false
	}
	for cut := strings.LastIndexByte(name, '_'); cut > 0; cut = strings.LastIndexByte(name[:cut], '_') {
		rest := name[cut+1:]
		if at, ok := results.ParseStamp(rest[:min(len(rest), len(results.StampLayout))]); ok {
			return name[:cut], at, true
		}
	}
	return "", time.Time{}, false
}

// OmniName is what an Omni or TTS result's file name says.
type OmniName struct {
	// Head is {test}[_{hardware}][_{name}]_{dataset}. Only the baseline files can split it.
	Head                string
	Load, Prompts       string
	InputLen, OutputLen string // "" if the name is silent, "na" if the entry has none
}

// parseOmniName reads a stem that splitName returned. Any other stem gives the zero OmniName.
func parseOmniName(stem string) OmniName {
	var name OmniName
	head, isOmni := strings.CutPrefix(stem, "result_")
	parts := strings.Split(head, "_")
	if n := len(parts); n > 4 && strings.HasPrefix(parts[n-2], "in") && strings.HasPrefix(parts[n-1], "out") {
		name.InputLen = strings.TrimPrefix(parts[n-2], "in")
		name.OutputLen = strings.TrimPrefix(parts[n-1], "out")
		parts = parts[:n-2]
	}
	n := len(parts)
	if !isOmni || n < 4 {
		return OmniName{}
	}
	if _, err := strconv.Atoi(parts[n-1]); err != nil {
		return OmniName{}
	}
	name.Head = strings.Join(parts[:n-2], "_")
	name.Load = parts[n-2]
	name.Prompts = parts[n-1]
	return name
}

func (r *RunIdentity) namesUnknownHardware() bool {
	return strings.Contains(r.Head, "_"+unknownInName+"_")
}

// hardwareInName is the run's hardware as its file's name would spell it.
func (r *RunIdentity) hardwareInName() string {
	if r.Hardware == results.UnknownHardware {
		return unknownInName
	}
	return r.Hardware
}
