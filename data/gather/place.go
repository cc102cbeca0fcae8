package gather

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/data/vllm"
)

// placer says which step of which case a result belongs to.
type placer struct {
	config    *config.Config
	documents []*baseline.Document
	cases     []*baseline.Case
	matcher   *vllm.Matcher
	byEntry   map[*vllm.Entry]*baseline.Case
	plain     map[plainKey]*baseline.Case
	placed    map[*results.Subject]*placement
}

type plainKey struct{ model, config string }

// newPlainKey ignores how accents are composed, and the spaces around a key's slashes.
func newPlainKey(modelID, config string) plainKey {
	config = strings.NewReplacer(" / ", "/", " /", "/", "/ ", "/").Replace(config)
	return plainKey{norm.NFC.String(strings.TrimSpace(modelID)), norm.NFC.String(strings.TrimSpace(config))}
}

// placement is where one subject's runs go; nowhere, if misfit is set.
type placement struct {
	c        *baseline.Case
	step     int
	hardware string // canonical; "" if the run names none
	failure  string
	misfit   string
	// homeless means that a plain file lacks the case, and could take it.
	homeless bool
}

func newPlacer(documents []*baseline.Document, c *config.Config) *placer {
	p := &placer{
		config: c, documents: documents, cases: baseline.CasesOf(documents),
		byEntry: map[*vllm.Entry]*baseline.Case{}, plain: map[plainKey]*baseline.Case{}, placed: map[*results.Subject]*placement{},
	}
	var targets []vllm.Target
	labels := map[string]bool{}
	for _, known := range p.cases {
		labels[c.DefaultHardware(known.ModelID)] = true
		for _, bucket := range known.Buckets() {
			labels[bucket] = true
		}
		if known.Entry == nil {
			p.plain[newPlainKey(known.Test, known.Key)] = known
			continue
		}
		p.byEntry[known.Entry] = known
		for step := range known.Steps {
			targets = append(targets, vllm.Target{Entry: known.Entry, Step: step, Gated: strings.Join(known.Metrics(), " ")})
		}
	}
	p.matcher = vllm.NewMatcher(targets, func(label string) bool { return label != "" && (labels[label] || c.CanonicalHardware(label) != label) })
	return p
}

func (p *placer) place(subject *results.Subject) *placement {
	placed := p.placed[subject]
	if placed == nil {
		placed = p.find(subject)
		placed.hardware = p.config.CanonicalHardware(cmp.Or(placed.hardware, subject.Hardware))
		p.placed[subject] = placed
	}
	return placed
}

func (p *placer) find(subject *results.Subject) *placement {
	misfit := "a table needs a plain baseline file; `plumbline init` makes one"
	if identity, isVLLM := subject.Identity.(*vllm.RunIdentity); isVLLM {
		fit := p.matcher.Match(identity)
		if fit.Unmatched == "" {
			return &placement{c: p.byEntry[fit.Entry], step: fit.Step, hardware: fit.Hardware, failure: fit.Failure}
		}
		misfit = fit.Unmatched
	}
	for _, spelling := range append([]string{subject.Config}, subject.Aliases...) {
		if c := p.plain[newPlainKey(subject.Model, subject.KeyFor(spelling))]; c != nil {
			return &placement{c: c}
		}
	}
	if subject.Identity == nil && p.homeFor(subject.Model) != nil {
		return &placement{homeless: true}
	}
	name := subject.Key()
	if subject.Identity == nil {
		name = subject.Model + " " + name
	}
	return &placement{misfit: name + " fits no case: " + misfit}
}

// homeFor returns the plain file that has a model, or else the first plain file.
func (p *placer) homeFor(modelID string) *baseline.Document {
	var home *baseline.Document
	for _, document := range p.documents {
		if document.Plain && (home == nil || slices.ContainsFunc(document.Cases, func(c *baseline.Case) bool { return c.Test == modelID })) {
			home = document
		}
	}
	return home
}

// houseTheHomeless makes a case for each config that the plain files lack, so that it can be added.
func (p *placer) houseTheHomeless() {
	var homeless []*results.Subject
	for subject, placed := range p.placed {
		if placed.homeless {
			homeless = append(homeless, subject)
		}
	}
	slices.SortFunc(homeless, func(a, b *results.Subject) int {
		return cmp.Or(strings.Compare(a.Model, b.Model), strings.Compare(a.Key(), b.Key()))
	})
	for _, subject := range homeless {
		key := newPlainKey(subject.Model, subject.Key())
		if p.plain[key] == nil {
			p.plain[key] = p.homeFor(subject.Model).NewPlainCase(subject.Model, subject.Key())
			p.cases = append(p.cases, p.plain[key])
		}
		p.placed[subject].c = p.plain[key]
	}
}

// modelNames lists the models that have a case, in the order in which they are shown.
func (p *placer) modelNames() []string {
	names := map[string]bool{}
	for _, c := range p.cases {
		names[p.config.ModelName(c.ModelID)] = true
	}
	return inRankOrder(sortedKeys(names), p.config)
}

func inRankOrder(names []string, c *config.Config) []string {
	slices.SortStableFunc(names, func(a, b string) int { return c.Rank(a) - c.Rank(b) })
	return names
}

// settingsOf returns the settings of the model with that name.
func settingsOf(name string, c *config.Config) config.Model {
	if rank := c.Rank(name); rank < len(c.Models) {
		return c.Models[rank]
	}
	return config.Model{Name: name}
}
