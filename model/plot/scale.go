package plot

import (
	"math"
	"slices"

	"plumbline/model"
)

// Scale maps values onto the lines of a chart, which count from 0 at the bottom.
type Scale struct {
	Low, High float64
	Top       int // the highest line
}

// NewScale covers some values, and at least 8% of their size, so that a wobble stays small.
func NewScale(values []float64, top int) Scale {
	const leastRange = 0.08
	low, high := slices.Min(values), slices.Max(values)
	middle := low/2 + high/2
	half := max(high-middle, math.Abs(middle)*leastRange/2)
	if half == 0 {
		return Scale{High: 1, Top: top}
	}
	return Scale{Low: min(low, middle-half), High: max(high, middle+half), Top: top}
}

// Include stretches the scale to a level, unless that would flatten the values to less than a quarter of the height.
func (s *Scale) Include(level float64) {
	low, high := min(s.Low, level), max(s.High, level)
	if high-low <= max(4*(s.High-s.Low), s.High/4) {
		s.Low, s.High = low, high
	}
}

// Scaled is a value's height, in lines.
func (s *Scale) Scaled(value float64) float64 {
	return (value - s.Low) / (s.High - s.Low) * float64(s.Top)
}

// Line is the line that a value falls on; -1 if it is off the scale.
func (s *Scale) Line(value float64) int {
	if value < s.Low || value > s.High {
		return -1
	}
	return int(math.Round(s.Scaled(value)))
}

// Label spells the value at a line, with just enough decimals to tell it from the next line's.
func (s *Scale) Label(row *model.Row, line int) string {
	const widest = 9
	step := (s.High - s.Low) / float64(s.Top)
	value := model.Some(s.Low + float64(line)*step)
	if s.High >= model.ShortenedFrom {
		return row.Short(value)
	}
	if text := value.Fixed(min(20, max(0, int(math.Ceil(0.3-math.Log10(step)))))); len(text) <= widest {
		return text
	}
	return value.Fit(widest)
}
