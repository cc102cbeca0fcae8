package action

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

func addBenches(batch *results.Batch, record results.Record, suite, tool string, benches []jsontree.Value) {
	written := map[string]bool{}
	procs, sweepsProcs := map[string]string{}, map[string]bool{} // as after -cpu 1,4, or for size-8 and size-64
	for _, bench := range benches {
		written[bench.Get("name").Text()] = true
		name, own := goName(bench), procsOf(bench)
		if earlier, seen := procs[name]; seen && earlier != own {
			sweepsProcs[name] = true
		}
		procs[name] = own
	}
	previous := ""
	configs := map[string]string{} // of the benchmark whose repetitions are being read, by unit
	for _, bench := range benches {
		name := bench.Get("name").Text()
		unit := bench.Get("unit").Trimmed()
		switch tool {
		case "go":
			name = goName(bench)
			if sweepsProcs[name] {
				name += procsOf(bench)
			}
		case "googlecpp":
			// The action copies Google Benchmark's aggregates too. Only a mean that stands alone counts.
			stem, aggregate := results.CutAggregate(name, written)
			if aggregate != "" && (aggregate != "mean" || written[stem]) {
				continue
			}
			name = stem
		}
		if name == "" || !bench.Has("value") {
			batch.Skip(name, errors.New("it lacks a name or a value"))
			continue
		}
		// Go's repetitions follow one another, so a name that comes back later is of another package.
		if tool != "go" || name != previous {
			clear(configs)
		}
		previous = name
		if configs[unit] == "" && tool != "googlecpp" { // whose repetitions may be shuffled
			configs[unit] = batch.Distinct(unit, name)
		}
		subject := results.Subject{Model: suite, Config: cmp.Or(configs[unit], name), ZeroIsValid: zeroIsValid}
		batch.Add(subject, record, readingsOf(tool, bench.Get("value").Float(), unit)...)
	}
}

// goName leaves out the unit, which the action adds where a benchmark has several.
func goName(bench jsontree.Value) string {
	return strings.TrimSuffix(bench.Get("name").Text(), " - "+bench.Get("unit").Trimmed())
}

var procsLine = regexp.MustCompile(`(?m)^(\d+) procs$`)

// procsOf returns Go's suffix, as "-8", which the action moves from the name to "extra".
func procsOf(bench jsontree.Value) string {
	if parts := procsLine.FindStringSubmatch(bench.Get("extra").Text()); parts != nil {
		return "-" + parts[1]
	}
	return ""
}

// readingsOf allows for the tool go, whose unit may be the whole rest of a line, as "ns/op 16 B/op 1 allocs/op".
func readingsOf(tool string, value float64, unit string) []results.Reading {
	fields := strings.Fields(unit)
	if tool != "go" || len(fields) < 3 {
		return []results.Reading{readingOf(tool, value, unit)}
	}
	readings := []results.Reading{readingOf(tool, value, fields[0])}
	for i := 1; i+1 < len(fields); i += 2 {
		if number, err := strconv.ParseFloat(fields[i], 64); err == nil {
			readings = append(readings, readingOf(tool, number, fields[i+1]))
		}
	}
	return readings
}

func readingOf(tool string, value float64, unit string) results.Reading {
	reading := results.ReadingByUnit(value, cmp.Or(unit, "value"))
	timeUnit := "ns"
	if strings.HasPrefix(tool, "custom") {
		timeUnit = "ms"
	}
	if converted, isTime := results.TimeIn(value, unit, timeUnit); isTime {
		reading = results.Reading{Metric: "time_" + timeUnit, Value: converted}
	}
	reading.Better = directionOf(tool)
	return reading
}

// directionOf is what a tool states. The action takes all that go and jmh report for costs, even MB/s and ops/s,
// so of the other harnesses the unit alone speaks.
func directionOf(tool string) model.Direction {
	switch tool {
	case "customBiggerIsBetter", "pytest", "benchmarkjs":
		return model.Higher
	case "customSmallerIsBetter":
		return model.Lower
	}
	return ""
}

// zeroIsValid is true of counts and sizes. A time or a speed of 0 is a crash.
func zeroIsValid(metric string) bool {
	unit, _ := quantity.UnitOf(metric)
	isSpeed := unit.IsRate() && meaning.Direction(metric) != model.Lower
	return !isSpeed && !unit.IsTime()
}
