// Package table reads results that are a table, with a line for each run or request:
// CSV and its like, JSON Lines, or a JSON array of objects.
package table

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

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
	numbers      []int // the columns whose cells are JSON numbers, and so have a decimal point
	unterminated bool  // the file ends within this row
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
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

// mostlyNumbers samples a column, to tell a metric from a remark.
func (t *table) mostlyNumbers(column int) bool {
	const sample = 200
	numbers, others := 0, 0
	for row := range t.rows {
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

var missingWords = []string{
	"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "nil",
	"inf", "+inf", "-inf", "infinity", "-infinity",
}

// isMissing is true of the ways in which people and programs write "no measurement".
func isMissing(cell string) bool {
	return len(cell) <= len("-infinity") && slices.Contains(missingWords, strings.ToLower(cell))
}
