package plot

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// Chart is a row's values, laid over a number of columns. Nightly builds go by date, so that a night without a run is
// a gap. Builds that come several a day, or seldom, are evenly spaced.
type Chart struct {
	// Values has one entry for each column, NaN where no run falls. Where several
	// fall in one column, it is the one furthest from the row's usual level.
	Values []float64
	// Columns has the first column of each build of the series.
	Columns []int
	// WindowFrom and WindowTo are the window's columns, half-open.
	WindowFrom, WindowTo int
	Ticks                []Tick

	places   []model.Date // of the builds
	from, to model.Date   // both 0 if the builds are evenly spaced
}

// Tick is a label for the time axis.
type Tick struct {
	Column int
	Label  string
}

// NewChart lays out a row that has at least one value.
func NewChart(row *model.Row, columns int) Chart {
	series := row.Series()
	c := Chart{Values: slices.Repeat([]float64{math.NaN()}, columns), places: placesOf(series.Builds)}
	first, last := c.places[0], c.places[len(c.places)-1]
	days := len(slices.Compact(slices.Clone(c.places)))
	if isSeldom := 3*days <= int(last-first); !isSeldom && !severalADay(len(c.places), days) {
		c.from, c.to = min(first, row.Window.From), max(last, row.Window.To)
	}
	usual := stats.Median(series.Values)
	for i, value := range series.Values {
		from, to := c.columnsOf(i)
		c.Columns = append(c.Columns, from)
		for at := from; at < to; at++ {
			if !(math.Abs(c.Values[at]-usual) >= math.Abs(value-usual)) {
				c.Values[at] = value
			}
		}
	}
	c.WindowFrom, c.WindowTo = c.columnAt(row.Window.From), c.columnAt(row.Window.To+1)
	if from, to := series.Span(row.Window); c.to == 0 && from < to {
		c.WindowFrom = c.Columns[from]
		_, c.WindowTo = c.columnsOf(to - 1)
	}
	c.Ticks = c.ticks(series.Builds)
	return c
}

// columnsOf returns a build's columns, half-open. The builds of one day share its columns.
func (c *Chart) columnsOf(index int) (from, to int) {
	left, width := 0, len(c.Values)
	first, next := 0, len(c.places)
	if day := c.places[index]; c.to != 0 {
		left = c.columnAt(day)
		width = c.columnAt(day+1) - left
		first, _ = slices.BinarySearch(c.places, day)
		next, _ = slices.BinarySearch(c.places, day+1)
	}
	from = min(len(c.Values)-1, left+(index-first)*width/(next-first))
	return from, max(from+1, left+(index+1-first)*width/(next-first))
}

// columnAt returns where a day begins, which may be just past the last column.
func (c *Chart) columnAt(day model.Date) int {
	if c.to == 0 {
		before, _ := slices.BinarySearch(c.places, day)
		return before * len(c.Values) / len(c.places)
	}
	return max(0, min(len(c.Values), int(day-c.from)*len(c.Values)/int(c.to+1-c.from)))
}

// ColumnOf returns the column of a day, for a build that is not in the series because its run was dropped.
func (c *Chart) ColumnOf(day model.Date) int { return min(len(c.Values)-1, c.columnAt(day)) }

// ticks offers labels, the oldest first: Mondays, or days, or else the builds' own names.
func (c *Chart) ticks(builds []*model.Build) []Tick {
	var ticks []Tick
	for day := c.from; c.to != 0 && day <= c.to; day++ {
		if day == c.from || day == day.Monday() || c.to-c.from < 14 {
			ticks = append(ticks, Tick{c.ColumnOf(day), day.Short()})
		}
	}
	if c.to != 0 {
		return ticks
	}
	oneDay := c.places[0] == c.places[len(builds)-1]
	for i, build := range builds {
		if oneDay {
			ticks = append(ticks, Tick{c.Columns[i], cmp.Or(build.ID, model.ShortCommit(build.Commit))})
		} else if i == 0 || c.places[i] != c.places[i-1] {
			ticks = append(ticks, Tick{c.Columns[i], c.places[i].Short()})
		}
	}
	return ticks
}
