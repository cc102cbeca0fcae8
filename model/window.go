package model

import (
	"cmp"
	"fmt"
	"strings"
)

// Window is the days that feed the rule, both ends included.
type Window struct {
	From Date `json:"from"`
	To   Date `json:"to"`
	// FirstBuild and LastBuild bound the builds that count, if OnlyBuilds is set;
	// otherwise they only describe the window.
	FirstBuild string `json:"first_build,omitempty"`
	LastBuild  string `json:"last_build,omitempty"`
	OnlyBuilds bool   `json:"only_builds,omitzero"`
}

// Days is the window's length.
func (w Window) Days() int { return int(w.To-w.From) + 1 }

// Holds reports whether a build's runs feed the rule.
func (w Window) Holds(build *Build) bool {
	if build.Date < w.From || build.Date > w.To {
		return false
	}
	return !w.OnlyBuilds || build.ID == "" || BuildBetween(build.ID, w.FirstBuild, w.LastBuild)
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

// CompareBuilds orders build names so that 9952 comes before 10002.
func CompareBuilds(a, b string) int {
	shortA, shortB := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(shortA), len(shortB)), strings.Compare(shortA, shortB))
}

// BuildBetween reports whether build lies in first..last, both included.
func BuildBetween(build, first, last string) bool {
	return CompareBuilds(build, first) >= 0 && CompareBuilds(build, last) <= 0
}
