// Package quantity reads numbers, units and dates as people write them, and
// refuses what could be read in two ways.
package quantity

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Unit is a unit of time or size. The zero Unit is none.
type Unit struct {
	Name  string
	kind  string
	scale float64 // in nanoseconds or bytes, so that it is a whole number
}

var units = func() map[string]Unit {
	table := map[string]Unit{}
	add := func(kind string, scale float64, names ...string) {
		for _, name := range names {
			table[name] = Unit{Name: names[0], kind: kind, scale: scale}
		}
	}
	add("time", 1, "ns", "nsec", "nanos", "nanosecond", "nanoseconds")
	add("time", 1e3, "us", "µs", "μs", "usec", "micros", "microsecond", "microseconds")
	add("time", 1e6, "ms", "msec", "millis", "millisecond", "milliseconds")
	add("time", 1e9, "s", "sec", "secs", "second", "seconds")
	add("time", 60e9, "min", "mins", "minute", "minutes")
	add("time", 3600e9, "hour", "hours", "hr")
	add("size", 1, "bytes", "b", "byte")
	add("size", 1e3, "kb")
	add("size", 1e6, "mb")
	add("size", 1e9, "gb")
	add("size", 1e12, "tb")
	add("size", 1<<10, "kib")
	add("size", 1<<20, "mib")
	add("size", 1<<30, "gib")
	add("size", 1<<40, "tib")
	return table
}()

// UnitNamed looks a unit up by any of its spellings.
func UnitNamed(name string) (Unit, bool) {
	unit, known := units[strings.ToLower(strings.TrimSpace(name))]
	return unit, known
}

// IsTimeUnit reports whether a lower-case word is a unit of time.
func IsTimeUnit(word string) bool { return units[word].kind == "time" }

// Words splits a metric's name into lower-case words, reading "/" as "per".
func Words(name string) []string {
	var spaced strings.Builder
	var previous rune
	letters := []rune(name)
	for i, r := range letters {
		startsWord := unicode.IsUpper(r) && unicode.IsLower(previous)
		endsBinaryUnit := previous == 'i' && r == 'B' && (i+1 == len(letters) || !unicode.IsLower(letters[i+1]))
		switch {
		case r == '/':
			spaced.WriteString(" per ")
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			spaced.WriteByte(' ')
		case startsWord && !endsBinaryUnit:
			spaced.WriteString(" " + string(unicode.ToLower(r)))
		default:
			spaced.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.Fields(spaced.String())
}

// UnitOf returns the unit that a metric's name states, as in ttft_ms or ns/op.
// A rate has none, and "min" is taken for a minimum.
func UnitOf(metric string) (Unit, bool) {
	words := Words(metric)
	if per := slices.Index(words, "per"); per >= 0 && per+1 < len(words) && IsTimeUnit(words[per+1]) {
		return Unit{}, false
	}
	for _, word := range slices.Backward(words) {
		if unit, known := units[word]; known && word != "min" {
			return unit, true
		}
	}
	return Unit{}, false
}

// Convert expresses v, which is in from, in to. The result is the nearest value
// with 15 digits, so that 1.01 ms is exactly 1010 us.
func Convert(v float64, from, to Unit) (float64, error) {
	if from.kind != to.kind {
		return 0, fmt.Errorf("%s cannot be converted to %s", from.Name, to.Name)
	}
	if from.scale == to.scale {
		return v, nil
	}
	converted := v * from.scale / to.scale
	if tidy, err := strconv.ParseFloat(strconv.FormatFloat(converted, 'e', 14, 64), 64); err == nil {
		return tidy, nil
	}
	return converted, nil
}
