package results

import (
	"maps"
	"math/big"
	"slices"
	"time"

	"plumbline/data/git"
	"plumbline/model"
)

// arranger takes builds as they ran, and gives each its place in history.
type arranger struct {
	ancestry *git.Ancestry
	firstRun map[string]int // orders the commits that git does not
	placed   []*measured
	scratch  big.Int
}

// Arrange puts the builds in history's order, and notes in each where it stands. A build is late if one of its cases
// has run at a newer commit. The repository, which may be "", says which is newer; or else their first runs do.
func (h *History) Arrange(repository string) {
	a := &arranger{ancestry: &git.Ancestry{}, firstRun: map[string]int{}}
	for i, build := range slices.Backward(h.builds) {
		if build.Commit != "" {
			a.firstRun[build.Commit] = i
		}
	}
	if repository != "" && len(a.firstRun) > 1 {
		a.ancestry = git.ReadAncestry(repository, slices.Collect(maps.Keys(a.firstRun)))
	}
	for i, build := range h.builds {
		from, to := a.room(build)
		if to < len(a.placed) && a.stays(h.builds[i:]) {
			build.WentBack = true
			to = len(a.placed)
		}
		if to == len(a.placed) {
			a.placed = append(a.placed, build)
		} else {
			a.insertLate(build, from, to)
		}
	}
	h.builds = a.placed
	h.giveTurns()
}

// isRival reports whether another build has a commit and one of the same cases, so that their order matters.
func (a *arranger) isRival(build, other *measured) bool {
	return other.Commit != "" && (build.Date == 0) == (other.Date == 0) && build.sharesCase(&other.cases, &a.scratch)
}

// room returns the first and the last index in placed at which a build may go:
// after the builds of its own commit and of older ones, and before those of newer ones.
func (a *arranger) room(build *measured) (from, to int) {
	to = len(a.placed)
	if build.Commit == "" {
		return to, to
	}
	inGit := a.ancestry.Committed(build.Commit) != 0
	for i, other := range slices.Backward(a.placed) {
		switch {
		case !a.isRival(build, other):
		case a.isNewer(other, build):
			to = i
		case !inGit || a.ancestry.Committed(other.Commit) != 0: // a clone may lack the newest commits
			return i + 1, to
		}
	}
	return 0, to
}

func (a *arranger) isNewer(one, other *measured) bool {
	if a.ancestry.Descends(one.Commit, other.Commit) {
		return true
	}
	ranLater := a.firstRun[one.Commit] > a.firstRun[other.Commit]
	return ranLater && !one.IsOf(other.Commit) && !a.ancestry.Descends(other.Commit, one.Commit)
}

// stays reports whether the first of some builds begins model.StayDays on which its cases run at no other commit.
func (a *arranger) stays(builds []*measured) bool {
	first := builds[0]
	days := map[model.Date]bool{}
	for _, build := range builds {
		if !a.isRival(first, build) {
			continue
		}
		if !build.IsOf(first.Commit) {
			return false
		}
		days[build.Date] = true
		if len(days) == model.StayDays {
			return true
		}
	}
	return false
}

// insertLate puts a build at the time of its commit, or as near to that as the room from..to allows.
func (a *arranger) insertLate(build *measured, from, to int) {
	committed := a.ancestry.Committed(build.Commit)
	at := from
	for at < to && a.placed[at].Position().At <= committed {
		at++
	}
	place := model.Moment{Day: model.DateOf(time.Unix(committed, 0).UTC()), At: committed}
	next := a.placed[at].Position()
	if committed >= next.At || place.Day > next.Day || at == 0 && committed == 0 {
		place = next.Moment
	}
	if at > 0 {
		if previous := a.placed[at-1].Position(); place.At <= previous.At || place.Day < previous.Day {
			place = previous.Moment
		}
	}
	build.Late = place
	a.placed = slices.Insert(a.placed, at, build)
}

// giveTurns numbers the builds of each moment. Several models' parts of one build take one turn.
func (h *History) giveTurns() {
	type name struct {
		date       model.Date
		id, commit string
	}
	var moment model.Moment
	turns := map[name]int{}
	for _, build := range h.builds {
		if own := build.Position().Moment; own != moment {
			moment = own
			clear(turns)
		}
		key := name{date: build.Date, id: build.ID}
		if build.ID == "" {
			key.commit = build.Commit
		}
		if _, seen := turns[key]; !seen {
			turns[key] = len(turns)
		}
		build.Turn = turns[key]
	}
}
