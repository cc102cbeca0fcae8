package model

import (
	"cmp"
	"strings"
	"time"
)

// Build is one round of benchmarks: what has one build id or, without one, one commit on one day.
// Its runs share one *Build.
type Build struct {
	Date   Date   `json:"date"` // when it ran
	ID     string `json:"build,omitempty"`
	Commit string `json:"commit,omitempty"`
	URL    string `json:"url,omitempty"`
	// Start is the Unix time of the earliest run. It is 0 if that is undated, or a saved review lacks it.
	Start int64 `json:"start,omitzero"`
	// Late is set for a build that ran after one of a newer commit. It is its own commit's place in history.
	Late Moment `json:"late,omitzero"`
	// Turn orders the builds that stand at one moment, as those of a table without times of day do.
	Turn int `json:"turn,omitzero"`
	// WentBack marks the build with which the project went back to an older commit, and stayed there.
	WentBack bool `json:"went_back,omitzero"`
	// Trial numbers, from 1, a run that is no part of history. Such a build has no date.
	Trial int `json:"-"`
}

// Moment is a day, and a Unix time on it.
type Moment struct {
	Day Date  `json:"date"`
	At  int64 `json:"at"`
}

// Position is where a build stands in history.
type Position struct {
	Moment
	Turn int `json:"turn,omitzero"`
}

// Compare orders two positions.
func (p Position) Compare(other Position) int {
	return cmp.Or(cmp.Compare(p.Day, other.Day), cmp.Compare(p.At, other.At), cmp.Compare(p.Turn, other.Turn))
}

// StayDays is on how many days in a row of builds an older commit must be measured for the project to have gone back.
const StayDays = 3

// IsLate reports whether the build ran after one of a newer commit. It is then not the newest state.
func (b *Build) IsLate() bool { return b.Late.Day != 0 }

// Position is when the build ran or, if it is late, the place of its commit.
func (b *Build) Position() Position {
	if b.IsLate() {
		return Position{b.Late, b.Turn}
	}
	return Position{Moment{b.Date, b.Start}, b.Turn}
}

// Day is the day of the build's Position. Unlike Date, it never falls along a series.
func (b *Build) Day() Date { return cmp.Or(b.Late.Day, b.Date) }

// RanAt is the Unix time at which the build began, or else that of its date.
func (b *Build) RanAt() int64 { return cmp.Or(b.Start, b.Date.Time().Unix()) }

// InTime orders two builds as history does.
func InTime(a, b *Build) int {
	if a == b {
		return 0
	}
	if order := a.Position().Compare(b.Position()); order != 0 {
		return order
	}
	// A review that was saved without turns has its builds in this order.
	return cmp.Or(CompareBuilds(a.ID, b.ID), strings.Compare(a.Commit, b.Commit))
}

// Key is what a user calls the build: its id, or else its date.
func (b *Build) Key() string { return cmp.Or(b.ID, b.Date.String()) }

// ExactKey is Key, but tells apart the commits of one day, as in "2026-06-04@9f2c1e7".
func (b *Build) ExactKey() string {
	if b.ID != "" || b.Commit == "" {
		return b.Key()
	}
	return b.Key() + "@" + ShortCommit(b.Commit)
}

// Is reports whether a name is the build's id, its date, its commit, or its date and commit as in ExactKey.
func (b *Build) Is(name string) bool {
	isDate := func(text string) bool { return len(text) == len(time.DateOnly) && text == b.Date.String() }
	if day, commit, both := strings.Cut(name, "@"); both && isDate(day) {
		return b.IsOf(commit)
	}
	return name != "" && name == b.ID || isDate(name) || b.IsOf(name)
}

const shortCommitLength = 7

// IsOf reports whether the build measured a commit. Either hash may be abbreviated, to seven digits or more.
func (b *Build) IsOf(commit string) bool {
	shared := min(len(commit), len(b.Commit))
	if shared < shortCommitLength {
		return commit != "" && commit == b.Commit
	}
	isHash := strings.Trim(commit[:shared], "0123456789abcdefABCDEF") == ""
	isSpelledAlike := isHash || commit == b.Commit || commit == ShortCommit(b.Commit)
	return isSpelledAlike && strings.EqualFold(commit[:shared], b.Commit[:shared])
}

// ShortCommit is the beginning of a commit's hash.
func ShortCommit(commit string) string { return commit[:min(len(commit), shortCommitLength)] }

// String spells the build as "Jun 4 (build 11012)" or, without an id, "Jun 4 (commit 9cc9af4)".
func (b *Build) String() string {
	if b.ID == "" && b.Commit != "" {
		return b.Date.Short() + " (commit " + ShortCommit(b.Commit) + ")"
	}
	if b.ID == "" {
		return b.Date.Short()
	}
	return b.Date.Short() + " (build " + b.ID + ")"
}

// IsBuildNumber reports whether a name is all digits.
func IsBuildNumber(name string) bool { return name != "" && strings.Trim(name, "0123456789") == "" }

// CompareBuilds orders build names so that 9952 comes before 10002.
func CompareBuilds(a, b string) int {
	shortA, shortB := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(shortA), len(shortB)), strings.Compare(shortA, shortB))
}

// BuildBetween reports whether build lies in first..last, both included.
func BuildBetween(build, first, last string) bool {
	return CompareBuilds(build, first) >= 0 && CompareBuilds(build, last) <= 0
}

// RunsBackwards reports whether both ends of a range are build numbers, and the first is the greater.
// Seven digits may be an abbreviated hash, which has no order.
func RunsBackwards(first, last string) bool {
	mayBeHash := len(first) == shortCommitLength || len(last) == shortCommitLength
	return !mayBeHash && IsBuildNumber(first) && IsBuildNumber(last) && CompareBuilds(first, last) > 0
}
