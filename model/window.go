package model

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// DefaultWindowBuilds is how many builds a window reaches back for, where nothing sets its length.
const DefaultWindowBuilds = 8

// Window is the days that feed the rule, both ends included.
type Window struct {
	From Date `json:"from"`
	To   Date `json:"to"`
	// FirstBuild and LastBuild bound the builds that count, if OnlyBuilds is set;
	// otherwise they only describe the window.
	FirstBuild string `json:"first_build,omitempty"`
	LastBuild  string `json:"last_build,omitempty"`
	OnlyBuilds bool   `json:"only_builds,omitzero"`
	// Between, if set, is where FirstBuild and LastBuild stand. It bounds a range that commits name.
	Between [2]Position `json:"between,omitzero"`
	// Calendar has an x for each day with a build, and a point for each other. It is "" if every day has one.
	Calendar string `json:"calendar,omitempty"`
}

// Over returns the window with what a project's builds say of it: its Calendar, and its first and last ids.
func (w Window) Over(builds []*Build) Window {
	if w.To == 0 || w.Days() < 1 {
		return w
	}
	calendar := bytes.Repeat([]byte("."), w.Days())
	for _, build := range builds {
		if !w.Holds(build) {
			continue
		}
		calendar[build.Day()-w.From] = 'x'
		if w.OnlyBuilds || build.ID == "" {
			continue
		}
		if w.FirstBuild == "" || CompareBuilds(build.ID, w.FirstBuild) < 0 {
			w.FirstBuild = build.ID
		}
		if CompareBuilds(build.ID, w.LastBuild) > 0 {
			w.LastBuild = build.ID
		}
	}
	if bytes.ContainsRune(calendar, '.') {
		w.Calendar = string(calendar)
	}
	return w
}

// BackTo returns the window from an earlier build on. A run is expected only on the days that counts picks.
func (w Window) BackTo(first *Build, counts func(Date) bool) Window {
	w.From = min(w.From, first.Day())
	if first.ID != "" && w.FirstBuild != "" {
		w.FirstBuild = first.ID
	}
	if w.Between[1].Day != 0 {
		w.Between[0] = first.Position()
	}
	calendar := bytes.Repeat([]byte("."), w.Days())
	for day := w.From; day <= w.To; day++ {
		if counts(day) {
			calendar[day-w.From] = 'x'
		}
	}
	w.Calendar = string(calendar)
	return w
}

// HasBuildOn reports whether anything ran on one of the window's days.
func (w Window) HasBuildOn(day Date) bool {
	at := int(day - w.From)
	return at < 0 || at >= len(w.Calendar) || w.Calendar[at] != '.'
}

// BuildDays counts the window's days on which anything ran.
func (w Window) BuildDays() int { return w.Days() - strings.Count(w.Calendar, ".") }

// UsualGap is the median number of days from one day with a build to the next: 1 if they are nightly, 7 if weekly.
func (w Window) UsualGap() int {
	pauses := strings.Split(strings.Trim(w.Calendar, "."), "x")
	if len(pauses) < 4 { // the first and the last are no pauses, and one alone is not usual
		return 1
	}
	pauses = pauses[1 : len(pauses)-1]
	slices.Sort(pauses)
	return len(pauses[(len(pauses)-1)/2]) + 1
}

// Days is the window's length.
func (w Window) Days() int { return int(w.To-w.From) + 1 }

// Holds reports whether a build's runs feed the rule. A late one must stand in the window, and have run by its end.
func (w Window) Holds(build *Build) bool {
	switch {
	case build.Day() < w.From || max(build.Date, build.Day()) > w.To:
		return false
	case w.Between[1].Day != 0:
		return w.IsBetween(build)
	}
	return !w.OnlyBuilds || build.ID == "" || BuildBetween(build.ID, w.FirstBuild, w.LastBuild)
}

// IsBetween reports whether a build stands within Between.
func (w Window) IsBetween(build *Build) bool {
	return build.Position().Compare(w.Between[0]) >= 0 && build.Position().Compare(w.Between[1]) <= 0
}

// Dates spells the window as "Jun 1–8 2026".
func (w Window) Dates() string {
	const withYear = "Jan 2 2006"
	first, last := w.From.Time(), w.To.Time()
	if first.Year() != last.Year() {
		return first.Format(withYear) + "–" + last.Format(withYear)
	}
	if w.To-w.From > longRangeDays {
		return DateRange(w.From, w.To)
	}
	return DateRange(w.From, w.To) + last.Format(" 2006")
}

// Builds spells the window's builds as "builds 10852–11204", or "" if it has none.
func (w Window) Builds() string {
	switch w.FirstBuild {
	case "":
		return ""
	case w.LastBuild:
		return "build " + w.FirstBuild
	}
	return fmt.Sprintf("builds %s–%s", w.FirstBuild, w.LastBuild)
}
