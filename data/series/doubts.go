package series

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
)

// Doubts gathers mixtures, so that each cause gets one warning however many series it touches.
type Doubts map[cause]*doubt

type cause struct {
	kind  model.MixtureKind
	name  string
	apart bool
}

type doubt struct {
	mixture model.Mixture
	series  map[string]bool
}

// Add notes the mixtures of a series, which it names by model and config.
func (d Doubts) Add(series string, mixtures ...model.Mixture) {
	for _, mixture := range mixtures {
		key := cause{mixture.Kind, mixture.Name, mixture.Apart}
		if key.name == "" {
			key.name = fmt.Sprintf("%q", mixture.Values)
		}
		if d[key] == nil {
			d[key] = &doubt{mixture: mixture, series: map[string]bool{}}
		}
		own := d[key]
		own.series[series] = true
		own.mixture.Values = slices.Concat(own.mixture.Values, mixture.Values)
		slices.Sort(own.mixture.Values)
		own.mixture.Values = slices.Compact(own.mixture.Values)
	}
}

// Warnings gives each cause with its remedy.
func (d Doubts) Warnings() []model.Warning {
	var warnings []model.Warning
	for _, own := range d {
		series := words.Some(sortedKeys(own.series), 3, ", ")
		message := fmt.Sprintf("%s: %s; %s", series, explain.Mixture(own.mixture), explain.MixtureAdvice(own.mixture))
		warnings = append(warnings, model.Warning{Message: message})
	}
	return warnings
}
