package series

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/spread"
	"plumbline/model/words"
)

// Group is the results that say they measured one thing: one variant of one config, on one hardware.
type Group struct {
	Settings config.Model
	Results  []*results.Result

	groupKey
	sortKey string       // of its config
	shown   spread.Setup // with the hardware, and a warm start, only where the model has others too
}

type groupKey struct {
	model, modelID, config, workload string
	setup                            spread.Setup
}

// Place is where a plain baseline file would have one of the group's metrics.
func (g *Group) Place(metric string) model.BaselineRef {
	key := g.Results[0].Subject.KeyFor(g.config)
	address := model.Address{Test: g.modelID, Case: key, Hardware: g.setup.Hardware, Metric: metric}
	return model.BaselineRef{Address: address, Config: key, NameHardware: g.shown.Hardware != ""}
}

// Groups sorts the wanted results by what they say they measured. With --hardware, it keeps only that one's.
func (a *Archive) Groups(wanted func(*results.Result) bool) []*Group {
	groups := map[groupKey]*Group{}
	for _, s := range a.Sources {
		whole := completeSubjects(s.Results)
		bySubject := map[*results.Subject]*Group{}
		for _, result := range s.Results {
			if !wanted(result) {
				continue
			}
			g, known := bySubject[result.Subject]
			if !known {
				g = a.groupFor(groups, s, whole(result))
				bySubject[result.Subject] = g
			}
			if g != nil {
				g.Results = append(g.Results, result)
			}
		}
	}
	sorted := slices.SortedFunc(maps.Values(groups), a.compareGroups)
	nameWorkloads(sorted)
	if hardware := a.CanonicalHardware(a.Hardware); hardware != "" {
		isOnOther := func(g *Group) bool { return !strings.EqualFold(g.setup.Hardware, hardware) }
		sorted = slices.DeleteFunc(sorted, isOnOther)
	}
	showSetups(sorted)
	return sorted
}

// completeSubjects returns a function that gives a result's subject. A crashed run may name neither its model
// nor its workload, and takes those of its config's other runs.
func completeSubjects(all []*results.Result) func(*results.Result) *results.Subject {
	modelOf := map[string]string{}
	workloadOf := map[Name]string{}
	seen := map[*results.Subject]bool{}
	for _, result := range all {
		if subject := result.Subject; !seen[subject] {
			seen[subject] = true
			name := Name{subject.Model, subject.Config}
			modelOf[subject.Config] = max(modelOf[subject.Config], subject.Model)
			workloadOf[name] = max(workloadOf[name], subject.Workload)
		}
	}
	return func(result *results.Result) *results.Subject {
		subject := *result.Subject
		if subject.Workload == "" && result.Failure != "" {
			subject.Workload = workloadOf[Name{subject.Model, subject.Config}]
		}
		subject.Model = cmp.Or(subject.Model, modelOf[subject.Config])
		return &subject
	}
}

func (a *Archive) compareGroups(x, y *Group) int {
	return cmp.Or(
		a.Config.Rank(x.model)-a.Config.Rank(y.model),
		strings.Compare(x.model, y.model),
		strings.Compare(x.modelID, y.modelID),
		strings.Compare(x.sortKey, y.sortKey),
		strings.Compare(x.workload, y.workload),
		strings.Compare(x.setup.Variant(), y.setup.Variant()),
	)
}

// groupFor returns a subject's group; nil if its model reads other results than these.
func (a *Archive) groupFor(groups map[groupKey]*Group, s *Source, subject *results.Subject) *Group {
	modelID := AliasedName(subject, a.Config.Aliases).Model
	settings := a.Config.ModelFor(modelID)
	if modelID == "" || a.SourceOf(settings) != s {
		return nil
	}
	hardware := cmp.Or(subject.Hardware, a.Config.DefaultHardware(modelID), subject.ImpliedHardware)
	key := groupKey{
		model:    settings.Name,
		modelID:  modelID,
		config:   aliasedConfig(subject, a.Config.Aliases),
		workload: subject.Workload,
		setup:    spread.Setup{Engine: subject.Engine, Profile: subject.Profile},
	}
	key.setup.Hardware = a.CanonicalHardware(hardware)
	if subject.Cold {
		key.setup.Start = "cold"
	}
	if groups[key] == nil {
		groups[key] = &Group{groupKey: key, Settings: settings, sortKey: words.NaturalKey(key.config)}
	}
	return groups[key]
}

// nameWorkloads adds what tells them apart to the configs of groups that would otherwise read the same.
func nameWorkloads(groups []*Group) {
	alike := map[Name][]*Group{}
	for _, g := range groups {
		alike[Name{g.model, g.config}] = append(alike[Name{g.model, g.config}], g)
	}
	for _, same := range alike {
		for _, g := range same {
			isShared := func(trait string) bool {
				lacksIt := func(other *Group) bool { return !slices.Contains(other.traits(), trait) }
				return !slices.ContainsFunc(same, lacksIt)
			}
			g.config = words.Join(" ", g.config, strings.Join(slices.DeleteFunc(g.traits(), isShared), " "))
		}
	}
}

func (g *Group) traits() []string { return strings.Fields(g.modelID + " " + g.workload) }

func showSetups(groups []*Group) {
	first := map[string]*Group{}
	hardwareDiffers, startDiffers := map[string]bool{}, map[string]bool{}
	for _, g := range groups {
		first[g.model] = cmp.Or(first[g.model], g)
		hardwareDiffers[g.model] = hardwareDiffers[g.model] || g.setup.Hardware != first[g.model].setup.Hardware
		startDiffers[g.model] = startDiffers[g.model] || g.setup.Start != first[g.model].setup.Start
	}
	for _, g := range groups {
		g.shown = g.setup
		if !hardwareDiffers[g.model] {
			g.shown.Hardware = ""
		}
		if startDiffers[g.model] {
			g.shown.Start = cmp.Or(g.setup.Start, "warm")
		}
	}
}
