package match

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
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
	examples  map[string]*baseline.Case        // for each model, and under "" for any, a case that patterns describe
	twins     twins
	files     map[model.Name]*baseline.Document // what fileFor has found
	placed    map[*results.Subject]*placement
	inFiles   map[model.Name]bool // the names of the cases with numbers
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

// placement is where one subject's runs go. Its Hardware is canonical, and its Name is the one that they count under.
type placement struct {
	baseline.Match
	// missingCase means that the files lack the case, and one of them could take it.
	missingCase bool
}

func newPlacer(documents []*baseline.Document, request Request) *placer {
	p := &placer{
		config:    request.naming(),
		documents: documents,
		cases:     baseline.CasesOf(documents),
		byName:    map[series.Name][]*baseline.Case{},
		twins:     twins{},
		examples:  map[string]*baseline.Case{},
		files:     map[model.Name]*baseline.Document{},
		placed:    map[*results.Subject]*placement{},
		inFiles:   map[model.Name]bool{},
	}
	byLayout := map[string][]*baseline.Case{}
	for _, c := range p.cases {
		p.inFiles[c.Name()] = p.inFiles[c.Name()] || len(c.Numbers) > 0
		if c.Room != nil {
			p.examples[c.Test], p.examples[""] = c, c
		}
		if _, hasMatcher := c.Document.Layout.(baseline.MatchingLayout); hasMatcher {
			byLayout[layoutName(c)] = append(byLayout[layoutName(c)], c)
		} else {
			name := nameOf(c.Test, c.Key)
			p.byName[name] = append(p.byName[name], c)
		}
	}
	isHardware := p.hardwareTest()
	for _, layout := range request.Formats().Layouts {
		if matching, hasMatcher := layout.(baseline.MatchingLayout); hasMatcher {
			matcher := matching.NewMatcher(byLayout[layout.Traits().Name], isHardware, p.otherNames)
			p.matchers = append(p.matchers, matcher)
		}
	}
	return p
}

// otherNames returns the names that a case had or has, but for those that have baselines of their own by now.
func (p *placer) otherNames(name model.Name) []model.Name {
	others := p.config.Aliases.Renames.Others(name)
	return slices.DeleteFunc(others, func(other model.Name) bool { return p.inFiles[other] })
}

func layoutName(c *baseline.Case) string { return c.Document.Traits.Name }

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

func (p *placer) place(subject *results.Subject) *placement {
	placed := p.placed[subject]
	if placed == nil {
		placed = p.find(subject)
		if placed.Hardware == results.UnknownHardware {
			placed.Hardware = "" // the subject says so too, unless a build file knows better
		}
		placed.Hardware = p.config.CanonicalHardware(cmp.Or(placed.Hardware, subject.Hardware))
		if placed.Case != nil {
			placed.Name = placed.Case.Name()
		} else if subject.Identity == nil {
			aliased := series.AliasedName(subject, p.config.Aliases)
			placed.Name = model.Name{Test: aliased.Model, Case: aliased.Config}
		}
		p.placed[subject] = placed
		p.twins.join(placed.Match)
	}
	return placed
}

func (p *placer) find(subject *results.Subject) *placement {
	match := p.matchIdentity(subject)
	if match.Case != nil {
		return &placement{Match: match}
	}
	if named := p.matchName(subject); named.Case != nil {
		return &placement{Match: named}
	}
	switch {
	case match.Unmatched != "":
		match.Unmatched = subject.Key() + " fits no case: " + match.Unmatched
	case p.fileFor(subject) != nil:
		return &placement{missingCase: true}
	case len(p.examples) > 0:
		match.Unmatched = subject.Model + " " + subject.Key() + " fits no case: " + p.whyNoFile(subject)
	default:
		const cause = "a table needs a plain baseline file; `plumbline init` makes one"
		match.Unmatched = subject.Model + " " + subject.Key() + " fits no case: " + cause
	}
	return &placement{Match: match}
}

