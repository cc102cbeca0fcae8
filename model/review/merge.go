package review

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Side is one of the two versions that a sync brings together.
type Side string

// The sides.
const (
	Mine   Side = "mine"
	Theirs Side = "theirs"
)

// Conflict is one thing that two people have changed in different ways. Its fields are for people to read.
type Conflict struct {
	About, Mine, Theirs string
}

// Conflicts is the error of a sync that needs somebody to choose.
type Conflicts []Conflict

func (c Conflicts) Error() string {
	lines := []string{fmt.Sprintf("nothing was taken in or pushed, because of %s:", words.Count(len(c), "conflict"))}
	for _, conflict := range c {
		lines = append(lines, "  "+words.Clean(conflict.About),
			"    mine:   "+words.Clean(conflict.Mine),
			"    theirs: "+words.Clean(conflict.Theirs))
	}
	return strings.Join(lines, "\n")
}

// MergeAnswers brings together two people's changes to one model's answers. Where both have changed one thing,
// choose says whose stands. title names a row.
func MergeAnswers(base, mine, theirs Answers, title func(model.RowID) string, choose func(Conflict) Side) Answers {
	merged := Answers{
		Decisions:  map[model.RowID]Decision{},
		Exclusions: mergeExclusions(base.Exclusions, mine.Exclusions, theirs.Exclusions),
		Signoff:    mergeSignoffs(base.Signoff, mine.Signoff, theirs.Signoff, choose),
	}
	maps.Copy(merged.Decisions, theirs.Decisions)
	maps.Copy(merged.Decisions, mine.Decisions)
	for _, id := range slices.Sorted(maps.Keys(merged.Decisions)) {
		old, my, their := base.Decisions[id], mine.Decisions[id], theirs.Decisions[id]
		switch {
		case my == old:
			my = their
		case their == old:
		case their.saysAllOf(my):
			my = their
		case my.saysAllOf(their):
		case choose(Conflict{About: title(id), Mine: my.account(), Theirs: their.account()}) == Theirs:
			my = their
		}
		merged.Decisions[id] = my
		if !my.Made() {
			delete(merged.Decisions, id)
		}
	}
	return merged
}

// saysAllOf reports whether another decision is the same, and adds no reason or link of its own.
func (d Decision) saysAllOf(other Decision) bool {
	covers := func(own, others string) bool { return others == "" || others == own }
	isSame := d.Verb == other.Verb && d.Value == other.Value && d.Basis == other.Basis
	return isSame && covers(d.Reason, other.Reason) && covers(d.Link, other.Link)
}

func (d Decision) account() string {
	if !d.Made() {
		return "undecided"
	}
	return d.Note.account(d.Summary())
}

// account is such as "rejected by ana: too noisy".
func (n Note) account(act string) string {
	return words.Join(": ", act+" by "+n.By, n.Words())
}

// mergeExclusions keeps what either side has added, and drops what either has taken back.
func mergeExclusions(base, mine, theirs []Exclusion) []Exclusion {
	has := func(list []Exclusion, one Exclusion) bool { return slices.ContainsFunc(list, one.equal) }
	var merged []Exclusion
	for _, exclusion := range slices.Concat(theirs, mine) {
		isTakenBack := has(base, exclusion) && (!has(mine, exclusion) || !has(theirs, exclusion))
		if !isTakenBack && !has(merged, exclusion) {
			merged = append(merged, exclusion)
		}
	}
	return merged
}

// mergeSignoffs takes the later of two signatures. Its digest makes it stale if it has not seen the merged answers.
func mergeSignoffs(base, mine, theirs Signoff, choose func(Conflict) Side) Signoff {
	account := func(signoff Signoff) string {
		if signoff.Skip {
			return signoff.account("skipped")
		}
		return signoff.account("signed")
	}
	switch {
	case mine == base || mine == theirs:
		return theirs
	case theirs == base || theirs == Signoff{}:
		return mine
	case mine == Signoff{}:
		return theirs
	case mine.Skip || theirs.Skip:
		if choose(Conflict{About: "the sign-off", Mine: account(mine), Theirs: account(theirs)}) == Mine {
			return mine
		}
	case mine.At > theirs.At:
		return mine
	}
	return theirs
}
