package table

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model"
	"plumbline/model/quantity"
)

// rowReader turns one table's rows into records.
type rowReader struct {
	*columns
	file *results.File

	// These are what survey has found.
	order         quantity.DateOrder
	mark          quantity.Mark
	markIsGuessed bool
	tallies       map[string]outcome.Tally // by runOf

	times      map[string]time.Time       // the dates read so far
	kinds      map[string]outcome.Kind    // by metric
	labels     map[string]*model.Labels   // by their names and values
	measuredBy map[*results.Subject][]int // the columns in which each has had a value, ascending

	held     results.Record
	readings []results.Reading // of held, and not added yet
}

// readTable reads a table in long, wide or per-request form.
func readTable(f *results.File, t *table) error {
	c, err := findColumns(t, f.Options)
	if err != nil {
		return err
	}
	r := &rowReader{
		columns:    c,
		file:       f,
		tallies:    map[string]outcome.Tally{},
		times:      map[string]time.Time{},
		kinds:      map[string]outcome.Kind{},
		labels:     map[string]*model.Labels{},
		measuredBy: map[*results.Subject][]int{},
		held:       results.Record{Sparse: true}, // so that flushing nothing adds nothing
	}
	r.survey(t)
	switch {
	case c.perRequest:
		return r.readRequests(t)
	case c.has(metricColumn):
		return cmp.Or(r.eachRow(t, r.addLine), r.flush())
	}
	return cmp.Or(r.eachRow(t, r.addRun), r.flush())
}

// eachRow calls read for every well-formed row, with the record that its describing columns give.
// A bad line costs only itself; an ambiguity costs the file, since it bears on every line.
func (r *rowReader) eachRow(t *table, read func(*row, results.Record) error) error {
	var row row
	for row = range t.rows {
		record, err := r.describe(&row)
		if err == nil && row.unterminated && r.isCutShort(t, &row) {
			err = errors.New("the file ends within a number that has lost digits; if it is whole, end the line")
		}
		if err == nil {
			err = read(&row, record)
		}
		if isAmbiguous(err) {
			return fmt.Errorf("line %d: %w", row.line, err)
		}
		r.file.SkipLine(row.line, err)
	}
	return nil
}

func isAmbiguous(err error) bool {
	return errors.Is(err, quantity.ErrAmbiguousDate) || errors.Is(err, quantity.ErrAmbiguousNumber)
}

// isCutShort reports whether a file's last number, which no line end follows, is a small fraction of the one before it
// in its series and has no decimals: 12 after 1250.
func (r *rowReader) isCutShort(t *table, last *row) bool {
	const fraction = 5
	column := len(last.cells) - 1
	if column >= len(r.all) || !r.all[column].isMeasured || strings.Trim(last.cell(column), "0123456789") != "" {
		return false
	}
	seriesOf := func(row *row) [3]string {
		return [...]string{r.cell(row, modelColumn), r.cell(row, configColumn), r.cell(row, metricColumn)}
	}
	series, before := seriesOf(last), math.NaN()
	for row := range t.rows {
		if row.line < last.line && seriesOf(&row) == series {
			before, _, _ = r.number(&row, column, "")
		}
	}
	value, _, _ := r.number(last, column, "")
	return value > 0 && fraction*value < before
}

// addLine adds a long table's one value.
func (r *rowReader) addLine(row *row, record results.Record) error {
	metric := r.cell(row, metricColumn)
	kind := r.kindOf(metric)
	switch {
	case metric == "":
		return errors.New("its metric is empty")
	case !kind.IsQuantity():
		return nil
	}
	return r.addValue(row, r.at[valueColumn], metric, r.tallyOf(row).SettleFor(kind, metric, r.file.Options, record))
}

// addRun adds each of a wide table's values. A blank is a lost value only where its series has had one: in a sparse
// table, each config fills its own columns.
func (r *rowReader) addRun(row *row, record results.Record) error {
	columns := r.measuredBy[record.Subject]
	for i, cell := range row.filled(len(r.all)) {
		if at, known := slices.BinarySearch(columns, i); !known && r.all[i].isMeasured && !isMissing(cell) {
			columns = slices.Insert(columns, at, i)
			r.measuredBy[record.Subject] = columns
		}
	}
	if len(r.measured) == 1 {
		columns = r.measured
	}
	tally := r.tallyOf(row)
	if len(columns) == 0 {
		tally.Settle(r.file.Options, &record)
		record.Failure = cmp.Or(record.Failure, "its line has no value")
		return r.file.Add(record)
	}
	var fault error
	for _, i := range columns {
		metric := r.all[i].name
		err := r.addValue(row, i, metric, tally.SettleFor(r.all[i].outcome, metric, r.file.Options, record))
		if isAmbiguous(err) {
			return err
		}
		fault = cmp.Or(fault, err)
	}
	return fault
}

// addValue adds one cell. One that is no number is added as a failure, and makes the line a bad one.
func (r *rowReader) addValue(row *row, column int, metric string, record results.Record) error {
	value, unit, fault := r.number(row, column, metric)
	switch {
	case isAmbiguous(fault):
		return fault
	case record.Failure != "":
		fault = nil
	case fault != nil:
		record.Failure = fault.Error()
	}
	record.Sparse = true
	record.MarkMayGroup = r.markIsGuessed && strings.ContainsAny(row.cell(column), ".,")

	// Values are held back while they are of the same run, since the file stores those more cheaply together.
	const mostHeld = 64
	isSameMetric := func(held results.Reading) bool { return held.Metric == metric }
	if record != r.held || len(r.readings) == mostHeld || slices.ContainsFunc(r.readings, isSameMetric) {
		fault = cmp.Or(r.flush(), fault)
		r.held = record
	}
	unit = cmp.Or(unit, r.cell(row, unitColumn))
	r.readings = append(r.readings, results.Reading{Metric: metric, Value: value, Unit: unit})
	return fault
}

func (r *rowReader) flush() error {
	err := r.file.Add(r.held, r.readings...)
	r.readings = r.readings[:0]
	return err
}

// number reads a cell; NaN if it has no number.
func (r *rowReader) number(row *row, column int, metric string) (value float64, unit string, err error) {
	cell, mark := row.cell(column), r.mark
	if isMissing(cell) {
		return math.NaN(), "", nil
	}
	if row.columns != nil && row.isNumber[row.place(column)] {
		mark = '.'
	}
	value, unit, err = quantity.ParseNumber(cell, mark)
	if err == nil && unit != "" {
		err = quantity.CheckSuffix(cell, unit, metric)
	}
	if err != nil {
		return math.NaN(), "", err
	}
	return value, unit, nil
}
