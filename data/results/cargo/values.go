package cargo

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"plumbline/data/results"
	"plumbline/model/quantity"
)

const (
	timeMetric = "ns/iter"
	number     = `((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)`
)

var (
	benchText = regexp.MustCompile(
		`^bench:\s+` + number + `\s+(\S+) \(\+/- [\d,.]+\)(?: = ` + number + ` MB/s)?`)
	intervalText = regexp.MustCompile(`^\[[\d.]+\s+\S+\s+` + number + `\s+(\S+)\s+[\d.]+\s+\S+\]`)
	errNotWhole  = errors.New("its result is not whole")
)

// readBench reads "bench: 1,234.50 ns/iter (+/- 12.00) = 830 MB/s".
func readBench(text string) ([]results.Reading, error) {
	parts := benchText.FindStringSubmatch(text)
	if parts == nil {
		return nil, errNotWhole
	}
	unit, isCost := strings.CutSuffix(parts[2], "/iter")
	if !isCost {
		return nil, fmt.Errorf("the unit %q is unknown", unit)
	}
	reading, err := readCost(parts[1], unit)
	readings := []results.Reading{reading}
	if parts[3] != "" {
		readings = append(readings, results.Reading{Metric: "MB/s", Value: scaled(parts[3], 1)})
	}
	return readings, err
}

// readEstimate reads the middle of "[1.10 µs 1.20 µs 1.30 µs]". Each of the three may have its own unit.
func readEstimate(kind, interval string) (results.Reading, error) {
	parts := intervalText.FindStringSubmatch(interval)
	if parts == nil {
		return results.Reading{}, errNotWhole
	}
	if kind == "time" {
		return readCost(parts[1], parts[2])
	}
	rate, known := rates[parts[2]]
	if !known {
		return results.Reading{}, fmt.Errorf("the unit %q is unknown", parts[2])
	}
	reading := results.Reading{Metric: rate.metric, Value: scaled(parts[1], rate.scale)}
	if parts[2] == "cpb" {
		reading.Unit = rate.metric // its name alone reads as bytes
	}
	return reading, nil
}

// nanoseconds has µs also as Windows's code pages garble it.
var nanoseconds = map[string]float64{
	"ps": 1e-3, "ns": 1, "us": 1e3, "µs": 1e3, "μs": 1e3, "Âµs": 1e3, "┬╡s": 1e3, "┬Ás": 1e3, "ms": 1e6, "s": 1e9,
}

func readCost(digits, unit string) (results.Reading, error) {
	if unit == "cycles" {
		return results.Reading{Metric: "cycles/iter", Value: scaled(digits, 1)}, nil
	}
	scale, known := nanoseconds[unit]
	if !known {
		return results.Reading{}, fmt.Errorf("the unit %q is unknown", unit)
	}
	return results.Reading{Metric: timeMetric, Value: scaled(digits, scale)}, nil
}

// rate is a unit of throughput, as a multiple of its metric's.
type rate struct {
	metric string
	scale  float64
}

var rates = map[string]rate{
	"B/s": {"bytes/s", 1}, "KiB/s": {"bytes/s", 1 << 10}, "MiB/s": {"bytes/s", 1 << 20}, "GiB/s": {"bytes/s", 1 << 30},
	"KB/s": {"bytes/s", 1e3}, "MB/s": {"bytes/s", 1e6}, "GB/s": {"bytes/s", 1e9},
	"b/s": {"bits/s", 1}, "Kb/s": {"bits/s", 1e3}, "Mb/s": {"bits/s", 1e6}, "Gb/s": {"bits/s", 1e9},
	"elem/s": {"elem/s", 1}, "Kelem/s": {"elem/s", 1e3}, "Melem/s": {"elem/s", 1e6}, "Gelem/s": {"elem/s", 1e9},
	"cpb": {"cycles/byte", 1},
}

// scaled multiplies a number that a pattern has matched.
func scaled(digits string, scale float64) float64 {
	value, _ := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	return quantity.Scale(value, scale, 1)
}
