package results

import (
	"fmt"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/quantity"
)

// neighbours is the values that a number is compared with: those of its metric in its series, or in its file.
type neighbours struct{ metric, model, config, file string }

// eachValue calls visit for each value of a result, once with each set of its neighbours.
func (r *Result) eachValue(visit func(neighbours, float64)) {
	for i, value := range r.Whole().Values {
		visit(neighbours{metric: r.Metrics[i], model: r.Subject.Model, config: r.Subject.Config}, value)
		visit(neighbours{metric: r.Metrics[i], file: r.File}, value)
	}
}

// dropThousands drops a file's values such as 1.012 where a neighbour such as 987 suggests that they mean 1012.
// It returns a warning for each such file.
func dropThousands(all []*Result) []model.Warning {
	const suspiciousRatio = 100
	isInDoubt := func(r *Result) bool { return r.markMayGroup }
	if !slices.ContainsFunc(all, isInDoubt) {
		return nil
	}
	largestWhole := map[neighbours]float64{}
	for _, result := range all {
		result.eachValue(func(among neighbours, value float64) {
			if !isInDoubt(result) && result.Failure == "" && value == math.Trunc(value) {
				largestWhole[among] = max(largestWhole[among], value)
			}
		})
	}
	var warnings []model.Warning
	causes := map[string]error{} // by file
	for _, result := range all {
		result.eachValue(func(among neighbours, value float64) {
			whole := largestWhole[among]
			if isInDoubt(result) && whole > suspiciousRatio*value && causes[result.File] == nil {
				causes[result.File] = fmt.Errorf("%s is %.3f beside %.0f, and so %w",
					among.metric, value, whole, quantity.ErrAmbiguousNumber)
				warnings = append(warnings, skipped(result.File, causes[result.File]))
			}
		})
	}
	for i, result := range all {
		if cause := causes[result.File]; cause != nil && isInDoubt(result) {
			all[i] = result.Failed(cause.Error())
		}
	}
	return warnings
}
