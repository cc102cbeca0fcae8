// Package quantity reads numbers, units and dates as people write them, and
// refuses what could be read in two ways.
package quantity

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Unit is a unit of time, of size, of a rate, or of a share. The zero Unit is none.
type Unit struct {
	Name  string
	kind  string
	scale float64 // in nanoseconds and bytes
}

// Percent is the unit of 95%, which as a "fraction" is 0.95.
var Percent = Unit{Name: "%", kind: "share", scale: 1}

// shares are units only when written beside a number, or configured: in a name, "percent" may be of anything.
var shares = map[string]Unit{
	"%": Percent, "pct": Percent, "percent": Percent,
	"fraction": {Name: "fraction", kind: "share", scale: 100},
}

// bitRates convert only among themselves, since gbps in a name often stands for gigabytes.
var bitRates = map[string]float64{"bps": 1, "kbps": 1e3, "mbps": 1e6, "gbps": 1e9}

var bits = map[string]float64{"bit": 1, "bits": 1, "kbit": 1e3, "mbit": 1e6, "gbit": 1e9}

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
	add("size", 1e3, "kb", "kilobytes")
	add("size", 1e6, "mb", "megabytes")
	add("size", 1e9, "gb", "gigabytes")
	add("size", 1e12, "tb")
	add("size", 1<<10, "kib")
	add("size", 1<<20, "mib")
	add("size", 1<<30, "gib")
	add("size", 1<<40, "tib")
	return table
}()

// IsTimeUnit reports whether a lower-case word is a unit of time.
func IsTimeUnit(word string) bool { return units[word].kind == "time" }

// Fold is equal for spellings of one name that differ in case or punctuation: "TTFT (ms)" gives ttft_ms.
func Fold(name string) string { return strings.Join(Words(name), "_") }

// Words splits a metric's name into lower-case words, reading "/" as "per".
func Words(name string) []string {
	var spaced strings.Builder
	var previous rune
	letters := []rune(name)
	for i, r := range letters {
		startsWord := unicode.IsUpper(r) && unicode.IsLower(previous)
		isLoneK := previous == 'k' && (i == 1 || !unicode.IsLetter(letters[i-2]))
		endsWord := i+1 == len(letters) || !unicode.IsLower(letters[i+1])
		endsSizeUnit := r == 'B' && endsWord && (previous == 'i' || isLoneK) // KiB or kB
		switch {
		case r == '/':
			spaced.WriteString(" per ")
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			spaced.WriteByte(' ')
		case startsWord && !endsSizeUnit:
			spaced.WriteString(" " + string(unicode.ToLower(r)))
		default:
			spaced.WriteRune(unicode.ToLower(r))
		}
		previous = r
	}
	return strings.Fields(spaced.String())
}

// countWords are things that a name such as tokens_s counts per unit of time.
var countWords = []string{
	"tokens", "tok", "toks", "requests", "req", "reqs", "ops", "images", "samples", "frames", "items", "rows",
}

// UnitOf returns the unit that a name states: ttft_ms and ns/op are times, and
// tokens_per_second, mb_s and qps are rates. A lone "min" is taken for a minimum.
func UnitOf(name string) (Unit, bool) {
	words := Words(name)
	for i, word := range words {
		if word == "qps" || word == "rps" || word == "fps" {
			return rate("", "s"), true
		}
		if scale, isBitRate := bitRates[word]; isBitRate {
			return Unit{Name: word, kind: "bit rate", scale: scale / units["s"].scale}, true
		}
		if i == 0 || !IsTimeUnit(word) {
			continue
		}
		switch before := words[i-1]; {
		case before == "per":
			return rate(words[max(0, i-2)], word), true
		case units[word].Name == "s" && (units[before].kind == "size" || slices.Contains(countWords, before)):
			return rate(before, word), true
		}
	}
	for i, word := range slices.Backward(words) {
		if unit, known := units[word]; known && word != "min" && !isLabel(words, i) {
			return unit, true
		}
	}
	return Unit{}, false
}

var restOfRegion = regexp.MustCompile(`^((north|south)?(east|west)|north|south|central|gov)\d*$`)

// isLabel reports whether a word only looks like a unit: the region in latency_us_east, or the size in latency_ms_s.
func isLabel(words []string, i int) bool {
	isRegion := words[i] == "us" && i+1 < len(words) && restOfRegion.MatchString(words[i+1])
	followsATime := i > 1 && words[i-1] != "min" && IsTimeUnit(words[i-1])
	return isRegion || followsATime
}

// rate is so much of something, or of a size, in a unit of time.
func rate(what, per string) Unit {
	period := units[per]
	if size := units[what]; size.kind == "size" {
		return Unit{Name: size.Name + "/" + period.Name, kind: "size rate", scale: size.scale / period.scale}
	}
	if scale, isBits := bits[what]; isBits {
		return Unit{Name: what + "/" + period.Name, kind: "bit rate", scale: scale / period.scale}
	}
	return Unit{Name: "1/" + period.Name, kind: "rate", scale: 1 / period.scale}
}

// CutSize parts a name into its unit of size and the rest, which is equal for bundle_kb and bundle_mb, or KB/s and
// MB/s. The rest is "" if the name has no such unit.
func CutSize(name string) (rest string, size Unit) {
	words := Words(name)
	for i, word := range slices.Backward(words) {
		if size := units[word]; size.IsSize() {
			words[i] = "size"
			return strings.Join(words, " "), size
		}
	}
	return "", Unit{}
}

// IsSize reports whether the unit is a number of bytes.
func (u Unit) IsSize() bool { return u.kind == "size" }

// IsTime reports whether the unit is a length of time.
func (u Unit) IsTime() bool { return u.kind == "time" }

// IsRate reports whether the unit is of something per time.
func (u Unit) IsRate() bool { return strings.HasSuffix(u.kind, "rate") }

// ReadUnit reads a unit as it is written beside a number, such as "ms", "us/op" or "tokens/min".
func ReadUnit(text string) (Unit, bool) {
	word := strings.ToLower(strings.TrimSpace(text))
	if unit := cmp.Or(units[word], shares[word]); unit != (Unit{}) {
		return unit, true
	}
	if word == "tps" || word == "iops" || word == "hz" {
		return rate("", "s"), true
	}
	return UnitOf(text)
}

// Convert expresses v, which is in from, in to.
func Convert(v float64, from, to Unit) (float64, error) {
	if from.kind != to.kind {
		return 0, fmt.Errorf("%s cannot be converted to %s", from.Name, to.Name)
	}
	if from.scale == to.scale {
		return v, nil
	}
	return Scale(v, from.scale, to.scale), nil
}

// Scale returns v × times / over, to 15 digits, so that 1.01 ms is exactly 1010 us.
func Scale(v, times, over float64) float64 {
	scaled, _ := strconv.ParseFloat(strconv.FormatFloat(v*times/over, 'e', 14, 64), 64) // an overflow gives infinity
	return scaled
}
