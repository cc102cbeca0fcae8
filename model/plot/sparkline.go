// Package plot turns a row's history into shapes that fit a terminal, without hiding anything.
package plot

import (
	"math"

	"plumbline/model"
)

// The smallest part of its level that a picture's height stands for, so that a 0.1% wobble stays flat.
const (
	leastSparklineRange = 0.2
	leastChartRange     = 0.02
)

// widen grows a range about its middle to at least a fraction of its size.
func widen(low, high, fraction float64) (float64, float64) {
	middle := low/2 + high/2
	half := max(high-middle, math.Abs(middle)*fraction/2)
	if half == 0 {
		return 0, 1
	}
	return min(low, middle-half), max(high, middle+half)
}

// Weeks is the run of ISO weeks that a set of sparklines share, so that their columns line up.
type Weeks struct {
	Last  model.Date // a Monday
	Count int
}

// WeeksOf covers the rows' history, or its last weeks if there are more than most.
func WeeksOf(rows []*model.Row, most int) Weeks {
	var first, last model.Date
	for _, row := range rows {
		if builds := row.Series().Builds; len(builds) > 0 {
			if first == 0 || builds[0].Date < first {
				first = builds[0].Date
			}
			last = max(last, builds[len(builds)-1].Date)
		}
	}
	return Weeks{Last: last.Monday(), Count: min(most, int(last.Monday()-first.Monday())/7+1)}
}

// Sparkline draws a row's weekly means, with a space for a week without runs.
func (w Weeks) Sparkline(row *model.Row) string {
	bars := []rune("▁▂▃▄▅▆▇█")
	line := make([]rune, w.Count)
	for i := range line {
		line[i] = ' '
	}
	column := func(week model.Week) int { return w.Count - 1 - int(w.Last-week.Monday)/7 }
	var shown []model.Week
	low, high := math.Inf(1), math.Inf(-1)
	for _, week := range row.Series().Weeks() {
		if at := column(week); at >= 0 && at < w.Count {
			shown = append(shown, week)
			low, high = min(low, week.Mean), max(high, week.Mean)
		}
	}
	low, high = widen(low, high, leastSparklineRange)
	for _, week := range shown {
		height := (week.Mean - low) / (high - low)
		// Only the very top gets the full block, so that a flat line sits within one bar and not on the edge of two.
		line[column(week)] = bars[int(height*float64(len(bars)-1))]
	}
	return string(line)
}
