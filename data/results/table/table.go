// Package table reads results that are a table, with a line for each run or request:
// CSV and its like, JSON Lines, or a JSON array of objects.
package table

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// Name is that of both formats, which any program may write.
const Name = "a table"

// table is a header and rows of text, from any syntax.
type table struct {
	header    []string
	count     int // of rows
	parts     []iter.Seq[row]
	delimiter rune   // 0 in JSON
	digest    []byte // of its cells, once it is needed
}

type row struct {
	line         int
	cells        []string
	unterminated bool // the file ends within this row
	// A JSON object has only the cells that it names, which keeps a sparse table small.
	columns  []int  // of its cells, ascending; nil in a delimited table
	isNumber []bool // for each of its cells; a JSON number has a decimal point
}

// place returns where a column is among the row's cells; -1 if the row lacks it.
func (r row) place(column int) int {
	if r.columns == nil && column < len(r.cells) {
		return column
	}
	if at, found := slices.BinarySearch(r.columns, column); found {
		return at
	}
	return -1
}

func (r row) cell(column int) string {
	if at := r.place(column); at >= 0 {
		return strings.TrimSpace(r.cells[at])
	}
	return ""
}

// filled yields the column and the text of each cell that is not empty, among the first columns.
func (r row) filled(width int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for column, cell := range r.cells {
			if r.columns != nil {
				column = r.columns[column]
			}
			if cell = strings.TrimSpace(cell); cell != "" && column < width && !yield(column, cell) {
				return
			}
		}
	}
}

// rows yields every row in turn. Its list of cells is valid only until the next.
func (t *table) rows(yield func(row) bool) {
	for _, part := range t.parts {
		for row := range part {
			if !yield(row) {
				return
			}
		}
	}
}

func (t *table) equals(other *table) bool {
	return t.count == other.count && slices.Equal(t.header, other.header) && slices.Equal(t.sum(), other.sum())
}

func (t *table) sum() []byte {
	if t.digest == nil {
		hash := sha256.New()
		for row := range t.rows {
			_, _ = fmt.Fprintf(hash, "%q", row.cells)
		}
		t.digest = hash.Sum(nil)
	}
	return t.digest
}

// sample is what the first values of a column are like.
type sample struct {
	numbers, others int
	first           string
	hasFractions    bool
}

// mostlyNumbers tells a metric from a remark.
func (s sample) mostlyNumbers() bool { return s.numbers > s.others }

// samples looks at every column in one pass, which ends when each has shown enough values.
func (t *table) samples() []sample {
	const enough = 200
	samples := make([]sample, len(t.header))
	wanting := len(samples)
	for row := range t.rows {
		for column, cell := range row.filled(len(samples)) {
			s := &samples[column]
			if s.numbers+s.others == enough || isMissing(cell) {
				continue
			}
			s.first = cmp.Or(s.first, cell)
			value, _, err := quantity.ParseNumber(cell, 0)
			if err == nil || errors.Is(err, quantity.ErrAmbiguousNumber) {
				s.numbers++
				s.hasFractions = s.hasFractions || err != nil || value != math.Trunc(value)
			} else {
				s.others++
			}
			if s.numbers+s.others == enough {
				wanting--
			}
		}
		if wanting == 0 {
			break
		}
	}
	return samples
}

var missingWords = []string{
	"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nil",
	"inf", "+inf", "-inf", "infinity", "-infinity",
}

// isMissing is true of the ways in which people and programs write "no measurement".
func isMissing(cell string) bool {
	if cell != "" && cell[0] >= '0' && cell[0] <= '9' { // as most cells do
		return false
	}
	return len(cell) <= len("-infinity") && slices.Contains(missingWords, strings.ToLower(cell))
}
