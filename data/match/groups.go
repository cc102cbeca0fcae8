package match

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

// group is the runs of one variant of one config.
type group struct {
	groupKey
	settings config.Model
	subject  *results.Subject
	found    []*results.Result
	runs     []*model.Run // nil until Survey.runsOf is asked
	metrics  []string
	mixtures map[string][]model.Mixture // by metric
	stated   statements
	tallies  []tally // parallel to metrics

	shown            spread.Setup
	hasOtherHardware bool
	sortKey          string // of its config
}

type groupKey struct {
	model, modelID, config, workload string
	spread.Setup
}

func (c *collection) group() []*group {
	groups := map[groupKey]*group{}
	for _, s := range c.sources {
		modelOf := map[string]string{}      // a crashed run names no model, but its config's other runs do
		workloadOf := map[caseName]string{} // nor, in some formats, its workload
		seen := map[*results.Subject]bool{}
		for _, result := range s.results {
			subject := result.Subject
			if seen[subject] {
				continue
			}
			seen[subject] = true
			modelOf[subject.Config] = max(modelOf[subject.Config], subject.Model)
			if name := (caseName{subject.Model, subject.Config}); subject.Workload != "" {
				workloadOf[name] = max(workloadOf[name], subject.Workload)
			}
		}
		bySubject := map[*results.Subject]*group{}
		for _, result := range s.results {
			g, known := bySubject[result.Subject]
			if !known {
				subject := result.Subject
				if subject.Workload == "" && result.Failure != "" {
					subject = new(*subject)
					subject.Workload = workloadOf[caseName{subject.Model, subject.Config}]
				}
				g = c.groupFor(groups, s, subject, cmp.Or(subject.Model, modelOf[subject.Config]))
				bySubject[result.Subject] = g
			}
			if g != nil && (result.Build.Date == 0 || c.inHistory(result)) {
				g.found = append(g.found, result)
			}
		}
	}
	sorted := slices.Collect(maps.Values(groups))
	sorted = slices.DeleteFunc(sorted, func(g *group) bool { return len(g.found) == 0 })
	slices.SortFunc(sorted, c.compareGroups)
	nameWorkloads(sorted)
	return sorted
}

func (c *collection) compareGroups(a, b *group) int {
	return cmp.Or(
		c.Config.Rank(a.model)-c.Config.Rank(b.model),
		strings.Compare(a.model, b.model),
		strings.Compare(a.modelID, b.modelID),
		strings.Compare(a.sortKey, b.sortKey),
		strings.Compare(a.workload, b.workload),
		strings.Compare(a.Variant(), b.Variant()),
	)
}

// groupFor returns a subject's group; nil if its model reads other results than these.
func (c *collection) groupFor(groups map[groupKey]*group, s *source, subject *results.Subject, modelID string) *group {
	modelID = c.Config.Aliases.Model.Of(modelID)
	settings := c.Config.ModelFor(modelID)
	if modelID == "" || c.sourceOf(settings) != s {
		return nil
	}
	hardware := cmp.Or(subject.Hardware, c.Config.DefaultHardware(modelID), subject.ImpliedHardware)
	key := groupKey{
		model:    settings.Name,
		modelID:  modelID,
		config:   aliasedConfig(subject, c.Config.Aliases),
		workload: subject.Workload,
		Setup:    spread.Setup{Engine: subject.Engine, Profile: subject.Profile},
	}
	key.Hardware = c.CanonicalHardware(hardware)
	if subject.Cold {
		key.Start = "cold"
	}
	if groups[key] == nil {
		groups[key] = &group{groupKey: key, settings: settings, subject: subject}
		groups[key].sortKey = words.NaturalKey(key.config)
	}
	return groups[key]
}

// nameWorkloads adds what tells them apart to the configs of groups that would otherwise read the same.
func nameWorkloads(groups []*group) {
	type name struct{ model, config string }
	alike := map[name][]*group{}
	for _, g := range groups {
		alike[name{g.model, g.config}] = append(alike[name{g.model, g.config}], g)
	}
	for _, same := range alike {
		if len(same) == 1 {
			continue
		}
		for _, g := range same {
			g.config = words.Join(" ", g.config, strings.Join(g.distinctTraits(same), " "))
		}
	}
}

func (g *group) traits() []string { return strings.Fields(g.modelID + " " + g.workload) }

// distinctTraits returns those that at least one of the other groups lacks.
func (g *group) distinctTraits(others []*group) []string {
	var distinct []string
	for _, trait := range g.traits() {
		lacks := func(other *group) bool { return !slices.Contains(other.traits(), trait) }
		if slices.ContainsFunc(others, lacks) {
			distinct = append(distinct, trait)
		}
	}
	return distinct
}

// metricsOf lists the metrics of a group's runs. It leaves out the bookkeeping of a format that has some.
func (g *group) metricsOf(runs []*model.Run, c *config.Config) []string {
	names := map[string]bool{}
	for _, run := range runs {
		for _, metric := range run.Metrics {
			names[metric] = true
		}
	}
	return slices.DeleteFunc(sortedKeys(names), func(metric string) bool {
		return metric == "" || g.isBookkeeping(metric, runs, c)
	})
}

func (g *group) isBookkeeping(metric string, runs []*model.Run, c *config.Config) bool {
	switch {
	case g.subject.Bookkeeping == nil:
		return false
	case slices.Contains(g.subject.Bookkeeping, metric) && c.ConfiguredDirection(metric) == "":
		return true
	}
	return g.stated.direction(metric, c) == "" || !everAboveZero(metric, runs)
}

func everAboveZero(metric string, runs []*model.Run) bool {
	return slices.ContainsFunc(runs, func(run *model.Run) bool {
		value, _ := run.Value(metric)
		return value > 0
	})
}
