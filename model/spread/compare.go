package spread

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Axis is the part of a Setup that goes side by side.
type Axis string

// The axes. Auto takes engine, hardware and start together, or else the profile.
const (
	Auto       Axis = ""
	ByEngine   Axis = "engine"
	ByProfile  Axis = "profile"
	ByHardware Axis = "hardware"
	ByStart    Axis = "start"
	ByBuild    Axis = "build"
	ByConfig   Axis = "config"
)

// Axes lists the axes that can be asked for.
var Axes = []Axis{ByEngine, ByProfile, ByHardware, ByStart, ByBuild, ByConfig}

// Table is one metric of one model: a row for each config, a column for each variant.
type Table struct {
	Model, Metric string
	Within        string // what all the columns share, such as the profile
	Better        model.Direction
	Unit          string   // set if the series came in several, and were converted to it
	Variants      []string // the first is the reference
	Rows          []Row
}

// Row is one config's cells, in the order of the table's variants.
type Row struct {
	Config string
	Cells  []Cell
}

// Cell is one variant's result. A cell without a valid run has no ratio and is never the best.
type Cell struct {
	*Series             // nil if the variant was not run
	Ratio               model.Number
	RatioLow, RatioHigh model.Number
	Best                bool
	// Verdict compares the cell with the reference; "" without an interval or a direction.
	Verdict Verdict
}

// Verdict says what a ratio's interval shows.
type Verdict string

// The verdicts.
const (
	Better  Verdict = "better"
	Worse   Verdict = "worse"
	Unclear Verdict = "unclear"
)

func (c Cell) judge(better model.Direction) Verdict {
	switch {
	case !c.RatioLow.Known || !c.RatioHigh.Known || better == "":
		return ""
	case c.RatioLow.Value <= 1 && c.RatioHigh.Value >= 1:
		return Unclear
	case better.Better(c.Ratio.Value, 1):
		return Better
	}
	return Worse
}

// Measured reports whether the cell has a valid run.
func (c Cell) Measured() bool { return c.Series != nil && c.N > 0 }

// split divides a setup into the column's part and the table's.
func (a Axis) split(s Setup) (column, rest Setup) {
	rest = s
	if a == ByEngine || a == Auto {
		column.Engine, rest.Engine = s.Engine, ""
	}
	if a == ByHardware || a == Auto {
		column.Hardware, rest.Hardware = s.Hardware, ""
	}
	if a == ByStart || a == Auto {
		column.Start, rest.Start = s.Start, ""
	}
	if a == ByProfile {
		column.Profile, rest.Profile = s.Profile, ""
	}
	if a == ByBuild {
		column.Period, rest.Period = s.Period, Period{}
	}
	return column, rest
}

// rowOf names the row that a series is in. Where configs go side by side, one row holds them all.
func (a Axis) rowOf(s *Series) string {
	if a == ByConfig {
		return ""
	}
	return s.Config
}

// Compare lays series out in tables, leaving out those with a single variant.
// The variant called reference, if there is one, comes first.
func Compare(series []Series, axis Axis, reference string) []Table {
	type tableKey struct {
		model, metric string
		rest          Setup
	}
	keyOf := func(s *Series) tableKey {
		_, rest := axis.split(s.Setup)
		return tableKey{s.Model, s.Metric, rest}
	}
	all := make([]*Series, len(series))
	for i := range series {
		all[i] = &series[i]
	}
	var tables []Table
	for _, group := range model.GroupBy(all, keyOf) {
		key := keyOf(group[0])
		table := Table{
			Model:  key.model,
			Metric: key.metric,
			Within: key.rest.Variant(),
			Better: commonDirection(group),
		}
		table.fill(table.inOneUnit(group, axis), axis, reference)
		if len(table.Variants) > 1 {
			tables = append(tables, table)
		}
	}
	if len(tables) == 0 && axis == Auto {
		return Compare(series, ByProfile, reference)
	}
	return tables
}

func (t *Table) fill(series []*Series, axis Axis, reference string) {
	variant := func(s *Series) string {
		if axis == ByConfig {
			return s.Config
		}
		column, _ := axis.split(s.Setup)
		if column == (Setup{}) {
			return "default"
		}
		return column.Variant()
	}
	inOrder := slices.Clone(series)
	if axis != ByConfig { // configs come in their natural order
		slices.SortFunc(inOrder, func(a, b *Series) int {
			return cmp.Or(cmp.Compare(a.Period.Order, b.Period.Order), strings.Compare(variant(a), variant(b)))
		})
	}
	for _, s := range inOrder {
		if !slices.Contains(t.Variants, variant(s)) {
			t.Variants = append(t.Variants, variant(s))
		}
	}
	if at := slices.Index(t.Variants, reference); at > 0 {
		t.Variants = slices.Insert(slices.Delete(t.Variants, at, at+1), 0, reference)
	}
	for _, own := range model.GroupBy(series, axis.rowOf) {
		row := Row{Config: axis.rowOf(own[0]), Cells: make([]Cell, len(t.Variants))}
		for _, s := range own {
			row.Cells[slices.Index(t.Variants, variant(s))].Series = s
		}
		row.rank(t.Better)
		t.Rows = append(t.Rows, row)
	}
}

// rank sets each cell's ratio to the first, and marks the best of two or more measured cells.
func (r Row) rank(better model.Direction) {
	reference := r.Cells[0]
	for i := range r.Cells {
		cell := &r.Cells[i]
		if !cell.Measured() {
			continue
		}
		if i > 0 && reference.Measured() && cell.isComparableTo(reference) {
			low, high := stats.RatioCI95(cell.Summary, reference.Summary)
			cell.Ratio = model.Some(cell.Mean / reference.Mean)
			cell.RatioLow, cell.RatioHigh = model.Some(low), model.Some(high)
			cell.Verdict = cell.judge(better)
		}
		rivals, beaten := 0, 0
		for j, other := range r.Cells {
			if j != i && other.Measured() {
				rivals++
				if cell.isComparableTo(other) && better.Better(cell.Mean, other.Mean) {
					beaten++
				}
			}
		}
		cell.Best = rivals > 0 && beaten == rivals
	}
}

// Title names the table.
func (t Table) Title() string {
	metric := words.Join(" in ", t.Metric, t.Unit)
	if t.Better != "" {
		metric += " (" + string(t.Better) + " is better)"
	}
	return words.Join(" · ", t.Model, t.Within, metric)
}

// commonDirection is the direction of all the series, or none if they differ.
func commonDirection(series []*Series) model.Direction {
	for _, one := range series {
		if one.Rule.Better != series[0].Rule.Better {
			return ""
		}
	}
	return series[0].Rule.Better
}
