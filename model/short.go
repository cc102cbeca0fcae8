package model

import (
	"math"
	"strconv"
	"strings"

	"plumbline/model/quantity"
)

// ShortenedFrom is the least number that Short spells with a suffix or in a larger unit.
const ShortenedFrom = 999_999.5

// Short spells the number for a table, to four significant digits: 0.4317, 45.53, 7,380, 1.235M. It is "" if absent.
// Below a million no whole digit is given up, since a zero in its place would be as wide, and wrong.
func (n Number) Short() string {
	size := math.Abs(reread(n.Value, 'e', 3))
	switch {
	case !n.Known:
		return ""
	case size == 0:
		return "0"
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(n.Value, 'e', 3, 64)
	case math.Abs(n.Value) >= ShortenedFrom:
		thousands := int(math.Log10(size)+1e-9) / 3
		return Some(n.Value/math.Pow10(3*thousands)).Short() + string("MGT"[thousands-2])
	case size >= 1000:
		whole := n.Fixed(0)
		return whole[:len(whole)-3] + "," + whole[len(whole)-3:]
	}
	const mostPaddedDecimals = 4
	decimals := 3 - int(math.Floor(math.Log10(size)+1e-9))
	text := n.Fixed(decimals)
	for ; decimals > mostPaddedDecimals; decimals-- {
		text = strings.TrimSuffix(text, "0")
	}
	return text
}

// ShortIn is Short for a value of a metric. A large time or size takes a larger unit, so 1.056G ns is 1.056 s.
func (n Number) ShortIn(metric string) string {
	if unit, size := LargerUnit(metric, n.Value); unit != "" {
		return Some(n.Value/size).Short() + " " + unit
	}
	return n.Short()
}

// LargerUnit returns the unit in which a large time or size is shown, and how many of the metric's own units that is.
// For any other value it returns "" and 1.
func LargerUnit(metric string, value float64) (name string, size float64) {
	if math.Abs(value) < ShortenedFrom {
		return "", 1
	}
	own, _ := quantity.UnitOf(metric)
	for _, name := range []string{"s", "ms", "TB", "GB", "MB"} {
		larger, _ := quantity.ReadUnit(name)
		if size, err := quantity.Convert(1, larger, own); err == nil && math.Abs(value) >= 0.99995*size {
			return name, size
		}
	}
	return "", 1
}

// Show spells a measurement of the row's metric for a sentence.
func (r *Row) Show(value float64) string { return r.Spell(r.Rule.Measurement(Some(value))) }

// Spell gives every digit of a value of the row's metric, unless it takes a larger unit.
func (r *Row) Spell(value Number) string {
	if unit, _ := LargerUnit(r.Metric, value.Value); unit != "" {
		return r.Short(value)
	}
	return value.String()
}

// Short spells a value of the row's metric for a table.
func (r *Row) Short(value Number) string { return value.ShortIn(r.Metric) }

// PointColumn aligns the results of Short on their points. Hold every number of a column, and then Pad each.
type PointColumn struct{ whole, fraction int }

func splitAtPoint(text string) (whole, fraction int) {
	whole = strings.IndexByte(text, '.')
	if whole < 0 {
		whole = len(text)
	}
	return whole, len(text) - whole
}

// Hold widens the column for a number.
func (c *PointColumn) Hold(text string) {
	whole, fraction := splitAtPoint(text)
	c.whole = max(c.whole, whole)
	c.fraction = max(c.fraction, fraction)
}

// Width is how many cells the column takes.
func (c PointColumn) Width() int { return c.whole + c.fraction }

// Pad spaces a number to the column's width. One that the column was not made for moves off the point to fit.
func (c PointColumn) Pad(text string) string {
	whole, _ := splitAtPoint(text)
	spare := max(0, c.Width()-len(text))
	before := max(0, min(c.whole-whole, spare))
	return strings.Repeat(" ", before) + text + strings.Repeat(" ", spare-before)
}