// matchName finds the cases that bear one of the subject's names; the zero Match if none does.
func (p *placer) matchName(subject *results.Subject) baseline.Match {
	for _, names := range namesFor(subject, p.config.Aliases) {
		if match := p.matchAny(names); match.Case != nil {
			return match
		}
	}
	return baseline.Match{}
}

func (p *placer) matchAny(names []series.Name) baseline.Match {
	var match baseline.Match
	var found []*baseline.Case
	for _, name := range names {
		for _, c := range p.byName[name] {
			if match.Case == nil {
				match.Case = c
			} else if !slices.Contains(found, c) {
				match.Twins = append(match.Twins, baseline.Match{Case: c})
			}
			found = append(found, c)
		}
	}
	return match
}

// matchIdentity asks the matcher that knows the subject's format; the zero Match if none does.
func (p *placer) matchIdentity(subject *results.Subject) baseline.Match {
	if subject.Identity == nil {
		return baseline.Match{}
	}
	for _, matcher := range p.matchers {
		if match := matcher.Match(subject.Identity); match.Case != nil || match.Unmatched != "" {
			return match
		}
	}
	return baseline.Match{}
}

// fileFor returns the file that would take a subject's new case: one that has the model, or else the first that can.
func (p *placer) fileFor(subject *results.Subject) *baseline.Document {
	aliased := series.AliasedName(subject, p.config.Aliases)
	name := model.Name{Test: aliased.Model, Case: aliased.Config}
	file, known := p.files[name]
	if known {
		return file
	}
	for _, document := range p.documents {
		suits := hasModel(document, name.Test) || file == nil && p.takesNewModels(document)
		if suits && document.NewCase(name.Test, name.Case) != nil {
			file = document
		}
	}
	p.files[name] = file
	return file
}

func hasModel(document *baseline.Document, modelID string) bool {
	return slices.ContainsFunc(document.Cases, func(c *baseline.Case) bool { return c.Test == modelID })
}

// takesNewModels is false of a file that a [[layout]] reads, if it is one of several and has only one model.
func (p *placer) takesNewModels(document *baseline.Document) bool {
	isOthers := func(c *baseline.Case) bool { return c.Test != document.Cases[0].Test }
	return document.Extensible() || len(p.documents) == 1 || slices.ContainsFunc(document.Cases, isOthers)
}

// whyNoFile says why no file that patterns read can adopt a subject's case, and what to write by hand.
func (p *placer) whyNoFile(subject *results.Subject) string {
	name := series.AliasedName(subject, p.config.Aliases)
	cause, example := "its layout does not say where that would go", p.examples[name.Model]
	if example == nil {
		cause, example = "no baseline file has that model", p.examples[""]
	}
	return cause + "; " + example.ByHand(name.Model, name.Config, p.config.CanonicalHardware(subject.Hardware))
}

// addMissingCases makes a case for each config that the files lack and could take, so that it can be added.
func (p *placer) addMissingCases() {
	var missing []*results.Subject
	for subject, placed := range p.placed {
		if placed.missingCase {
			missing = append(missing, subject)
		}
	}
	slices.SortFunc(missing, func(a, b *results.Subject) int {
		return cmp.Or(strings.Compare(a.Model, b.Model), strings.Compare(a.Key(), b.Key()))
	})
	for _, subject := range missing {
		aliased := series.AliasedName(subject, p.config.Aliases)
		name := nameOf(aliased.Model, aliased.Config)
		if p.byName[name] == nil {
			c := p.fileFor(subject).NewCase(aliased.Model, aliased.Config)
			p.byName[name] = []*baseline.Case{c}
			p.cases = append(p.cases, c)
		}
		p.placed[subject].Case = p.byName[name][0]
	}
}

// settingsOf returns the settings of the model with that name.
func settingsOf(name string, c *config.Config) config.Model {
	if rank := c.Rank(name); rank < len(c.Models) {
		return c.Models[rank]
	}
	return config.Model{Name: name}
}
