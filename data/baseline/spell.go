package baseline

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Blank is the hint for a null that was written as nothing at all.
const Blank = " "

var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// ReadDecimal returns the value of a number in base ten, and NaN for any other text.
func ReadDecimal(text string) float64 {
	if !decimal.MatchString(text) {
		return math.NaN()
	}
	value, _ := strconv.ParseFloat(text, 64) // out of range, it is infinite
	return value
}

// SpellLike writes a value as the same kind of number as old: whole or with a point, and grouped if that was.
// It never has an exponent, with which YAML 1.1 would take 1e-05 for text.
func SpellLike(value float64, old Node) string {
	whole, fraction, hasPoint := strings.Cut(strconv.FormatFloat(value, 'f', -1, 64), ".")
	if strings.Contains(string(old.Raw), "_") {
		for at := len(whole) - 3; at > strings.Count(whole, "-"); at -= 3 {
			whole = whole[:at] + "_" + whole[at:]
		}
	}
	switch {
	case hasPoint:
		return whole + "." + fraction
	case old.Whole || old.Kind != Null && !strings.ContainsAny(string(old.Raw), ".,eE"):
		return whole
	}
	return whole + ".0"
}

// ReadGrouped is ReadDecimal for a syntax that also has underscores between digits, and some bases, such as "x" for 0x.
func ReadGrouped(text, bases string) float64 {
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil && strings.ContainsAny(text, bases) {
		return float64(whole)
	}
	if strings.HasPrefix(text, "_") {
		return math.NaN()
	}
	return ReadDecimal(strings.ReplaceAll(text, "_", ""))
}
