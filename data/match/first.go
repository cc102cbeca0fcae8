package match

import (
	"math"
	"slices"

	"plumbline/model"
)

// FirstBaselines gives a place in a plain baseline file to each series that has a valid value, dated or not.
func (s *Survey) FirstBaselines() []model.BaselineRef {
	var places []model.BaselineRef
	for _, g := range s.groups {
		place := model.BaselineRef{NameHardware: g.hasOtherHardware}
		for _, metric := range g.metrics {
			rule, _ := s.ruleFor(g.settings, metric, g.stated)
			series := model.NewSeries(s.runsOf(g), metric, rule.ZeroIsValid, model.Window{To: math.MaxInt32})
			if len(series.Values) == 0 {
				continue
			}
			key := g.subject.KeyFor(g.config)
			place.Address = model.Address{Test: g.modelID, Case: key, Hardware: g.Hardware, Metric: metric}
			places = append(places, place)
		}
	}
	return places
}

// Days lists the days of the history that have a run, ascending.
func (s *Survey) Days() []model.Date { return slices.Compact(slices.Clone(s.dates)) }
