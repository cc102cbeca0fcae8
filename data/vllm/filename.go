package vllm

import (
	"strconv"
	"strings"
	"time"
)

const stampLayout = "20060102-150405"

// ParseStamp reads a YYYYMMDD-HHMMSS time. It is on the path of every file, hence not time.Parse.
func ParseStamp(stamp string) (time.Time, bool) {
	if len(stamp) != len(stampLayout) || stamp[8] != '-' {
		return time.Time{}, false
	}
	day, dayErr := strconv.ParseUint(stamp[:8], 10, 32)
	clock, clockErr := strconv.ParseUint(stamp[9:], 10, 32)
	year, month := int(day/10000), time.Month(day/100%100)
	t := time.Date(year, month, int(day%100), int(clock/10000), int(clock/100%100), int(clock%100), 0, time.UTC)
	return t, dayErr == nil && clockErr == nil && year > 1970 && t.Month() == month && t.Day() == int(day%100)
}

// Stamp spells a time as the runner does.
func Stamp(t time.Time) string { return t.Format(stampLayout) }

// IsResultName reports whether the runner could have written a file of that name.
func IsResultName(name string) bool {
	return len(name) > 5 && strings.EqualFold(name[len(name)-5:], ".json") &&
		(strings.HasPrefix(name, "result_") || strings.HasPrefix(name, "diffusion_result_") || strings.HasPrefix(name, "benchmark_results_"))
}

// SplitName divides a result file's name into what comes before its time, and that time.
// Anything after the time, such as the " (1)" of a second download, is ignored.
func SplitName(name string) (stem string, at time.Time, ok bool) {
	if !IsResultName(name) {
		return "", at, false
	}
	for cut := strings.LastIndexByte(name, '_'); cut > 0; cut = strings.LastIndexByte(name[:cut], '_') {
		if end := cut + 1 + len(stampLayout); end <= len(name) {
			if at, ok = ParseStamp(name[cut+1 : end]); ok {
				return name[:cut], at, true
			}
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

// ParseOmniName reads a stem that SplitName returned.
func ParseOmniName(stem string) (OmniName, bool) {
	var name OmniName
	head, isOmni := strings.CutPrefix(stem, "result_")
	parts := strings.Split(head, "_")
	if n := len(parts); n > 4 && strings.HasPrefix(parts[n-2], "in") && strings.HasPrefix(parts[n-1], "out") {
		name.InputLen, name.OutputLen = parts[n-2][2:], parts[n-1][3:]
		parts = parts[:n-2]
	}
	n := len(parts)
	if !isOmni || n < 4 {
		return OmniName{}, false
	}
	if _, err := strconv.Atoi(parts[n-1]); err != nil {
		return OmniName{}, false
	}
	name.Head, name.Load, name.Prompts = strings.Join(parts[:n-2], "_"), parts[n-2], parts[n-1]
	return name, true
}
