package model

import "slices"

// pinnedDays is on how many days in a row of runs an old commit must be measured to count as the project's state.
const pinnedDays = 3

// Reruns are the runs of commits that had been measured before a newer one.
type Reruns struct {
	Dropped []*Run
	// Pinned has each stretch of runs in which the project stayed on an old commit. They count.
	Pinned [][]*Run
}

// DropReruns fails the runs that go back to an old commit, unless the project then stays on it.
// It takes one case's runs as InOrder has sorted them; a commit is as old as its first run.
func DropReruns(runs []*Run) Reruns {
	var known []*Run
	for _, run := range runs {
		if run.Build.Commit != "" && run.Build.Date != 0 {
			known = append(known, run)
		}
	}
	newer := newerCommits(known)
	var reruns Reruns
	for stretch := range stretches(known, func(a, b *Run) bool { return a.Build.Commit == b.Build.Commit }) {
		old := slices.DeleteFunc(slices.Clone(stretch), func(run *Run) bool { return newer[run] == "" })
		if countDays(old) >= pinnedDays {
			reruns.Pinned = append(reruns.Pinned, old)
			continue
		}
		for _, run := range old {
			if run.Failure == "" {
				run.Failure = "it reruns commit " + ShortCommit(run.Build.Commit) + " after " + ShortCommit(newer[run])
				reruns.Dropped = append(reruns.Dropped, run)
			}
		}
	}
	return reruns
}

// newerCommits gives each run of an old commit the newest commit that had run by then.
func newerCommits(runs []*Run) map[*Run]string {
	newer := map[*Run]string{}
	firstSeen := map[string]int{}
	newest, place := "", 0
	for together := range stretches(runs, func(a, b *Run) bool { return compareTimes(a.Build, b.Build) == 0 }) {
		place++
		before := newest
		for _, run := range together {
			first, seen := firstSeen[run.Build.Commit]
			if !seen {
				newest = run.Build.Commit
				firstSeen[newest] = place
			} else if first < firstSeen[before] {
				newer[run] = before
			}
		}
	}
	return newer
}

func countDays(runs []*Run) int {
	days := 0
	for range stretches(runs, func(a, b *Run) bool { return a.Build.Date == b.Build.Date }) {
		days++
	}
	return days
}
