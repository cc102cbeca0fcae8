package results

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
	"plumbline/model/quantity"
)

// Reading is one metric's value in a record.
type Reading struct {
	Metric string
	Value  float64 // NaN if it could not be measured
	// Unit and Better are set where the file or its harness states them.
	Unit   string
	Better model.Direction
}

// These are a Reading's Better where it has no direction, whatever its name suggests.
const (
	// Disputed means that its file states both.
	Disputed model.Direction = "disputed"
	// Undirected is a total over a run of fixed length, which grows when the code does more work in that time.
	Undirected model.Direction = "undirected"
)

// IsReading is true of a number, quoted or not, and of null, which stands for one that could not be measured.
func IsReading(value jsontree.Value) bool {
	return value.Kind() == jsontree.Number || value.Kind() == jsontree.Null || !math.IsNaN(value.Float())
}

// ReadingOf takes a JSON member, if it IsReading.
func (f *File) ReadingOf(key, value jsontree.Value) (reading Reading, ok bool) {
	number := value.Float()
	if math.IsNaN(number) && !IsReading(value) {
		return Reading{}, false
	}
	return Reading{Metric: f.Intern(key.Bytes()), Value: number}, true
}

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

// Agreed returns the direction that two statements give together. Either may be "".
func Agreed(one, other model.Direction) model.Direction {
	if one != "" && other != "" && one != other {
		return Disputed
	}
	return cmp.Or(one, other)
}

// CutAggregate parts a name such as sort_mean, as Google Benchmark gives its aggregates, among the names that a file
// has. Means and deviations are written together, so a lone BM_mean is a benchmark, whose aggregate is "".
func CutAggregate(name string, written map[string]bool) (benchmark, aggregate string) {
	at := strings.LastIndexByte(name, '_')
	stem, suffix := name[:max(at, 0)], name[at+1:]
	isStatistic := slices.Contains([]string{"mean", "median", "stddev", "cv"}, suffix)
	isComplexity := at > 0 && (suffix == "BigO" || suffix == "RMS")
	if isStatistic && written[stem+"_mean"] && written[stem+"_stddev"] || isComplexity {
		return stem, suffix
	}
	return name, ""
}
