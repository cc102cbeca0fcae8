package vllm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Claim is what a result says that it ran.
type Claim struct {
	// Entry is a diffusion result's own copy of its entry. The other fields, but for
	// Hardware and FileStem, are those of an Omni or TTS result.
	Entry *Entry
	OmniName
	Test, Name string
	Hardware   string
	FileStem   string
	Load       Load // from the body; unknown after a crash
	Crashed    bool
	Audio      Audio
	// Gated lists the metrics of the baseline that a crashed run recorded, sorted and joined.
	Gated string
}

// Audio says whether a run produced any.
type Audio uint8

// The answers. AudioUnknown is for a run that does not say, or crashed.
const (
	AudioUnknown Audio = iota
	AudioProduced
	AudioNone
)

// Target is a step that a result may belong to.
type Target struct {
	Entry *Entry
	Step  int
	Gated string // the entry's baseline metrics, as in Claim
}

// Fit is the answer for one claim.
type Fit struct {
	Target
	Hardware string
	Failure  string // the result belongs to the target, but is not a sample of it
	Misfit   string // the result belongs to no target, or to several; Target is unset
}

// Matcher finds the step that a claim belongs to.
type Matcher struct {
	byTest     map[string][]Target
	isHardware func(label string) bool
}

// NewMatcher takes every step of every entry, and a test for the hardware labels in use.
func NewMatcher(targets []Target, isHardware func(label string) bool) *Matcher {
	m := &Matcher{byTest: map[string][]Target{}, isHardware: isHardware}
	for _, target := range targets {
		m.byTest[target.Entry.Test] = append(m.byTest[target.Entry.Test], target)
	}
	return m
}

// Match finds a claim's step. It never guesses between two.
func (m *Matcher) Match(claim *Claim) Fit {
	if claim.Entry != nil {
		return m.matchDiffusion(claim)
	}
	return m.matchOmni(claim)
}

func (t Target) step() Step { return t.Entry.Steps[t.Step] }

func keep(fits []Fit, test func(Fit) bool) []Fit {
	return slices.DeleteFunc(slices.Clone(fits), func(fit Fit) bool { return !test(fit) })
}

// prefer narrows fits to those that pass a test, unless none does.
func prefer(fits []Fit, test func(Fit) bool) []Fit {
	if passed := keep(fits, test); len(passed) > 0 {
		return passed
	}
	return fits
}

func only(fits []Fit, none string) Fit {
	switch {
	case len(fits) == 0:
		return Fit{Misfit: none}
	case len(fits) == 1:
		return fits[0]
	case fits[0].Failure != "":
		return Fit{Misfit: "its workload is that of no case (" + fits[0].Failure + ")"}
	}
	var names []string
	for _, fit := range fits {
		names = append(names, words.Join(" ", fit.Entry.Test, fit.Entry.Identity(), fit.step().Load.Label()))
	}
	return Fit{Misfit: fmt.Sprintf("it fits %d cases (%s); give each entry a name of its own", len(fits), words.Some(names, 3, "; "))}
}

func sameWorkload(fit Fit) bool { return fit.Failure == "" }

func differs(key, run, want string) string {
	return words.If(run != want, fmt.Sprintf("%s is %s, not %s", key, cmp.Or(run, "unset"), cmp.Or(want, "unset")))
}

func workloadFailure(differences ...string) string {
	text := words.Join(", ", differences...)
	return words.If(text != "", "its workload differs: "+text)
}

func (m *Matcher) matchDiffusion(claim *Claim) Fit {
	ran, step := claim.Entry, claim.Entry.Steps[0]
	if m.byTest[ran.Test] == nil {
		return Fit{Misfit: "no baseline file has the test " + ran.Test}
	}
	var fits []Fit
	for _, target := range m.byTest[ran.Test] {
		entry, want := target.Entry, target.step()
		if !entry.Diffusion || entry.Name != ran.Name || entry.Name == "" && entry.Task != ran.Task || want.Load != step.Load && len(entry.Steps) > 1 {
			continue
		}
		differences := []string{differs("the load", step.Load.Label(), want.Load.Label()), differs("num-prompts", step.Prompts, want.Prompts)}
		for _, changed := range model.DiffSettings(entry.Workload, ran.Workload) {
			differences = append(differences, differs(changed.Key, changed.New, changed.Old))
		}
		fits = append(fits, Fit{Target: target, Hardware: cmp.Or(claim.Hardware, m.hardwareAtEnd(claim.FileStem)), Failure: workloadFailure(differences...)})
	}
	fits = prefer(fits, sameWorkload)
	fits = prefer(fits, func(fit Fit) bool { return len(model.DiffSettings(fit.Entry.Settings, ran.Settings)) == 0 })
	return only(fits, words.Join(" ", ran.Test, "has no case", ran.Name, step.Load.Label()))
}

