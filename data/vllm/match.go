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

// RunIdentity is what a result says that it ran.
type RunIdentity struct {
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

// Target is a step that a result may belong to.
type Target struct {
	Entry *Entry
	Step  int
	Gated string // the entry's baseline metrics, as in RunIdentity
}

// Fit is the answer for one run identity.
type Fit struct {
	Target
	Hardware  string
	Failure   string // the result belongs to the target, but is not a sample of it
	Unmatched string // the result belongs to no target, or to several; Target is unset
}

// Matcher finds the step that a run belongs to.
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

// Match finds a run's step. It never guesses between two.
func (m *Matcher) Match(run *RunIdentity) Fit {
	if run.Entry != nil {
		return m.matchDiffusion(run)
	}
	return m.matchOmni(run)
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
		return Fit{Unmatched: none}
	case len(fits) == 1:
		return fits[0]
	case fits[0].Failure != "":
		return Fit{Unmatched: "its workload is that of no case (" + fits[0].Failure + ")"}
	}
	var names []string
	for _, fit := range fits {
		names = append(names, words.Join(" ", fit.Entry.Test, fit.Entry.Identity(), fit.step().Load.Label()))
	}
	return Fit{Unmatched: fmt.Sprintf("it fits %d cases (%s); give each entry a name of its own", len(fits), words.Some(names, 3, "; "))}
}

func sameWorkload(fit Fit) bool { return fit.Failure == "" }

func differs(key, run, want string) string {
	return words.If(run != want, fmt.Sprintf("%s is %s, not %s", key, cmp.Or(run, "unset"), cmp.Or(want, "unset")))
}

func workloadFailure(differences ...string) string {
	text := words.Join(", ", differences...)
	return words.If(text != "", "its workload differs: "+text)
}

func (m *Matcher) matchDiffusion(run *RunIdentity) Fit {
	ran, step := run.Entry, run.Entry.Steps[0]
	if m.byTest[ran.Test] == nil {
		return Fit{Unmatched: "no baseline file has the test " + ran.Test}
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
		fits = append(fits, Fit{Target: target, Hardware: cmp.Or(run.Hardware, m.hardwareAtEnd(run.FileStem)), Failure: workloadFailure(differences...)})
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

func (m *Matcher) matchOmni(run *RunIdentity) Fit {
	named := m.omniEntries(run)
	if len(named) == 0 {
		return Fit{Unmatched: "no baseline file has its test and dataset"}
	}
	fits := keep(named, func(fit Fit) bool { return run.hasLoad(fit.step().Load) })
	if len(fits) == 0 {
		return Fit{Unmatched: fmt.Sprintf("%s has no step at %s", named[0].Entry.Test, cmp.Or(run.Load.Label(), run.OmniName.Load))}
	}
	fits = keep(fits, func(fit Fit) bool { return run.Audio != AudioProduced || !fit.Entry.TextOnly() })
	for i, fit := range fits {
		fits[i].Failure = workloadFailure(
			words.If(run.Prompts != "" && fit.step().Prompts != "", differs("num_prompts", run.Prompts, fit.step().Prompts)),
			lengthDiffers("the input length", run.InputLen, fit.Entry.InputLen),
			lengthDiffers("the output length", run.OutputLen, fit.Entry.OutputLen))
	}
	fits = prefer(fits, sameWorkload)
	if run.Audio == AudioNone {
		fits = prefer(fits, func(fit Fit) bool { return fit.Entry.TextOnly() })
		for i, fit := range fits {
			if fit.Failure == "" && !fit.Entry.TextOnly() && strings.Contains(fit.Gated, "audio") {
				fits[i].Failure = "it produced no audio"
			}
		}
	}
	if run.Crashed {
		// The body says nothing, but the runner spells a rate with a point.
		fits = prefer(fits, func(fit Fit) bool { return fit.step().Load.IsRate == strings.Contains(run.OmniName.Load, ".") })
		fits = prefer(fits, func(fit Fit) bool { return fit.Gated == run.Gated })
	}
	return only(fits, "it has audio, and its only case is text-only")
}

func lengthDiffers(key, run, want string) string {
	if run == "na" {
		return differs(key, "", want)
	}
	return words.If(run != "" && want != "", differs(key, run, want))
}

func (c *RunIdentity) hasLoad(load Load) bool {
	if c.Load != (Load{}) {
		return c.Load == load
	}
	named, _ := strconv.ParseFloat(c.OmniName.Load, 64)
	return LoadOf(named, 0).Value == load.Value && (load.IsRate || !strings.Contains(c.OmniName.Load, "."))
}

// omniEntries returns the steps of the entries that the run's name can spell. Test
// names are prefixes of each other, so the longest that fits is the one.
func (m *Matcher) omniEntries(run *RunIdentity) []Fit {
	if run.Test != "" {
		return m.spelledBy(run, run.Test)
	}
	for cut := strings.LastIndexByte(run.Head, '_'); cut > 0; cut = strings.LastIndexByte(run.Head[:cut], '_') {
		if fits := m.spelledBy(run, run.Head[:cut]); len(fits) > 0 {
			return fits
		}
	}
	return nil
}

func (m *Matcher) spelledBy(run *RunIdentity, test string) []Fit {
	var named, unnamed []Fit
	for _, target := range m.byTest[test] {
		entry := target.Entry
		if entry.Diffusion || run.Name != "" && run.Name != entry.Name {
			continue
		}
		fit := Fit{Target: target, Hardware: run.Hardware}
		if run.Head == "" {
			unnamed = append(unnamed, fit)
			continue
		}
		middle, hasDataset := strings.CutSuffix(strings.TrimPrefix(run.Head, test), "_"+entry.Dataset)
		middle, hasName := strings.CutSuffix(middle, words.If(entry.Name != "", "_"+entry.Name))
		label := strings.TrimPrefix(middle, "_")
		if label != "" && (label == run.Hardware || m.namesHardware(label)) {
			fit.Hardware, label = cmp.Or(run.Hardware, label), ""
		}
		switch {
		case !hasDataset || label != "" && run.Test == "":
		case hasName:
			named = append(named, fit)
		default:
			unnamed = append(unnamed, fit)
		}
	}
	if len(named) > 0 && run.Name != "" || slices.ContainsFunc(named, func(fit Fit) bool { return fit.Entry.Name != "" }) {
		return keep(named, func(fit Fit) bool { return fit.Entry.Name != "" })
	}
	return append(named, unnamed...)
}
