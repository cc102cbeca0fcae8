package results

import (
	"cmp"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// History is the builds of some results. They are in the order in which they ran, until Arrange is called.
type History struct {
	builds []*measured
}

// measured is a build, with what orders it among the others.
type measured struct {
	*model.Build
	cases big.Int // a bit for each case that it ran
	file  string  // the first that has one of its runs
	line  int     // orders the builds of one file
}

func (m *measured) sharesCase(cases, scratch *big.Int) bool {
	return scratch.And(&m.cases, cases).Sign() != 0
}

// NewHistory lists the builds of results that are in the order in which their files have them.
func NewHistory(all []*Result) *History {
	cases := map[caseKey]int{}
	bySubject := map[*Subject]int{}
	byBuild := map[*model.Build]*measured{}
	h := &History{}
	for line, result := range all {
		bit, known := bySubject[result.Subject]
		if !known {
			key := result.Subject.caseKey()
			if bit, known = cases[key]; !known {
				bit = len(cases)
				cases[key] = bit
			}
			bySubject[result.Subject] = bit
		}
		build := byBuild[result.Build]
		if build == nil {
			build = &measured{Build: result.Build, file: result.File, line: line}
			byBuild[result.Build] = build
			h.builds = append(h.builds, build)
		}
		if result.File < build.file {
			build.file, build.line = result.File, line
		}
		build.cases.SetBit(&build.cases, bit, 1)
	}
	slices.SortFunc(h.builds, asTheyRan)
	return h
}

func asTheyRan(a, b *measured) int {
	if order := cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Start, b.Start)); order != 0 {
		return order
	}
	if order := model.CompareBuilds(serial(a.ID), serial(b.ID)); order != 0 {
		return order
	}
	if a.file == b.file {
		return a.line - b.line
	}
	return cmp.Or(strings.Compare(words.NaturalKey(a.file), words.NaturalKey(b.file)), strings.Compare(a.file, b.file))
}

var hashLike = regexp.MustCompile(`^[0-9a-f-]{7,}$`)

// serial is a build's id, unless that is a hash or a UUID, which says nothing of its order.
func serial(id string) string {
	if strings.ContainsAny(id, "abcdef") && hashLike.MatchString(id) {
		return ""
	}
	return id
}

// Builds lists the builds.
func (h *History) Builds() []*model.Build {
	builds := make([]*model.Build, len(h.builds))
	for i, build := range h.builds {
		builds[i] = build.Build
	}
	return builds
}

// Forget takes some builds out.
func (h *History) Forget(unwanted func(*model.Build) bool) {
	h.builds = slices.DeleteFunc(h.builds, func(build *measured) bool { return unwanted(build.Build) })
}

// Reach goes back from the newest build until it has passed count of those that are wanted, and returns the day
// of the last; 0 if none is wanted. Builds that share no case, as those of two pipelines do, count as one.
func (h *History) Reach(count int, wanted func(*model.Build) bool) (day model.Date, enough bool) {
	var round, scratch big.Int // the cases of the builds that count as one
	for _, build := range slices.Backward(h.builds) {
		if !wanted(build.Build) {
			continue
		}
		if day == 0 || build.sharesCase(&round, &scratch) {
			count--
			round.SetInt64(0)
		}
		round.Or(&round, &build.cases)
		day = build.Day()
		if count == 0 {
			break
		}
	}
	return day, count == 0
}
