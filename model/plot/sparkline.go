package plot

import (
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/incident"
	"plumbline/model/stats"
)

// Cell is one character of a sparkline. The steady level is a line in the middle (─), and any other level a line above
// or below it (▔ ▁). Only the latest movement is solid (▀ ▄), so that an older and larger one cannot hide it.
type Cell struct {
	Bar    rune        // a space where nothing ran
	Latest bool        // it is part of the latest movement
	Trend  model.Trend // of the latest movement, if the metric has a direction
}

// Cells draws a row's history.
func (s Span) Cells(row *model.Row) []Cell { return cellsOf(row, s.bounds(row.Series().Builds)) }

// Sparkline draws a row's history as plain text.
func (s Span) Sparkline(row *model.Row) string { return text(s.Cells(row)) }

// Week draws a row's builds of one week, in at most seven cells, against the same steady level as its other weeks.
func Week(row *model.Row, monday model.Date) string {
	places := placesOf(row.Series().Builds)
	from, _ := slices.BinarySearch(places, monday)
	to, _ := slices.BinarySearch(places, monday+7)
	width := min(7, to-from)
	bounds := []int{from}
	for cell := range width {
		bounds = append(bounds, from+(cell+1)*(to-from)/width)
	}
	return text(cellsOf(row, bounds))
}

func text(cells []Cell) string {
	bars := make([]rune, len(cells))
	for i, cell := range cells {
		bars[i] = cell.Bar
	}
	return string(bars)
}

// cellsOf draws a cell for the builds between each two bounds.
func cellsOf(row *model.Row, bounds []int) []Cell {
	cells := slices.Repeat([]Cell{{Bar: ' '}}, len(bounds)-1)
	if len(row.Series().Values) == 0 {
		return cells
	}
	h := newHistory(row)
	for i := range cells {
		if bounds[i] < bounds[i+1] {
			cells[i] = h.cell(bounds[i], bounds[i+1])
		}
	}
	return cells
}

// Fractions of the steady level.
const (
	leastMove  = 0.02  // a level that is nearer is drawn on the line
	leastSpike = 0.03  // and so is a lone build that is nearer
	noisyFrom  = 0.035 // a series with more scatter shows its builds, and not their level
	solidFrom  = 0.05  // a smaller movement stays a thin line
)

// history is a series, and what its cells are drawn against.
type history struct {
	row     *model.Row
	values  []float64
	scatter float64 // the usual distance of a build from its level; steps and spikes do not widen it
	steady  float64 // the level of the middle line
	latest  int     // the first build that may be part of the latest movement
	stepped bool    // the latest movement is a step, away from the steady level
}

func newHistory(row *model.Row) history {
	series := row.Series()
	h := history{row: row, values: series.Values, scatter: scatterOf(series.Values)}
	step, _ := h.levelAround(len(h.values) - 1)
	window, _ := series.Span(row.Window)
	h.steady = h.levelAt(step)
	h.latest = max(step, window)
	if step == 0 || h.isSpike(h.values[len(h.values)-1], h.steady) || incident.RecoversAt(row, step) {
		return h
	}
	isNews := step >= window || 2*step >= len(h.values)
	if reference := row.Reference(); reference != nil {
		isNews = step >= window || series.Builds[step].Day() > reference.Date
	}
	if isNews {
		h.steady = h.levelAt(step - 1)
		h.latest, h.stepped = step, true
	}
	return h
}

// scatterOf is a robust standard deviation, as a fraction of the level.
func scatterOf(values []float64) float64 {
	// The median difference of two normal values, in standard deviations.
	const medianDifference = 0.954
	var differences []float64
	for i := 1; i < len(values); i++ {
		differences = append(differences, math.Abs(distance(values[i], values[i-1])))
	}
	if len(differences) < 3 {
		return 0
	}
	return stats.Median(differences) / medianDifference
}

// distance is how far a value is from a level, as a fraction of their mean.
func distance(value, level float64) float64 {
	if value == level {
		return 0
	}
	return (value - level) / (math.Abs(value)/2 + math.Abs(level)/2)
}

// levelAround returns the builds between the steps on either side of one, half-open.
func (h history) levelAround(index int) (start, end int) {
	end = len(h.values)
	for _, step := range h.row.Analysis.Steps {
		if step.Index > index {
			return start, step.Index
		}
		start = step.Index
	}
	return start, end
}

func (h history) levelAt(index int) float64 {
	start, end := h.levelAround(index)
	return stats.Median(h.values[start:end])
}

func (h history) isSpike(value, level float64) bool {
	const scatters = 4
	return math.Abs(distance(value, level)) > max(leastSpike, scatters*h.scatter)
}

// cell shows the level of some builds, unless one of them is far off: a mean would hide it.
func (h history) cell(from, to int) Cell {
	const neighbours = 4
	start, end := h.levelAround(to - 1)
	from = max(from, start)
	level := stats.Median(h.values[max(start, from-neighbours):min(end, to+neighbours)])
	shown := level
	isStep := h.stepped && to > h.latest
	if far := furthest(h.values[from:to], level); h.isSpike(far, level) && !isStep {
		shown = far
	} else if h.scatter > noisyFrom && !isStep {
		shown = h.values[to-1]
	}

	away := distance(shown, h.steady)
	cell := Cell{Bar: '─', Latest: isStep || to > h.latest && h.isSpike(shown, h.steady)}
	if !cell.Latest && math.Abs(away) < max(leastMove, h.scatter) || away == 0 {
		return cell
	}
	above, below := '▔', '▁'
	if cell.Latest && math.Abs(away) >= solidFrom {
		above, below = '▀', '▄'
	}
	cell.Bar = below
	if away > 0 {
		cell.Bar = above
	}
	if cell.Latest {
		cell.Trend = h.row.Rule.Better.Trend(h.steady, shown)
	}
	return cell
}

func furthest(values []float64, from float64) float64 {
	low, high := slices.Min(values), slices.Max(values)
	if from-low > high-from {
		return low
	}
	return high
}

// Compared draws the last values of main or a base against their level, and then those of a change.
func Compared(rule *model.Rule, level float64, before, after []float64) string {
	const width, mostAfter = 14, 4
	after = after[max(0, len(after)-mostAfter):]
	before = before[max(0, len(before)+len(after)-width):]
	row := &model.Row{Rule: rule}
	row.Analysis.Steps = []change.Step{{Index: len(before)}}
	h := history{row: row, values: slices.Concat(before, after), scatter: scatterOf(before), steady: level}
	h.latest, h.stepped = len(before), true
	cells := make([]Cell, len(h.values))
	for i := range cells {
		cells[i] = h.cell(i, i+1)
	}
	return text(cells)
}
