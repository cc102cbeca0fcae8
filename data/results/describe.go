package results

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/model/quantity"
)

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
	passedWords    = []string{"", "ok", "pass", "passed", "success", "succeeded", "successful", "completed", "complete", "done", "true", "200"}
	succeededWords = append([]string{"1", "1.0", "yes", "y"}, passedWords...)
	faultlessWords = []string{"", "0", "0.0", "0,0", "false", "no", "n", "none", "null", "nan", "n/a", "-"}
	warmWords      = []string{"", "warm", "true", "yes", "y", "on"}
	coldWords      = []string{"cold", "false", "no", "n", "off", "none"}
)

// describe reads the columns that say what ran, and when.
func (r *tableReader) describe(row tableRow) (run Result, at time.Time, err error) {
	if err := r.checkShape(row); err != nil {
		return run, at, err
	}
	for _, required := range []role{dateColumn, modelColumn, configColumn} {
		if r.has(required) && r.cell(row, required) == "" && (required != dateColumn || r.pathDate().IsZero()) {
			return run, at, fmt.Errorf("its %s is empty, or is not text", roleNames[required])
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
	cold = cold || !slices.Contains(faultlessWords, strings.ToLower(r.cell(row, coldColumn))) && !strings.EqualFold(r.cell(row, coldColumn), "warm")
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
	run.stated = newOrigin(strings.TrimSuffix(r.cell(row, buildColumn), ".0"), r.cell(row, commitColumn), "")
	run.Failure = r.failure(row)
	return run, at, nil
}

// failure reads the columns that say whether the run went well.
func (r *tableReader) failure(row tableRow) string {
	for _, column := range []role{statusColumn, successColumn, failedColumn, errorColumn} {
		cell, fine := r.cell(row, column), faultlessWords
		switch column {
		case statusColumn:
			fine = passedWords
		case successColumn:
			fine = succeededWords
		}
		if cell != "" && !slices.Contains(fine, strings.ToLower(cell)) {
			return "its " + roleNames[column] + " is " + cell
		}
	}
	return ""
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
