package plot

import (
	"math"
	"slices"

	"plumbline/model"
)

// Chart is a row's nightly values, laid over a number of columns by date.
type Chart struct {
	// Values has one entry for each column, NaN where no run falls. Where several
	// fall in one column, it is the one furthest from the row's usual level.
	Values    []float64
	Low, High float64
	From, To  model.Date
	// The columns of the window, half-open, and those of the steps and the dropped runs.
	WindowFrom, WindowTo int
	Steps, Drops         []int
}

// NewChart lays out a row that has at least one value.
func NewChart(row *model.Row, columns int) Chart {
	series := row.Series()
	builds := series.Builds
	c := Chart{
		From:   min(builds[0].Date, row.Window.From),
		To:     max(builds[len(builds)-1].Date, row.Window.To),
		Values: make([]float64, columns),
	}
	days := float64(c.To-c.From) + 1
	columnAt := func(day model.Date, fraction float64) int {
		return min(columns, max(0, int((float64(day-c.From)+fraction)*float64(columns)/days)))
	}
	for i := range c.Values {
		c.Values[i] = math.NaN()
	}
	usual := slices.Sorted(slices.Values(series.Values))[len(series.Values)/2]
	firstColumn := make([]int, len(builds))
	for start, end := 0, 0; start < len(builds); start = end {
		for end < len(builds) && builds[end].Date == builds[start].Date {
			end++
		}
		// The runs of one day share its columns.
		for i := start; i < end; i++ {
			share := 1 / float64(end-start)
			from := min(columns-1, columnAt(builds[i].Date, float64(i-start)*share))
			firstColumn[i] = from
			for at := from; at < max(from+1, columnAt(builds[i].Date, float64(i-start+1)*share)); at++ {
				if !(math.Abs(c.Values[at]-usual) >= math.Abs(series.Values[i]-usual)) {
					c.Values[at] = series.Values[i]
				}
			}
		}
	}
	c.WindowFrom = min(columns-1, columnAt(row.Window.From, 0))
	c.WindowTo = max(c.WindowFrom+1, columnAt(row.Window.To+1, 0))
	for _, step := range row.Analysis.Steps {
		c.Steps = append(c.Steps, firstColumn[step.Index])
	}
	for _, drop := range row.Drops() {
		c.Drops = append(c.Drops, min(columns-1, columnAt(drop.Build.Date, 0.5)))
	}
	c.Low, c.High = widen(slices.Min(series.Values), slices.Max(series.Values), leastChartRange)
	return c
}

// ColumnOf returns the first column of a day.
func (c *Chart) ColumnOf(day model.Date) int {
	return max(0, min(len(c.Values)-1, int(day-c.From)*len(c.Values)/(int(c.To-c.From)+1)))
}

// Include stretches the chart to show a level, unless it is far from the values
// and would flatten them to less than a quarter of the height. It reports whether the level shows.
func (c *Chart) Include(level model.Number) bool {
	if !level.Known {
		return false
	}
	low, high := min(c.Low, level.Value), max(c.High, level.Value)
	if high-low > max(4*(c.High-c.Low), c.High/4) {
		return false
	}
	c.Low, c.High = low, high
	return true
}

// Scaled maps a value onto 0..rows, the range that the chart is drawn in.
func (c *Chart) Scaled(v float64, rows int) float64 {
	return (v - c.Low) / (c.High - c.Low) * float64(rows)
}

// Label spells the value at a height, with just enough decimals to tell it from the next row's.
func (c *Chart) Label(height float64, rows int) string {
	const widest = 9
	step := (c.High - c.Low) / float64(rows)
	value := model.Some(c.Low + height*step)
	if text := value.Fixed(min(20, max(0, int(math.Ceil(0.3-math.Log10(step)))))); len(text) <= widest {
		return text
	}
	return value.Fit(widest)
}

// leastChartRange is the smallest part of its level that a chart's height stands for, so that a wobble stays small.
const leastChartRange = 0.08

// widen grows a range about its middle to at least a fraction of its size.
func widen(low, high, fraction float64) (float64, float64) {
	middle := low/2 + high/2
	half := max(high-middle, math.Abs(middle)*fraction/2)
	if half == 0 {
		return 0, 1
	}
	return min(low, middle-half), max(high, middle+half)
}
