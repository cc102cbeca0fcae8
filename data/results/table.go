package results

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/model"
	"plumbline/model/quantity"
)

// defaultName stands in for a model or a config that a file does not name.
const defaultName = "default"

// table is a header and rows of text, from any file format.
type table struct {
	header     []string
	rows       []tableRow
	semicolons bool
}

type tableRow struct {
	line         int
	cells        []string
	unterminated bool // the file ends within this row
}

func (r tableRow) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func hasDirection(name string) bool { return model.DirectionOf(name) != "" }

// tableReader turns one table's rows into runs.
type tableReader struct {
	*source
	*columns
	bad   *badLines
	order quantity.DateOrder
	mark  quantity.Mark
	times map[string]time.Time
}

// readTables reads tables in long, wide or per-request form. A bad line costs only itself;
// an ambiguity costs the file, since it bears on every line.
func (s *source) readTables(tables []*table, bad *badLines) error {
	first := len(s.results)
	for _, t := range tables {
		if len(t.rows) == 0 {
			continue
		}
		c, err := t.columns()
		if err != nil {
			return err
		}
		if len(t.rows)*len(c.measured) > MaxRows && !c.perRequest() {
			return errTooManyRows
		}
		r := &tableReader{source: s, columns: c, bad: bad, times: map[string]time.Time{}}
		r.settleConventions(t)
		read := r.readRuns
		if c.perRequest() {
			read = r.readRequests
		}
		if err := read(t.rows); err != nil {
			return withRemedy(err)
		}
		r.warnOfPooling(t.rows)
	}
	if len(s.results) == first && bad.count == 0 {
		return errors.New("it has a header and no rows; fetch it again or remove it")
	}
	bad.report(s)
	return nil
}

// warnOfPooling points out a column that looks like a setting and differs within one series.
func (r *tableReader) warnOfPooling(rows []tableRow) {
	for _, column := range r.settings {
		first := map[[6]string]string{}
		for _, row := range rows {
			series := [6]string{r.cell(row, modelColumn), r.cell(row, configColumn), r.cell(row, variantColumn), r.cell(row, engineColumn), r.cell(row, hardwareColumn), r.cell(row, warmupColumn)}
			value := row.cell(column)
			if other := cmp.Or(first[series], value); value != "" && other != value {
				r.warnings = append(r.warnings, model.Warning{File: r.name, Message: fmt.Sprintf(
					"runs that differ in the column %s are taken as one series; if it tells them apart, make it part of config or call it variant", r.names[column])})
				break
			}
			first[series] = cmp.Or(first[series], value)
		}
	}
}

// settleConventions takes the date order and the decimal mark from the settings, or
// else from the cells that can only be read one way, if those all agree.
func (r *tableReader) settleConventions(t *table) {
	orders, marks, dates := map[quantity.DateOrder]bool{}, map[quantity.Mark]bool{}, map[string]bool{}
	hasPoint, hasComma := false, false
	for _, row := range t.rows {
		if date := r.cell(row, dateColumn); !dates[date] {
			dates[date], orders[quantity.OrderOf(date)] = true, true
		}
		for _, column := range r.measured {
			cell := row.cell(column)
			point, comma := strings.Contains(cell, "."), strings.Contains(cell, ",")
			if comma || point && !marks['.'] {
				marks[quantity.MarkOf(cell)] = true
			}
			hasPoint, hasComma = hasPoint || point, hasComma || comma
		}
	}
	r.order = cmp.Or(r.DateOrder, theOnly(orders, quantity.DayFirst, quantity.MonthFirst))
	r.mark = cmp.Or(r.Decimal, theOnly(marks, '.', ','))
	switch {
	case r.mark != 0:
	case !hasComma && !t.semicolons:
		r.mark = '.'
	case !hasPoint && t.semicolons: // semicolons are used where the comma is the decimal mark
		r.mark = ','
	}
}

func theOnly[T comparable](seen map[T]bool, a, b T) (only T) {
	switch {
	case seen[a] && !seen[b]:
		return a
	case seen[b] && !seen[a]:
		return b
	}
	return only
}

// eachRow calls read for every well-formed row, with the run that its describing columns give.
func (r *tableReader) eachRow(rows []tableRow, read func(row tableRow, run Result, at time.Time) error) error {
	for _, row := range rows {
		run, at, err := r.describe(row)
		if err == nil {
			err = read(row, run, at)
		}
		if isAmbiguous(err) {
			return lineError(row.line, err)
		}
		r.bad.add(row.line, err)
	}
	return nil
}

func (r *tableReader) readRuns(rows []tableRow) error {
	return r.eachRow(rows, func(row tableRow, run Result, at time.Time) error {
		var faults error
		for _, column := range r.measured {
			metric := r.names[column]
			if r.has(metricColumn) {
				if metric = norm.NFC.String(r.cell(row, metricColumn)); metric == "" {
					return errors.New("its metric is empty")
				}
			}
			value, unit, err := r.number(row.cell(column))
			if isAmbiguous(err) {
				return err
			}
			result := run
			result.Sparse, result.Unit = true, cmp.Or(unit, r.cell(row, unitColumn))
			if err != nil && run.Failure == "" {
				faults, result.Failure = err, err.Error()
			}
			r.addReading([]byte(metric), value)
			if err := r.takeReadings(&result.Run); err != nil {
				return err
			}
			r.add(&result, at)
		}
		return faults
	})
}

// number reads a cell; NaN if it has no number.
func (r *tableReader) number(cell string) (value float64, unit string, err error) {
	if isMissing(cell) {
		return math.NaN(), "", nil
	}
	if value, unit, err = quantity.ParseNumber(cell, r.mark); err != nil {
		return math.NaN(), "", err
	}
	return value, unit, nil
}