// hardwareLike matches labels such as H200, L40S and 910B4, and not the tp4 or 2511 that end a file's stem.
var hardwareLike = regexp.MustCompile(`^([A-Z]+[0-9]+[A-Z0-9]*|[0-9]+[A-Z][A-Z0-9]*)$`)

func (m *Matcher) namesHardware(label string) bool {
	return hardwareLike.MatchString(label) || m.isHardware(label)
}

func (m *Matcher) hardwareAtEnd(stem string) string {
	last := stem[strings.LastIndexByte(stem, '_')+1:]
	return words.If(m.namesHardware(last), last)
}

func (m *Matcher) matchOmni(claim *Claim) Fit {
	named := m.omniEntries(claim)
	if len(named) == 0 {
		return Fit{Misfit: "no baseline file has its test and dataset"}
	}
	fits := keep(named, func(fit Fit) bool { return claim.hasLoad(fit.step().Load) })
	if len(fits) == 0 {
		return Fit{Misfit: fmt.Sprintf("%s has no step at %s", named[0].Entry.Test, cmp.Or(claim.Load.Label(), claim.OmniName.Load))}
	}
	fits = keep(fits, func(fit Fit) bool { return claim.Audio != AudioProduced || !fit.Entry.TextOnly() })
	for i, fit := range fits {
		fits[i].Failure = workloadFailure(
			words.If(claim.Prompts != "" && fit.step().Prompts != "", differs("num_prompts", claim.Prompts, fit.step().Prompts)),
			lengthDiffers("the input length", claim.InputLen, fit.Entry.InputLen),
			lengthDiffers("the output length", claim.OutputLen, fit.Entry.OutputLen))
	}
	fits = prefer(fits, sameWorkload)
	if claim.Audio == AudioNone {
		fits = prefer(fits, func(fit Fit) bool { return fit.Entry.TextOnly() })
		for i, fit := range fits {
			if fit.Failure == "" && !fit.Entry.TextOnly() && strings.Contains(fit.Gated, "audio") {
				fits[i].Failure = "it produced no audio"
			}
		}
	}
	if claim.Crashed {
		// The body says nothing, but the runner spells a rate with a point.
		fits = prefer(fits, func(fit Fit) bool { return fit.step().Load.IsRate == strings.Contains(claim.OmniName.Load, ".") })
		fits = prefer(fits, func(fit Fit) bool { return fit.Gated == claim.Gated })
	}
	return only(fits, "it has audio, and its only case is text-only")
}

func lengthDiffers(key, run, want string) string {
	if run == "na" {
		return differs(key, "", want)
	}
	return words.If(run != "" && want != "", differs(key, run, want))
}

func (c *Claim) hasLoad(load Load) bool {
	if c.Load != (Load{}) {
		return c.Load == load
	}
	named, _ := strconv.ParseFloat(c.OmniName.Load, 64)
	return LoadOf(named, 0).Value == load.Value && (load.IsRate || !strings.Contains(c.OmniName.Load, "."))
}

// omniEntries returns the steps of the entries that the claim's name can spell. Test
// names are prefixes of each other, so the longest that fits is the one.
func (m *Matcher) omniEntries(claim *Claim) []Fit {
	if claim.Test != "" {
		return m.spelledBy(claim, claim.Test)
	}
	for cut := strings.LastIndexByte(claim.Head, '_'); cut > 0; cut = strings.LastIndexByte(claim.Head[:cut], '_') {
		if fits := m.spelledBy(claim, claim.Head[:cut]); len(fits) > 0 {
			return fits
		}
	}
	return nil
}

func (m *Matcher) spelledBy(claim *Claim, test string) []Fit {
	var named, unnamed []Fit
	for _, target := range m.byTest[test] {
		entry := target.Entry
		if entry.Diffusion || claim.Name != "" && claim.Name != entry.Name {
			continue
		}
		fit := Fit{Target: target, Hardware: claim.Hardware}
		if claim.Head == "" {
			unnamed = append(unnamed, fit)
			continue
		}
		middle, hasDataset := strings.CutSuffix(strings.TrimPrefix(claim.Head, test), "_"+entry.Dataset)
		middle, hasName := strings.CutSuffix(middle, words.If(entry.Name != "", "_"+entry.Name))
		label := strings.TrimPrefix(middle, "_")
		if label != "" && (label == claim.Hardware || m.namesHardware(label)) {
			fit.Hardware, label = cmp.Or(claim.Hardware, label), ""
		}
		switch {
		case !hasDataset || label != "" && claim.Test == "":
		case hasName:
			named = append(named, fit)
		default:
			unnamed = append(unnamed, fit)
		}
	}
	if len(named) > 0 && claim.Name != "" || slices.ContainsFunc(named, func(fit Fit) bool { return fit.Entry.Name != "" }) {
		return keep(named, func(fit Fit) bool { return fit.Entry.Name != "" })
	}
	return append(named, unnamed...)
}
