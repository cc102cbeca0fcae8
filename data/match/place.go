package match

import (
	"cmp"
	"maps"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
)

// placer says which load of which case a result belongs to.
type placer struct {
	config    naming
	documents []*baseline.Document
	cases     []*baseline.Case
	matchers  []baseline.Matcher
	byName    map[series.Name][]*baseline.Case // the cases that no matcher has
	filesOf   map[string][]*baseline.Document  // those cases' files, by model
	inFiles   map[model.Name]bool              // the names of the cases with numbers
	// placed is where each subject's runs go. Its Hardware is canonical, and its Name is the one that they count under.
	placed map[*results.Subject]*baseline.Match
	added  map[series.Name]*baseline.Case // the cases that the files lack, and could take
	twins  twins
}

func newPlacer(documents []*baseline.Document, request Request) *placer {
	p := &placer{
		config:    request.naming(),
		documents: documents,
		cases:     baseline.CasesOf(documents),
		byName:    map[series.Name][]*baseline.Case{},
		filesOf:   map[string][]*baseline.Document{},
		inFiles:   map[model.Name]bool{},
		placed:    map[*results.Subject]*baseline.Match{},
		added:     map[series.Name]*baseline.Case{},
		twins:     twins{},
	}
	byLayout := map[string][]*baseline.Case{}
	for _, c := range p.cases {
		p.inFiles[c.Name()] = p.inFiles[c.Name()] || len(c.Numbers) > 0
		if c.Setup != nil {
			byLayout[c.Document.Traits.Name] = append(byLayout[c.Document.Traits.Name], c)
			continue
		}
		name := nameOf(c.Test, c.Key)
		p.byName[name] = append(p.byName[name], c)
		p.filesOf[c.Test] = slices.Compact(append(p.filesOf[c.Test], c.Document))
	}
	for _, layout := range formats.Baselines().Layouts {
		if matching, hasMatcher := layout.(baseline.MatchingLayout); hasMatcher {
			matcher := matching.NewMatcher(byLayout[layout.Traits().Name], p.hardwareTest(), p.otherNames)
			p.matchers = append(p.matchers, matcher)
		}
	}
	return p
}

func (p *placer) place(subject *results.Subject) *baseline.Match {
	if placed := p.placed[subject]; placed != nil {
		return placed
	}
	match := p.find(subject)
	if match.Hardware == results.UnknownHardware {
		match.Hardware = "" // the subject says so too, unless a build file knows better
	}
	match.Hardware = p.config.CanonicalHardware(cmp.Or(match.Hardware, subject.Hardware))
	p.placed[subject] = &match
	p.twins.join(match)
	return &match
}

// find asks the matcher that knows the subject's format, then goes by its names, and then makes a case for it.
func (p *placer) find(subject *results.Subject) baseline.Match {
	var own baseline.Match
	for _, matcher := range p.matchers {
		if own.Case == nil && own.Unmatched == "" {
			own = matcher.Match(subject.Identity)
		}
	}
	match := own
	if match.Case == nil {
		match = p.matchName(subject)
	}
	switch {
	case match.Case != nil:
	case own.Unmatched != "":
		own.Unmatched = subject.Key() + " fits no case: " + own.Unmatched
		return own
	default:
		name := series.AliasedName(subject, p.config.Aliases)
		if match.Case = p.add(name); match.Case == nil {
			match.Name = model.Name{Test: name.Model, Case: name.Config}
			match.Unmatched = subject.Model + " " + subject.Key() + " fits no case: " + p.whyNoFile(name, subject)
			return match
		}
	}
	match.Name = match.Case.Name()
	return match
}

// matchName finds the cases that bear one of the subject's names; the zero Match if none does.
func (p *placer) matchName(subject *results.Subject) baseline.Match {
	for _, names := range namesFor(subject, p.config.Aliases) {
		var found []baseline.Match
		for i, name := range names {
			for _, c := range p.byName[name] {
				if slices.Index(names, name) == i {
					found = append(found, baseline.Match{Case: c})
				}
			}
		}
		if len(found) > 0 {
			return baseline.Match{Case: found[0].Case, Twins: found[1:]}
		}
	}
	return baseline.Match{}
}

