// Package plot turns a row's history into shapes that fit a terminal, without hiding anything.
package plot

import (
	"math"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// Span is the days that a set of sparklines share, so that their cells line up.
type Span struct {
	From, To model.Date
	Width    int // in cells; never more than one for each day
}

// SpanOf covers the rows' history, or its last 13 weeks, in at most width cells.
func SpanOf(rows []*model.Row, width int) Span {
	const mostDays = 13 * 7
	var first, last model.Date
	for _, row := range rows {
		if builds := row.Series().Builds; len(builds) > 0 {
			if first == 0 || builds[0].Date < first {
				first = builds[0].Date
			}
			last = max(last, builds[len(builds)-1].Date)
		}
	}
	return Span{From: max(first, last-mostDays+1), To: last}.In(width)
}

// Days is the span's length.
func (s Span) Days() int { return int(s.To-s.From) + 1 }

// In returns the same days in at most width cells.
func (s Span) In(width int) Span {
	s.Width = min(width, s.Days())
	return s
}

// Heading says how long the span is: "12 weeks" or, under four weeks, "12 nights".
func (s Span) Heading() string {
	if s.Days() < 4*7 {
		return words.Count(s.Days(), "night")
	}
	return words.Count((s.Days()+3)/7, "week")
}

// Cell is one character of a sparkline.
type Cell struct {
	Bar      rune        // a space where nothing ran
	Trend    model.Trend // against the row's reference, or else its first level; none in a noisy series
	InWindow bool
}

// Sparkline draws a row's history as plain text.
func (s Span) Sparkline(row *model.Row) string {
	var text strings.Builder
	for _, cell := range s.Cells(row) {
		text.WriteRune(cell.Bar)
	}
	return text.String()
}

// leastSparklineRange is the smallest part of its level that the bars' height stands for.
const leastSparklineRange = 0.15

// Cells draws a row's history. A flat one lies along the bottom, so that any movement stands out.
func (s Span) Cells(row *model.Row) []Cell {
	bars := []rune("▁▂▃▄▅▆▇█")
	history := newHistory(row)
	cells := make([]Cell, s.Width)
	var samples []sample
	for i := range cells {
		first := s.From + model.Date(i*s.Days()/s.Width)
		next := s.From + model.Date((i+1)*s.Days()/s.Width)
		cells[i] = Cell{Bar: ' ', InWindow: first <= row.Window.To && next > row.Window.From}
		if from, to := row.Series().IndexOf(first), row.Series().IndexOf(next); from < to {
			samples = append(samples, sample{cell: i, day: next - 1, from: from, to: to})
		}
	}
	if len(samples) == 0 {
		return cells
	}
	history.fill(samples)
	low, high := scaleOf(samples)
	for _, one := range samples {
		height := (max(low, min(one.shown, high)) - low) / (high - low)
		cells[one.cell].Bar = bars[int(math.Round(height*float64(len(bars)-1)))]
		if !history.isNoisy() {
			cells[one.cell].Trend = trendOf(row, one, samples[0].level)
		}
	}
	return cells
}

// scaleOf gives a spike no more room than the levels have, so that a huge one cannot flatten a step.
func scaleOf(samples []sample) (low, high float64) {
	var levels, shown []float64
	for _, one := range samples {
		levels = append(levels, one.level)
		shown = append(shown, one.shown)
	}
	lowest, highest := slices.Min(levels), slices.Max(levels)
	room := max(highest-lowest, highest*2*leastSparklineRange)
	if room == 0 {
		room = max(1, slices.Max(shown))
	}
	low = max(slices.Min(shown), lowest-room)
	high = min(slices.Max(shown), highest+room)
	if high = max(high, low*(1+leastSparklineRange)); high <= low {
		return low, low + 1
	}
	return low, high
}

func trendOf(row *model.Row, one sample, firstLevel float64) model.Trend {
	before := firstLevel
	if reference := row.Reference(); reference != nil {
		if one.day <= reference.Date {
			return model.Same
		}
		before = reference.Mean
	}
	switch {
	case math.Abs(one.shown-before) <= before*leastFarOff:
		return model.Same
	case row.Rule.Better.Worse(one.shown, before):
		return model.Worse
	case row.Rule.Better.Better(one.shown, before):
		return model.Better
	}
	return model.Same
}
