package git

import (
	"maps"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Ancestry says which of some commits descend from which. The zero Ancestry knows none.
type Ancestry struct {
	byName      map[string]int // the place in commits
	commits     []node         // parents first
	descendants map[int]*big.Int
}

type node struct {
	committed int64 // Unix time
	parents   []int
}

var plainName = regexp.MustCompile(`^\w[\w.+/-]*$`)

// ReadAncestry looks up commits, by hash or tag, in the repository that holds dir. It knows those that are there.
func ReadAncestry(dir string, names []string) *Ancestry {
	a := &Ancestry{byName: map[string]int{}, descendants: map[int]*big.Int{}}
	offline := In(dir).with("GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=") // a partial clone would fetch what it lacks
	hashes := offline.resolveCommits(names)
	if len(hashes) == 0 {
		return a
	}
	tips := strings.Join(slices.Collect(maps.Values(hashes)), "\n")
	since := "--max-age=" + strconv.FormatInt(offline.walkLimit(tips), 10)
	listed, _ := offline.feed(tips,
		"rev-list", "--topo-order", "--reverse", "--timestamp", "--parents", since, "--stdin")
	places := map[string]int{}
	for line := range strings.Lines(listed) {
		fields := strings.Fields(line) // the time, the commit, its parents
		var commit node
		commit.committed, _ = strconv.ParseInt(fields[0], 10, 64)
		for _, parent := range fields[2:] {
			if place, isListed := places[parent]; isListed {
				commit.parents = append(commit.parents, place)
			}
		}
		places[fields[1]] = len(a.commits)
		a.commits = append(a.commits, commit)
	}
	for name, hash := range hashes {
		if place, isListed := places[hash]; isListed {
			a.byName[name] = place
		}
	}
	return a
}

// resolveCommits returns the whole hash of each name that is a commit of the repository.
func (r Repository) resolveCommits(names []string) map[string]string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !plainName.MatchString(name) })
	var questions strings.Builder
	for _, name := range names {
		questions.WriteString(name + "^{commit} " + name + "\n")
	}
	answers, _ := r.feed(questions.String(), "cat-file", "--batch-check=%(objectname) is %(rest)")
	hashes := map[string]string{}
	for line := range strings.Lines(answers) {
		if hash, name, found := strings.Cut(strings.TrimSpace(line), " is "); found {
			hashes[name] = hash
		}
	}
	return hashes
}

// walkLimit is a time well before the oldest of some commits, so that a large repository is not walked to its root.
func (r Repository) walkLimit(hashes string) int64 {
	const clockSkew = 90 * 24 * 60 * 60
	listed, _ := r.feed(hashes, "rev-list", "--no-walk", "--timestamp", "--stdin")
	oldest := int64(math.MaxInt64)
	for line := range strings.Lines(listed) {
		committed, _ := strconv.ParseInt(strings.Fields(line)[0], 10, 64)
		oldest = min(oldest, committed)
	}
	return max(0, oldest-clockSkew)
}

// Committed returns the Unix time of a commit; 0 if it is not known.
func (a *Ancestry) Committed(name string) int64 {
	if place, known := a.byName[name]; known {
		return a.commits[place].committed
	}
	return 0
}

// Descends reports whether the commit newer has older among its ancestors.
func (a *Ancestry) Descends(newer, older string) bool {
	from, knowsOlder := a.byName[older]
	to, knowsNewer := a.byName[newer]
	if !knowsOlder || !knowsNewer || to <= from {
		return false
	}
	reached := a.descendants[from]
	if reached == nil {
		reached = new(big.Int)
		isReached := func(place int) bool { return place == from || reached.Bit(place) == 1 }
		for place := from + 1; place < len(a.commits); place++ {
			if slices.ContainsFunc(a.commits[place].parents, isReached) {
				reached.SetBit(reached, place, 1)
			}
		}
		a.descendants[from] = reached
	}
	return reached.Bit(to) == 1
}
