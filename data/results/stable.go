package results

import (
	"strings"

	"plumbline/model/quantity"
)

// TimeIn expresses a value in another unit of time. It reports whether both units are of time.
func TimeIn(value float64, from, to string) (converted float64, ok bool) {
	if !quantity.IsTimeUnit(strings.ToLower(from)) || !quantity.IsTimeUnit(strings.ToLower(to)) {
		return 0, false
	}
	source, _ := quantity.ReadUnit(from)
	target, _ := quantity.ReadUnit(to)
	converted, err := quantity.Convert(value, source, target)
	return converted, err == nil
}

// ReadingByUnit names a value after its unit, so that a harness's change of scale does not change the series:
// us/op becomes ns/op, and ops/ms becomes ops/s. Any other unit stays as it is written.
func ReadingByUnit(value float64, unit string) Reading {
	what, per, isQuotient := strings.Cut(unit, "/")
	what = strings.TrimSpace(what)
	per = strings.TrimSpace(per)
	nanoseconds, ofTime := TimeIn(value, what, "ns")
	perSecond, perTime := TimeIn(value, "s", per)
	switch {
	case !isQuotient || ofTime == perTime:
		return Reading{Metric: unit, Value: value}
	case ofTime:
		return Reading{Metric: "ns/" + per, Value: nanoseconds}
	}
	return Reading{Metric: what + "/s", Value: perSecond}
}
