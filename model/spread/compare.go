package spread

import (
	"slices"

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
)

// Axes lists the axes that can be asked for.
var Axes = []Axis{ByEngine, ByProfile, ByHardware, ByStart}

// Table is one metric of one model: a row for each config, a column for each variant.
type Table struct {
	Model, Metric string
	Within        string // what all the columns share, such as the profile
	Better        model.Direction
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
	return column, rest
}

// Compare lays series out in tables, leaving out those with a single variant.
// The variant called reference, if there is one, comes first.
func Compare(series []Series, axis Axis, reference string) []Table {
	type tableKey struct {
		model, metric string
		rest          Setup
	}
	var keys []tableKey
	groups := map[tableKey][]*Series{}
	for i := range series {
		_, rest := axis.split(series[i].Setup)
		key := tableKey{model: series[i].Model, metric: series[i].Metric, rest: rest}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], &series[i])
	}
	var tables []Table
	for _, key := range keys {
		table := Table{
			Model:  key.model,
			Metric: key.metric,
			Within: key.rest.Variant(),
			Better: groups[key][0].Rule.Better,
		}
		table.fill(groups[key], axis, reference)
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
		column, _ := axis.split(s.Setup)
		if column == (Setup{}) {
			return "default"
		}
		return column.Variant()
	}
	for _, s := range series {
		t.Variants = append(t.Variants, variant(s))
	}
	slices.Sort(t.Variants)
	t.Variants = slices.Compact(t.Variants)
	if at := slices.Index(t.Variants, reference); at > 0 {
		t.Variants = slices.Insert(slices.Delete(t.Variants, at, at+1), 0, reference)
	}
	rowOf := map[string]int{}
	for _, s := range series {
		if _, seen := rowOf[s.Config]; !seen {
			rowOf[s.Config] = len(t.Rows)
			t.Rows = append(t.Rows, Row{Config: s.Config, Cells: make([]Cell, len(t.Variants))})
		}
		t.Rows[rowOf[s.Config]].Cells[slices.Index(t.Variants, variant(s))].Series = s
	}
	for _, row := range t.Rows {
		row.rank(t.Better)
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
		if i > 0 && reference.Measured() {
			low, high := stats.RatioCI95(cell.Summary, reference.Summary)
			cell.Ratio = model.Some(cell.Mean / reference.Mean)
			cell.RatioLow, cell.RatioHigh = model.Some(low), model.Some(high)
		}
		rivals, beaten := 0, 0
		for j, other := range r.Cells {
			if j != i && other.Measured() {
				rivals++
				if better.Better(cell.Mean, other.Mean) {
					beaten++
				}
			}
		}
		cell.Best = rivals > 0 && beaten == rivals
	}
}

// Title names the table.
func (t Table) Title() string {
	metric := t.Metric
	if t.Better != "" {
		metric += " (" + string(t.Better) + " is better)"
	}
	return words.Join(" · ", t.Model, t.Within, metric)
}
