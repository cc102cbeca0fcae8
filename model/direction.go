package model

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

// Trend says whether a change is for the Better or the Worse; "" if it is none, or the direction is unknown.
func (d Direction) Trend(before, after float64) Trend {
	switch {
	case d.Worse(after, before):
		return Worse
	case d.Better(after, before):
		return Better
	}
	return ""
}

// Shift moves v by pct percent of its size: towards better, or towards worse if pct is negative.
func (d Direction) Shift(v, pct float64) float64 {
	if (d == Lower) != (v < 0) {
		pct = -pct
	}
	return v * (1 + pct/100)
}
