package gather

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/spread"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Survey is the results on their own, without baselines.
type Survey struct {
	*collection
	groups []*group
}

// group is the runs of one variant of one config.
type group struct {
	groupKey
	settings config.Model
	subject  *results.Subject
	found    []*results.Result
	runs     []*model.Run
}

type groupKey struct {
	model, modelID, config, workload string
	spread.Setup
}

// ReadSurvey reads the results and groups them by what they say they measured. Undated ones are kept.
func ReadSurvey(ctx context.Context, request Request) (*Survey, error) {
	models := append([]config.Model{{}}, request.Config.Models...)
	c, err := collect(ctx, request, models, func(*results.Result) bool { return true })
	if err != nil {
		return nil, err
	}
	if err := c.checkWindow(); err != nil && len(c.undated) == 0 {
		return nil, err
	}
	s := &Survey{collection: c, groups: c.group()}
	var names []string
	for _, g := range s.groups {
		names = append(names, g.model)
	}
	if names, err = model.PickModels(request.Models, slices.Compact(names)); err != nil {
		return nil, err
	}
	hardware := request.CanonicalHardware(request.Hardware)
	s.groups = slices.DeleteFunc(s.groups, func(g *group) bool {
		return !slices.Contains(names, g.model) || hardware != "" && !strings.EqualFold(g.Hardware, hardware)
	})
	if len(s.groups) == 0 {
		return nil, fmt.Errorf("no result is for hardware %q; leave --hardware out to see which there are", request.Hardware)
	}
	for _, g := range s.groups {
		var notes []model.Warning
		g.runs, notes = prepare(g.found, nil, c.Config)
		c.warnings = append(c.warnings, notes...)
	}
	return s, nil
}

func (c *collection) group() []*group {
	groups := map[groupKey]*group{}
	for _, s := range c.sources {
		modelOf := map[string]string{} // a crashed run names no model, but its config's other runs do
		for _, result := range s.results {
			modelOf[result.Subject.Config] = max(modelOf[result.Subject.Config], result.Subject.Model)
		}
		bySubject := map[*results.Subject]*group{}
		for _, result := range s.results {
			g, known := bySubject[result.Subject]
			if !known {
				g = c.groupFor(groups, s, result.Subject, cmp.Or(result.Subject.Model, modelOf[result.Subject.Config]))
				bySubject[result.Subject] = g
			}
			if g != nil && (result.Build.Date == 0 || c.inHistory(result)) {
				g.found = append(g.found, result)
			}
		}
	}
	sorted := slices.DeleteFunc(slices.Collect(maps.Values(groups)), func(g *group) bool { return len(g.found) == 0 })
	slices.SortFunc(sorted, func(a, b *group) int {
		return cmp.Or(c.Config.Rank(a.model)-c.Config.Rank(b.model), strings.Compare(a.model, b.model), strings.Compare(a.modelID, b.modelID),
			strings.Compare(words.NaturalKey(a.config), words.NaturalKey(b.config)), strings.Compare(a.workload, b.workload), strings.Compare(a.Variant(), b.Variant()))
	})
	nameWorkloads(sorted)
	return sorted
}

// groupFor returns a subject's group; nil if its model reads other results than these.
func (c *collection) groupFor(groups map[groupKey]*group, s *source, subject *results.Subject, modelID string) *group {
	settings := c.Config.ModelFor(modelID)
	if modelID == "" || c.sourceOf(settings) != s {
		return nil
	}
	key := groupKey{model: settings.Name, modelID: modelID, config: subject.Config, workload: subject.Workload, Setup: spread.Setup{
		Engine: subject.Engine, Profile: subject.Profile, Start: words.If(subject.Cold, "cold"),
		Hardware: c.CanonicalHardware(cmp.Or(subject.Hardware, c.Config.DefaultHardware(modelID), subject.ImpliedHardware)),
	}}
	if groups[key] == nil {
		groups[key] = &group{groupKey: key, settings: settings, subject: subject}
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
		for _, g := range same {
			own := slices.DeleteFunc(strings.Fields(g.modelID+" "+g.workload), func(part string) bool {
				return !slices.ContainsFunc(same, func(other *group) bool {
					return !slices.Contains(strings.Fields(other.modelID+" "+other.workload), part)
				})
			})
			g.config = words.Join(" ", g.config, strings.Join(own, " "))
		}
	}
}

