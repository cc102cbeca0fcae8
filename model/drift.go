package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/private"
)

// Drift is a setting that changed at some build, or that differs from the baseline file's.
type Drift struct {
	SettingChange
	Build Build `json:"night"`
	// FromFile means that Old is the file's value, and the runs have had New since Build.
	FromFile bool `json:"from_file,omitzero"`
}

// String says which key changed, and when.
func (d Drift) String() string {
	if d.FromFile {
		inFile, inRuns := orUnset(d.Old), orUnset(d.New)
		return fmt.Sprintf("%s is %s in the file but %s in the runs since %s", d.Key, inFile, inRuns, &d.Build)
	}
	return fmt.Sprintf("%s on %s", d.SettingChange, &d.Build)
}

// FindDrift compares each valid run's settings with its predecessor's, and the
// window's last run's with the file's. A value that may be private is hidden.
func FindDrift(runs []*Run, file *Settings, window Window) []Drift {
	drift := findDrift(runs, file, window)
	for i, d := range drift {
		drift[i].Old = private.Value(d.Key, d.Old)
		drift[i].New = private.Value(d.Key, d.New)
	}
	return drift
}

func findDrift(runs []*Run, file *Settings, window Window) []Drift {
	var drift []Drift
	var first, previous, lastInWindow *Run
	for _, run := range runs {
		if run.Settings == nil || run.Failure != "" {
			continue
		}
		if previous == nil {
			first = run
		} else {
			for _, changed := range file.Compare(previous.Settings, run.Settings) {
				drift = append(drift, Drift{SettingChange: changed, Build: *run.Build})
			}
		}
		previous = run
		if window.Holds(run.Build) {
			lastInWindow = run
		}
	}
	drift = withoutTemporaryPaths(drift, countDays(runs))
	if lastInWindow == nil {
		return drift
	}
	if file != nil && lastInWindow.Settings.Partial {
		// Such a run also records defaults, which the file need not spell out.
		file = &Settings{Values: file.Values, Partial: true, StandIns: file.StandIns}
	}
	betweenRuns := drift
	for _, changed := range file.Compare(file, lastInWindow.Settings) {
		since := *first.Build
		for _, earlier := range betweenRuns {
			if earlier.Key == changed.Key && earlier.Build.Day() <= lastInWindow.Build.Day() {
				since = earlier.Build
			}
		}
		drift = append(drift, Drift{SettingChange: changed, Build: since, FromFile: true})
	}
	return drift
}

// drifted reports whether the window's runs differ from each other or from the file.
func (s *Series) drifted(window Window) bool {
	from, to := s.Span(window)
	return from < to && slices.ContainsFunc(s.Drift, func(d Drift) bool {
		return d.FromFile || window.Holds(&d.Build) && d.Build.Key() != s.Builds[from].Key()
	})
}

func countDays(runs []*Run) int {
	days := 0
	for range stretches(runs, func(a, b *Run) bool { return a.Build.Day() == b.Build.Day() }) {
		days++
	}
	return days
}

// withoutTemporaryPaths removes the drift of each setting that is a new path on most days, as a temporary file's is.
// It serves where no baseline file says which settings those are.
func withoutTemporaryPaths(drift []Drift, days int) []Drift {
	const fewestPaths = 2
	isMove := func(d Drift) bool {
		return strings.HasPrefix(d.Old, "/") && strings.HasPrefix(d.New, "/")
	}
	paths := map[string]map[string]bool{}
	for _, d := range drift {
		if isMove(d) {
			if paths[d.Key] == nil {
				paths[d.Key] = map[string]bool{d.Old: true}
			}
			paths[d.Key][d.New] = true
		}
	}
	return slices.DeleteFunc(drift, func(d Drift) bool {
		return isMove(d) && len(paths[d.Key]) > max(fewestPaths, days/2)
	})
}
