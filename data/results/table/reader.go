package table

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// rowReader turns one table's rows into records.
type rowReader struct {
	*columns
	file        *results.File
	bad         *results.BadLines
	order       quantity.DateOrder
	mark        quantity.Mark
	times       map[string]time.Time // the dates read so far
	knownLabels map[string]*model.Labels
	held        results.Record
	readings    []results.Reading // of held, and not added yet
	// failedRuns says, by runOf, why a long table's run is no sample.
	failedRuns map[string]string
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
	if t.count*len(c.measured) > results.MaxRows && !c.perRequest() {
		return results.ErrTooManyRows
	}
	r := &rowReader{
		columns: c,
		file:    f,
		bad:     bad,
		order:   f.DateOrder,
		mark:    f.Decimal,
		times:   map[string]time.Time{},

		knownLabels: map[string]*model.Labels{},
	}
	if r.order == "" && c.has(dateColumn) {
		r.order = dateOrderOf(t, c)
	}
	if r.mark == 0 {
		r.mark = decimalMarkOf(t, c)
	}
	if c.perRequest() {
		return r.readRequests(t.rows)
	}
	r.held.Sparse = true // so that flushing nothing adds nothing
	return cmp.Or(r.eachRow(r.takeExitLines(t.rows), r.addRun), r.flush())
}

// eachRow calls read for every well-formed row, with the record that its describing columns give.
func (r *rowReader) eachRow(rows iter.Seq[row], read func(row, results.Record) error) error {
	for row := range rows {
		record, err := r.describe(row)
		if err == nil {
			err = read(row, record)
		}
		if isAmbiguous(err) {
			return fmt.Errorf("line %d: %w", row.line, err)
		}
		r.bad.Add(row.line, err)
	}
	return nil
}

// addRun adds each of a row's values. One that is no number is added as a failure, and makes the line a bad one.
func (r *rowReader) addRun(row row, described results.Record) error {
	var fault error
	described.Sparse = true
	for _, column := range r.measured {
		metric := r.names[column]
		if r.has(metricColumn) {
			metric = norm.NFC.String(r.cell(row, metricColumn))
		}
		if metric == "" {
			return errors.New("its metric is empty")
		}
		value, unit, err := r.number(row, column, metric)
		if isAmbiguous(err) {
			return err
		}
		reading := results.Reading{Metric: metric, Value: value, Unit: cmp.Or(unit, r.cell(row, unitColumn))}
		record := described
		if err != nil && record.Failure == "" {
			fault = err
			record.Failure = err.Error()
		}
		if err := r.add(record, reading); err != nil {
			return err
		}
	}
	return fault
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
	if slices.Contains(row.numbers, column) {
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
