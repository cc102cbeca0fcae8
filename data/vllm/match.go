package vllm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// RunIdentity is what a result says that it ran.
type RunIdentity struct {
	// Entry is a diffusion result's own copy of its entry. The other fields, but for
	// Hardware and FileStem, are those of an Omni or TTS result.
	Entry *Entry
	OmniName
	Test, Name string
	Hardware   string
	FileStem   string
	Pace       Pace // from the body; unknown after a crash
	Crashed    bool
	Audio      Audio
	// Gated lists the metrics of the baseline that a crashed run recorded, sorted and joined.
	Gated string
}

// FormatName implements results.RunIdentity.
func (*RunIdentity) FormatName() string { return "vllm-omni" }

// Audio says whether a run produced any.
type Audio uint8

// The answers. AudioUnknown is for a run that does not say, or crashed.
const (
	AudioUnknown Audio = iota
	AudioProduced
	AudioNone
)

// target is one load of one case.
type target struct {
	c     *baseline.Case
	index int
	entry *Entry // the case's, under one of its names
}

func (t target) load() Load { return t.entry.Loads[t.index] }

// gated is the case's metrics, spelled as RunIdentity.Gated is.
func (t target) gated() string { return strings.Join(t.c.Metrics(), " ") }

// candidate is a load that a run may belong to.
type candidate struct {
	target
	hardware string
	failure  string // why the run would not be a sample of it
}

type matcher struct {
	byTest     map[string][]target
	isHardware func(label string) bool
}

// NewMatcher implements baseline.MatchingLayout.
func (Layout) NewMatcher(
	cases []*baseline.Case, isHardware func(label string) bool, otherNames func(model.Name) []model.Name,
) baseline.Matcher {
	m := &matcher{byTest: map[string][]target{}, isHardware: isHardware}
	for _, c := range cases {
		for _, entry := range entriesOf(c, otherNames(c.Name())) {
			for index := range c.Loads {
				m.byTest[entry.Test] = append(m.byTest[entry.Test], target{c, index, entry})
			}
		}
	}
	return m
}

func (m *matcher) Match(identity results.RunIdentity) baseline.Match {
	run, isOurs := identity.(*RunIdentity)
	switch {
	case !isOurs:
		return baseline.Match{}
	case run.Entry != nil:
		return m.matchDiffusion(run)
	}
	return m.matchOmni(run)
}

// hardwareLike matches labels such as H200, L40S and 910B4, and not the tp4 or 2511 that end a file's stem.
var hardwareLike = regexp.MustCompile(`^([A-Z]+[0-9]+[A-Z0-9]*|[0-9]+[A-Z][A-Z0-9]*)$`)

func (m *matcher) namesHardware(label string) bool {
	return hardwareLike.MatchString(label) || m.isHardware(label)
}

// prefer is keep, unless no candidate passes.
func prefer(candidates []candidate, test func(candidate) bool) []candidate {
	if passed := model.Where(candidates, test); len(passed) > 0 {
		return passed
	}
	return candidates
}

// only returns the match of the one candidate, or of the same case in several files. Otherwise it says why the run is
// unmatched.
func only(candidates []candidate, ifNone string) baseline.Match {
	if len(candidates) == 0 {
		return baseline.Match{Unmatched: ifNone}
	}
	candidates = slices.CompactFunc(candidates, func(a, b candidate) bool { return a.c == b.c && a.index == b.index })
	first, files := candidates[0], map[*baseline.Document]bool{}
	var matches []baseline.Match
	var names []string
	for _, c := range candidates {
		if c.c.ModelID == first.c.ModelID && c.c.Key == first.c.Key {
			files[c.c.Document] = true
		}
		matches = append(matches, baseline.Match{Case: c.c, Load: c.index, Hardware: c.hardware, Failure: c.failure})
		name := words.Join(" ", c.entry.Test, c.entry.Identity(), c.load().Pace.Label())
		names = append(names, name+" in "+c.c.Document.Name)
	}
	switch {
	case len(files) == len(candidates):
		matches[0].Twins = matches[1:]
		return matches[0]
	case first.failure != "":
		return baseline.Match{Unmatched: "its workload is that of no case (" + first.failure + ")"}
	}
	const ambiguous = "it fits %d cases (%s); give each entry a name of its own"
	return baseline.Match{Unmatched: fmt.Sprintf(ambiguous, len(names), words.Some(names, 3, "; "))}
}

func sameWorkload(c candidate) bool { return c.failure == "" }

// difference says how a run's value differs from the entry's; "" if it does not.
func difference(key, ran, want string) string {
	if ran == want {
		return ""
	}
	return fmt.Sprintf("%s is %s, not %s", key, cmp.Or(ran, "unset"), cmp.Or(want, "unset"))
}

func workloadFailure(differences ...string) string {
	text := words.Join(", ", differences...)
	if text == "" {
		return ""
	}
	return "its workload differs: " + text
}

// entriesOf returns a case's entry, and then as it would be under each other name that differs in nothing else.
func entriesOf(c *baseline.Case, otherNames []model.Name) []*Entry {
	entries := []*Entry{entryOf(c)}
	rest := strings.TrimSpace(strings.TrimPrefix(c.Key, entries[0].Name))
	for _, name := range otherNames {
		if own, sameRest := strings.CutSuffix(name.Case, rest); sameRest {
			other := *entries[0]
			other.Test, other.Name = name.Test, strings.TrimSpace(own)
			entries = append(entries, &other)
		}
	}
	return entries
}