// metrics lists a group's metrics. It leaves out the bookkeeping of a format that has some.
func (g *group) metrics(c *config.Config) []string {
	names := map[string]bool{}
	for _, run := range g.runs {
		for _, metric := range run.Metrics {
			names[metric] = true
		}
	}
	return slices.DeleteFunc(sortedKeys(names), func(metric string) bool {
		return metric == "" || g.subject.HasBookkeeping && (c.Direction(metric) == "" || !g.measures(metric))
	})
}

func (g *group) measures(metric string) bool {
	return slices.ContainsFunc(g.runs, func(run *model.Run) bool { value, _ := run.Value(metric); return value > 0 })
}

// Header describes the survey's window, and what could not be read.
func (s *Survey) Header() model.Header { return s.newReview(nil, nil).Header }

// Series summarises each metric of each variant over the window, and over any undated runs.
// It also says whether there are results outside the window.
func (s *Survey) Series() (series []spread.Series, more bool) {
	varies := func(g *group, part func(*group) string) bool {
		return slices.ContainsFunc(s.groups, func(other *group) bool { return other.model == g.model && part(other) != part(g) })
	}
	for _, g := range s.groups {
		setup := g.Setup
		setup.Hardware = words.If(varies(g, func(g *group) string { return g.Hardware }), g.Hardware)
		setup.Start = cmp.Or(g.Start, words.If(varies(g, func(g *group) string { return g.Start }), "warm"))
		for _, metric := range g.metrics(s.Config) {
			rule, window := s.ruleFor(g.settings, metric)
			one := spread.Series{Model: g.model, Config: g.config, Metric: metric, Setup: setup, Rule: rule}
			var values []float64
			for _, part := range slices.Compact([]model.Window{{}, window}) { // the zero window holds the undated runs
				judged := model.NewSeries(g.runs, metric, rule.ZeroIsValid, part)
				values = append(values, judged.In(part)...)
				for _, drop := range judged.Drops {
					one.Failures = append(one.Failures, drop.Reason)
				}
			}
			if one.Summary = stats.Summarize(values); one.N+len(one.Failures) > 0 {
				series = append(series, one)
			}
		}
	}
	return series, slices.ContainsFunc(slices.Concat(s.dates, s.unread()), func(day model.Date) bool { return !s.inWindow(day) })
}

// Review gives each dated series a row without a baseline, keyed as a plain baseline file would key it.
func (s *Survey) Review() (*review.Review, error) {
	s.warnings = append(s.warnings, s.undatedWarnings()...)
	if err := s.checkWindow(); err != nil {
		return nil, err
	}
	var names []string
	rows := map[string][]*model.Row{}
	for _, g := range s.groups {
		names = append(names, g.model)
		dated := slices.DeleteFunc(slices.Clone(g.runs), func(run *model.Run) bool { return run.Build.Date == 0 })
		drift := model.FindDrift(dated, nil, s.window)
		manyHardware := slices.ContainsFunc(s.groups, func(other *group) bool { return other.model == g.model && other.Hardware != g.Hardware })
		for _, metric := range g.metrics(s.Config) {
			rule, window := s.ruleFor(g.settings, metric)
			key := g.subject.KeyFor(g.config)
			row := &model.Row{Model: g.model, Rule: &rule, Window: window, AllSeries: []model.Series{model.NewSeries(dated, metric, rule.ZeroIsValid, window)}}
			row.BaselineRef = model.BaselineRef{Address: model.Address{Test: g.modelID, Case: key, Hardware: g.Hardware, Metric: metric}, Config: key, NameHardware: manyHardware}
			row.ID, row.AllSeries[0].Drift = row.Address.ID(), drift
			if row.Judge(); len(row.AllSeries[0].Values) > 0 {
				rows[g.model] = append(rows[g.model], row)
			}
		}
	}
	return s.newReview(names, rows), nil
}
