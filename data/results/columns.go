package results

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// role is what a column of a table is for.
type role int

const (
	dateColumn role = iota
	modelColumn
	configColumn
	metricColumn
	valueColumn
	buildColumn
	commitColumn
	hardwareColumn
	variantColumn
	engineColumn
	unitColumn
	warmupColumn
	statusColumn
	runColumn
	successColumn
	failedColumn
	errorColumn
	coldColumn
	roleCount
)

var roleNames = [roleCount]string{"date", "model", "config", "metric", "value", "build", "commit", "hardware", "variant", "engine", "unit", "warmup", "status", "run", "success", "failed", "error", "cold"}

// otherNames are what a column is taken for if the table has none of that role's own name.
var otherNames = map[string]role{
	"day": dateColumn, "timestamp": dateColumn, "datetime": dateColumn, "benchmark": configColumn, "units": unitColumn,
	"gpu": hardwareColumn, "device": hardwareColumn, "buildid": buildColumn, "buildnumber": buildColumn, "commitsha": commitColumn, "runid": runColumn,
}

const maxColumns = 1000

// columnName normalises a header: "TTFT (ms)" and "ttftMs" both become ttft_ms.
// A name that is already plain, or that has a slash as in B/op, stays as it is.
func columnName(header string) string {
	header = strings.TrimSpace(strings.TrimPrefix(header, "\ufeff"))
	if strings.Contains(header, "/") || header == strings.ToLower(header) && !strings.ContainsAny(header, " \t\n\u00a0([#*:") {
		return header
	}
	return strings.Join(quantity.Words(header), "_")
}

var withoutBreaks = strings.NewReplacer("_", "", "-", "")

// roleOf says what a column is for, and whether that is the role's own name.
func roleOf(name string) (r role, known, own bool) {
	name = withoutBreaks.Replace(name)
	if at := slices.Index(roleNames[:], name); at >= 0 {
		return role(at), true, true
	}
	r, known = otherNames[name]
	return r, known, false
}

// isHeader reports whether cells name the columns of a result table, or nearly do.
func isHeader(cells []string) bool {
	var has [roleCount]bool
	var names []string
	stamped := false // by a column such as timestamp, which logs and monitors have too
	for _, cell := range cells[:min(len(cells), maxColumns)] {
		names = append(names, columnName(cell))
		if r, known, own := roleOf(names[len(names)-1]); known && !own && r == dateColumn {
			stamped = true
		} else if known {
			has[r] = true
		}
	}
	has[dateColumn] = has[dateColumn] || stamped && has[configColumn]
	switch {
	case slices.Contains(names, "pointer"):
		return false // one of plumbline's own exports
	case has[metricColumn] && has[valueColumn], has[runColumn] && slices.Contains(names, "ttft_ms"):
		return true
	case has[modelColumn] && has[configColumn]:
		return true
	}
	return (has[dateColumn] || has[runColumn]) && (has[modelColumn] || has[configColumn] || has[metricColumn]) ||
		has[dateColumn] && slices.ContainsFunc(names, hasDirection)
}

// settingLike matches the names of columns that would tell runs apart, if they were read.
var settingLike = regexp.MustCompile(`^(max_|num_)?(concurrency|batch|batch_size|threads|workers|clients|gpus|input_len|output_len|request_rate|` +
	`precision|dtype|quantization|backend|profile|mode|scenario|workload|dataset|case|test|os|arch|platform|region|machine|instance)$`)

// columns says where each of a table's columns is.
type columns struct {
	names    []string
	at       [roleCount]int // -1 where the table has no such column
	measured []int          // the value column, or one for each metric
	settings []int          // those that are not read, and are named like a setting
}

func (t *table) columns() (*columns, error) {
	if len(t.header) > maxColumns {
		return nil, fmt.Errorf("it has more than the limit of %d columns; use the long form", maxColumns)
	}
	c := &columns{}
	for r := range c.at {
		c.at[r] = -1
	}
	for _, header := range t.header {
		name := columnName(header)
		r, _, own := roleOf(name)
		if name != "" && slices.Contains(c.names, name) || own && c.has(r) {
			return nil, fmt.Errorf("it has two columns called %s; rename or remove one", name)
		}
		// A column of numbers called error is a measurement.
		if own && (r != errorColumn || !t.mostlyNumbers(len(c.names))) {
			c.at[r] = len(c.names)
		}
		c.names = append(c.names, name)
	}
	for i, name := range c.names {
		switch r, known, own := roleOf(name); {
		case name == "" || strings.HasPrefix(name, "unnamed") || known && c.at[r] == i:
		case known && !own && !c.has(r) && (r != hardwareColumn || !t.mostlyNumbers(i)):
			c.at[r] = i
		case !c.has(metricColumn) && (own || !known) && (hasDirection(name) || t.mostlyNumbers(i)):
			c.measured = append(c.measured, i)
		}
		if settingLike.MatchString(name) && !slices.Contains(c.at[:], i) {
			c.settings = append(c.settings, i)
		}
	}
	switch {
	case c.has(metricColumn) && c.has(valueColumn):
		c.measured = []int{c.at[valueColumn]}
	case c.has(metricColumn) || c.has(valueColumn):
		return nil, errors.New("a long table needs both a metric and a value column; add the missing one")
	case len(c.measured) == 0:
		return nil, errors.New("it has no column of numbers; add metric and value columns, or one column for each metric")
	}
	return c, nil
}

func (c *columns) has(r role) bool { return c.at[r] >= 0 }

func (c *columns) cell(row tableRow, r role) string { return row.cell(c.at[r]) }

// mostlyNumbers samples a column, to tell a metric from a remark.
func (t *table) mostlyNumbers(column int) bool {
	const sample = 200
	numbers, others := 0, 0
	for _, row := range t.rows {
		cell := row.cell(column)
		if isMissing(cell) {
			continue
		}
		if _, _, err := quantity.ParseNumber(cell, 0); err == nil || errors.Is(err, quantity.ErrAmbiguousNumber) {
			numbers++
		} else {
			others++
		}
		if numbers+others == sample {
			break
		}
	}
	return numbers > others
}

var missingWords = []string{"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nil", "inf", "+inf", "-inf", "infinity", "-infinity"}

// isMissing is true of the ways in which people and programs write "no measurement".
func isMissing(cell string) bool {
	return len(cell) <= len("-infinity") && slices.Contains(missingWords, strings.ToLower(cell))
}
