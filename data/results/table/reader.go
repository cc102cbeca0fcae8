package table

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model"
	"plumbline/model/quantity"
)

// rowReader turns one table's rows into records.
type rowReader struct {
	*columns
	file          *results.File
	bad           *results.BadLines
	order         quantity.DateOrder
	mark          quantity.Mark
	times         map[string]time.Time // the dates read so far
	knownLabels   map[string]*model.Labels
	held          results.Record
	readings      []results.Reading // of held, and not added yet
	values        int               // read so far
	markIsGuessed bool
	measuredBy    map[*results.Subject][]int // the columns in which each has had a value, ascending
	tallies       map[string]outcome.Tally   // by runOf
	kinds         map[string]outcome.Kind    // by metric
}

// readTables reads tables in long, wide or per-request form. A bad line costs only itself;
// an ambiguity costs the file, since it bears on every line.
func readTables(f *results.File, tables []*table, bad *results.BadLines) error {
	tables = slices.DeleteFunc(tables, func(t *table) bool { return t.count == 0 })
	if len(tables) == 0 && bad.Count() == 0 {
		return errors.New("it has a header and no rows; fetch it again or remove it")
	}
	for _, t := range tables {
		if err := readTable(f, t, bad); err != nil {
			return results.WithRemedy(err)
		}
	}
	f.SkipLines(bad)
	return nil
}

func readTable(f *results.File, t *table, bad *results.BadLines) error {
	c, err := findColumns(t, f.Options)
	if err != nil {
		return err
	}
	r := &rowReader{
		columns: c,
		file:    f,
		bad:     bad,
		order:   f.DateOrder,
		mark:    f.Decimal,
		times:   map[string]time.Time{},

		knownLabels: map[string]*model.Labels{},
		measuredBy:  map[*results.Subject][]int{},
		tallies:     map[string]outcome.Tally{},
		kinds:       map[string]outcome.Kind{},
	}
	if r.order == "" && c.has(dateColumn) {
		r.order = dateOrderOf(t, c)
	}
	if r.mark == 0 {
		r.mark, r.markIsGuessed = decimalMarkOf(t, c)
	}
	if c.perRequest {
		return r.readRequests(t.rows)
	}
	r.held.Sparse = true // so that flushing nothing adds nothing
	if c.has(metricColumn) {
		r.tallyLines(t)
		return cmp.Or(r.eachRow(t.rows, r.addLine), r.flush())
	}
	return cmp.Or(r.eachRow(t.rows, r.addRun), r.flush())
}

// eachRow calls read for every well-formed row, with the record that its describing columns give.
func (r *rowReader) eachRow(rows iter.Seq[row], read func(row, results.Record) error) error {
	for row := range rows {
		record, err := r.describe(row)
		if err == nil && row.unterminated && r.isCutShort(rows, row) {
			err = errors.New("the file ends within a number that has lost digits; if it is whole, end the line")
		}
		if err == nil {
			err = read(row, record)
		}
		if isAmbiguous(err) {
			return fmt.Errorf("line %d: %w", row.line, err)
		}
		if r.values > results.MaxRows {
			return results.ErrTooManyRows
		}
		r.bad.Add(row.line, err)
	}
	return nil
}

// isCutShort reports whether a file's last number, which no line end follows, is a small fraction of the one before it
// in its series and has no decimals: 12 after 1250.
func (r *rowReader) isCutShort(rows iter.Seq[row], last row) bool {
	const fraction = 5
	column := len(last.cells) - 1
	if column >= len(r.all) || !r.all[column].isMeasured || strings.Trim(last.cell(column), "0123456789") != "" {
		return false
	}
	seriesOf := func(row row) [3]string {
		return [...]string{r.cell(row, modelColumn), r.cell(row, configColumn), r.cell(row, metricColumn)}
	}
	series, before := seriesOf(last), math.NaN()
	for row := range rows {
		if row.line < last.line && seriesOf(row) == series {
			before, _, _ = r.number(row, column, "")
		}
	}
	value, _, _ := r.number(last, column, "")
	return value > 0 && fraction*value < before
}

// addLine adds a long table's one value.
func (r *rowReader) addLine(row row, record results.Record) error {
	metric := norm.NFC.String(r.cell(row, metricColumn))
	kind := r.kindOf(metric)
	switch {
	case metric == "":
		return errors.New("its metric is empty")
	case !kind.IsQuantity():
		return nil
	}
	return r.addValue(row, r.at[valueColumn], metric, r.judged(row, record).forKind(kind))
}

// addRun adds each of a wide table's values. A blank is a lost value only where its series has had one: in a sparse
// table, each config fills its own columns.
func (r *rowReader) addRun(row row, record results.Record) error {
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
	run := r.judged(row, record)
	if len(columns) == 0 {
		run.Failure = cmp.Or(run.Failure, "its line has no value")
		return r.file.Add(run.Record)
	}
	var fault error
	for _, i := range columns {
		err := r.addValue(row, i, r.all[i].name, run.forKind(r.all[i].outcome))
		if isAmbiguous(err) {
			return err
		}
		fault = cmp.Or(fault, err)
	}
	return fault
}

// addValue adds one cell. One that is no number is added as a failure, and makes the line a bad one.
func (r *rowReader) addValue(row row, column int, metric string, record results.Record) error {
	value, unit, fault := r.number(row, column, metric)
	switch {
	case isAmbiguous(fault):
		return fault
	case record.Failure != "":
		fault = nil
	case fault != nil:
		record.Failure = fault.Error()
	}
	r.values++
	record.Sparse = true
	record.MarkMayGroup = r.markIsGuessed && strings.ContainsAny(row.cell(column), ".,")
	reading := results.Reading{Metric: metric, Value: value, Unit: cmp.Or(unit, r.cell(row, unitColumn))}
	return cmp.Or(r.add(record, reading), fault)
}

// add holds a value back while its neighbours are of the same run, since the file stores those more cheaply together.
func (r *rowReader) add(record results.Record, reading results.Reading) error {
	const mostHeld = 64
	isSameMetric := func(held results.Reading) bool { return held.Metric == reading.Metric }
	if record != r.held || len(r.readings) == mostHeld || slices.ContainsFunc(r.readings, isSameMetric) {
		if err := r.flush(); err != nil {
			return err
		}
	}
	r.held = record
	r.readings = append(r.readings, reading)
	return nil
}

func (r *rowReader) flush() error {
	err := r.file.Add(r.held, r.readings...)
	r.readings = r.readings[:0]
	return err
}

// number reads a cell; NaN if it has no number.
func (r *rowReader) number(row row, column int, metric string) (value float64, unit string, err error) {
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
