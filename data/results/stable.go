package results

import (
	"cmp"
	"strings"

	"plumbline/data/jsontree"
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

// Statistics reads the mean of a benchmark's times, and the median and the minimum where its harness gives them.
// A stall raises the mean, and leaves the other two.
func Statistics(object jsontree.Value, unit string) []Reading {
	var readings []Reading
	for _, key := range []string{"Mean", "Median", "Min"} {
		name := strings.ToLower(key)
		if value := cmp.Or(object.Get(name), object.Get(key)); value.Exists() || name == "mean" {
			readings = append(readings, Reading{Metric: name + "_" + unit, Value: value.Float()})
		}
	}
	return readings
}
