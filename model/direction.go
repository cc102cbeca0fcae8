package model

import (
	"slices"

	"plumbline/model/quantity"
)

// Direction says which way a metric improves. The zero Direction is unknown.
type Direction string

// The two known directions, spelled as in the configuration.
const (
	Higher Direction = "higher"
	Lower  Direction = "lower"
)

// Better reports whether a is strictly better than b; never, if the direction is unknown.
func (d Direction) Better(a, b float64) bool {
	return d == Higher && a > b || d == Lower && a < b
}

// Worse reports whether a is strictly worse than b.
func (d Direction) Worse(a, b float64) bool { return d.Better(b, a) }

// Shift moves v by pct percent of its size: towards better, or towards worse if pct is negative.
func (d Direction) Shift(v, pct float64) float64 {
	if (d == Lower) != (v < 0) {
		pct = -pct
	}
	return v * (1 + pct/100)
}

var (
	higherWords = []string{"throughput", "qps", "rps", "goodput", "fps", "rtfx"}
	lowerWords  = []string{"latency", "ttft", "tpot", "itl", "e2el", "ttfp", "ttfc", "rtf", "memory"}
	outputWords = []string{"audio", "video", "speech"}
	goCostWords = []string{"b", "bytes", "allocs"}
)

// DirectionOf reads a direction from the words of a metric's name. A name that
// points both ways, or neither, has none.
func DirectionOf(metric string) Direction {
	words := quantity.Words(metric)
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	higher, lower := has(higherWords), has(lowerWords)
	unit, _ := quantity.UnitOf(metric)
	rate := unit.IsRate()
	switch {
	case (higher || rate) && lower:
		return ""
	case higher || rate:
		return Higher
	case lower:
		return Lower
	case has(outputWords) && (slices.Contains(words, "duration") || slices.Contains(words, "length")):
		return "" // an amount of output, though its unit is a time
	case namesTimeUnit(words):
		return Lower
	case len(words) == 3 && words[1] == "per" && words[2] == "op" && slices.Contains(goCostWords, words[0]):
		return Lower
	}
	return ""
}

// namesTimeUnit reports whether the words of a metric's name hold a unit of time. "min" is taken for a minimum,
// and the first word is a unit only alone or in such as ns/op.
func namesTimeUnit(words []string) bool {
	for i, word := range words {
		mayBeUnit := i > 0 || len(words) == 1 || words[1] == "per"
		if mayBeUnit && word != "min" && quantity.IsTimeUnit(word) {
			return true
		}
	}
	return false
}
