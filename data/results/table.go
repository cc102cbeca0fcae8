package results

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// MaxRows limits the lines of one table, and the values read from it.
const MaxRows = 1_000_000

// defaultName stands in for a model or a config that a file does not name.
const defaultName = "default"

var errTooManyRows = fmt.Errorf("it has more than the limit of %d lines or values; split it, for example by year", MaxRows)

func checkLines(text []byte) error {
	if bytes.Count(text, []byte("\n")) > MaxRows+headerSearchLines {
		return errTooManyRows
	}
	return nil
}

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

// badLines collects a file's unusable lines into one warning.
type badLines struct {
	count int
	first []string
}

func lineError(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

func (b *badLines) add(line int, err error) {
	const shown = 3
	if err == nil {
		return
	}
	if b.count++; b.count <= shown {
		b.first = append(b.first, lineError(line, err).Error())
	}
}

func (b *badLines) report(s *source) {
	if b.count > 0 {
		more := words.If(b.count > len(b.first), "; …")
		message := fmt.Sprintf("skipped %s (%s%s); mend or remove them", words.Count(b.count, "line"), strings.Join(b.first, "; "), more)
		s.warnings = append(s.warnings, model.Warning{File: s.name, Message: message, Skipped: true})
	}
}

// withRemedy adds the setting that settles an ambiguity.
func withRemedy(err error) error {
	switch {
	case errors.Is(err, quantity.ErrAmbiguousDate):
		return fmt.Errorf(`%w; give --date-order dmy or mdy, or set date_order under [read] in plumbline.toml`, err)
	case errors.Is(err, quantity.ErrAmbiguousNumber):
		return fmt.Errorf(`%w; give --decimal "." or ",", or set decimal under [read] in plumbline.toml`, err)
	}
	return err
}

func isAmbiguous(err error) bool {
	return errors.Is(err, quantity.ErrAmbiguousDate) || errors.Is(err, quantity.ErrAmbiguousNumber)
}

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
	}
	if len(s.results) == first && bad.count == 0 {
		return errors.New("it has a header and no rows; fetch it again or remove it")
	}
	bad.report(s)
	return nil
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

// checkShape refuses a row whose cells may have slipped into the wrong columns.
func (r *tableReader) checkShape(row tableRow) error {
	width := len(r.names)
	for width > 0 && r.names[width-1] == "" {
		width--
	}
	if len(row.cells) > width && strings.TrimSpace(strings.Join(row.cells[width:], "")) != "" {
		return fmt.Errorf("it has %d cells for %d columns", len(row.cells), width)
	}
	// Some tools leave off empty cells at the end, which is safe only past every measurement.
	if len(row.cells) < width && (row.unterminated || len(row.cells) <= slices.Max(r.measured)) {
		return fmt.Errorf("it has only %d of %d cells", len(row.cells), width)
	}
	return nil
}

var (
	passedWords = []string{"", "ok", "pass", "passed", "success", "succeeded", "successful", "completed", "complete", "done", "true", "200"}
	warmWords   = []string{"", "warm", "true", "yes", "y", "on"}
	coldWords   = []string{"cold", "false", "no", "n", "off", "none"}
)

// describe reads the columns that say what ran, and when.
func (r *tableReader) describe(row tableRow) (run Result, at time.Time, err error) {
	if err := r.checkShape(row); err != nil {
		return run, at, err
	}
	for _, required := range []role{dateColumn, modelColumn, configColumn} {
		if r.has(required) && r.cell(row, required) == "" && (required != dateColumn || r.pathDate().IsZero()) {
			return run, at, fmt.Errorf("its %s is empty", roleNames[required])
		}
	}
	if date := r.cell(row, dateColumn); date != "" {
		if at = r.times[date]; at.IsZero() {
			if at, err = quantity.ParseTime(date, r.order); err != nil {
				return run, at, err
			}
			r.times[date] = at
		}
	}
	cold, err := isCold(r.cell(row, warmupColumn))
	if err != nil {
		return run, at, err
	}
	name := func(column role) string { return norm.NFC.String(r.cell(row, column)) }
	subject := Subject{
		Model: cmp.Or(name(modelColumn), defaultName), Config: cmp.Or(name(configColumn), defaultName),
		Engine: cmp.Or(name(engineColumn), name(variantColumn)), Hardware: name(hardwareColumn), Cold: cold,
	}
	if name(engineColumn) != "" {
		subject.Profile = name(variantColumn)
	}
	key := r.startKey(strconv.FormatBool(cold), []byte(subject.Model), []byte(subject.Config), []byte(subject.Engine), []byte(subject.Profile), []byte(subject.Hardware))
	run.Subject = r.subject(key, func() *Subject { return new(subject) })
	run.Repeated = true
	// A spreadsheet or a data frame turns build 10852 into 10852.0.
	run.stated = model.Night{Build: strings.TrimSuffix(r.cell(row, buildColumn), ".0"), Commit: r.cell(row, commitColumn)}
	if status := r.cell(row, statusColumn); !slices.Contains(passedWords, strings.ToLower(status)) {
		run.Failure = "its status is " + status
	}
	return run, at, nil
}

// isCold reads the warmup column, which says whether, or how often, the run was warmed up.
func isCold(cell string) (bool, error) {
	word := strings.ToLower(cell)
	if slices.Contains(warmWords, word) || slices.Contains(coldWords, word) {
		return slices.Contains(coldWords, word), nil
	}
	if count, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", "."), 64); err == nil && count >= 0 {
		return count == 0, nil
	}
	return false, fmt.Errorf("warmup is %q, not warm, cold, true, false or a count", cell)
}