// add makes a case in a file that has its model, or else in the first that takes new models; nil if none can.
func (p *placer) add(name series.Name) *baseline.Case {
	normal := name.Normal()
	for _, document := range slices.Backward(p.filesOf[name.Model]) {
		if p.added[normal] == nil {
			p.added[normal] = document.NewCase(name.Model, name.Config)
		}
	}
	for _, document := range p.documents {
		if p.added[normal] == nil && p.takesNewModels(document) {
			p.added[normal] = document.NewCase(name.Model, name.Config)
		}
	}
	return p.added[normal]
}

// takesNewModels is false of a file that a [[layout]] reads, if it is one of several and has only one model.
func (p *placer) takesNewModels(document *baseline.Document) bool {
	isOthers := func(c *baseline.Case) bool { return c.Test != document.Cases[0].Test }
	return document.Extensible() || len(p.documents) == 1 || slices.ContainsFunc(document.Cases, isOthers)
}

// whyNoFile says why no file can adopt a subject's case, and what to do.
func (p *placer) whyNoFile(name series.Name, subject *results.Subject) string {
	cause, files := "its layout does not say where that would go", p.filesOf[name.Model]
	if len(files) == 0 {
		cause, files = "no baseline file has that model", p.documents
	}
	for _, document := range files {
		if len(document.Cases) > 0 && document.Cases[0].Room != nil {
			hardware := p.config.CanonicalHardware(subject.Hardware)
			return cause + "; " + document.Cases[0].ByHand(name.Model, name.Config, hardware)
		}
	}
	return "a table needs a plain baseline file; `plumbline init` makes one"
}

// takeInAdded puts the cases that were made after those of the files, by name.
func (p *placer) takeInAdded() {
	added := slices.DeleteFunc(slices.Collect(maps.Values(p.added)), func(c *baseline.Case) bool { return c == nil })
	slices.SortFunc(added, func(a, b *baseline.Case) int {
		return cmp.Or(cmp.Compare(a.Test, b.Test), cmp.Compare(a.Key, b.Key))
	})
	p.cases = append(p.cases, added...)
}

// namesFor lists the names under which a subject's case may be, in groups of which the first with a case counts.
// Its own follow an alias, so that this takes no runs from a model whose baselines do not use it. Renames come last.
func namesFor(subject *results.Subject, aliases config.Aliases) [][]series.Name {
	renames := aliases.Renames
	aliases.Renames = model.Renames{}
	aliased := series.AliasedName(subject, aliases)
	var groups [][]series.Name
	for _, modelID := range slices.Compact([]string{aliased.Model, subject.Model}) {
		if aliased.Config != subject.Key() {
			groups = append(groups, []series.Name{nameOf(modelID, aliased.Config)})
		}
		var own []series.Name
		for _, spelling := range append([]string{subject.Config}, subject.Aliases...) {
			own = append(own, nameOf(modelID, subject.KeyFor(spelling)))
		}
		groups = append(groups, own)
	}
	for _, other := range renames.Others(model.Name{Test: aliased.Model, Case: aliased.Config}) {
		groups = append(groups, []series.Name{nameOf(other.Test, other.Case)})
	}
	return groups
}

func nameOf(modelID, key string) series.Name {
	return series.Name{Model: modelID, Config: key}.Normal()
}

// otherNames returns the names that a case had or has, but for those that have baselines of their own by now.
func (p *placer) otherNames(name model.Name) []model.Name {
	others := p.config.Aliases.Renames.Others(name)
	return slices.DeleteFunc(others, func(other model.Name) bool { return p.inFiles[other] })
}

// hardwareTest returns a test for the labels that the files or the configuration use for hardware.
func (p *placer) hardwareTest() func(label string) bool {
	inUse := map[string]bool{}
	for _, c := range p.cases {
		inUse[p.config.DefaultHardware(c.ModelID)] = true
		for _, bucket := range c.Buckets() {
			inUse[bucket] = true
		}
	}
	return func(label string) bool {
		isAlias := p.config.CanonicalHardware(label) != label
		return label != "" && (inUse[label] || isAlias)
	}
}
