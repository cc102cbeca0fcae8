// Package table reads results that are a table, with a line for each run or request:
// CSV and its like, JSON Lines, or a JSON array of objects.
package table

import (
	"iter"
	"slices"
	"strings"
)

// Name is that of both formats, which any program may write.
const Name = "a table"

// table is a header and rows of text, from any syntax.
type table struct {
	header    []string
	parts     []iter.Seq[row]
	delimiter rune // 0 in JSON
}

// rows yields every row in turn. Its list of cells is valid only until the next.
func (t *table) rows(yield func(row) bool) {
	for _, part := range t.parts {
		for row := range part {
			if !row.isRemark() && !yield(row) {
				return
			}
		}
	}
}

type row struct {
	line  int
	cells []string // without the spaces around them

	// These are of a delimited table.
	end          int   // its offset
	fault        error // why it has no cells
	unterminated bool  // the file ends within this row

	// A JSON object has only the cells that it names, which keeps a sparse table small.
	columns  []int  // of its cells, ascending; nil in a delimited table
	isNumber []bool // for each of its cells; a JSON number has a decimal point
}

// isRemark is true of a delimited table's comments and blank rows.
func (r *row) isRemark() bool {
	if r.columns != nil || r.fault != nil {
		return false
	}
	isComment := strings.HasPrefix(r.cells[0], "# ") || len(r.cells) == 1 && strings.HasPrefix(r.cells[0], "#")
	return isComment || isBlank(r.cells)
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && cell != "\x1a" })
}

// place returns where a column is among the row's cells; -1 if the row lacks it.
func (r *row) place(column int) int {
	if r.columns == nil && column < len(r.cells) {
		return column
	}
	if at, found := slices.BinarySearch(r.columns, column); found {
		return at
	}
	return -1
}

func (r *row) cell(column int) string {
	if at := r.place(column); at >= 0 {
		return r.cells[at]
	}
	return ""
}

// filled yields the column and the text of each cell that is not empty, among the first columns.
func (r *row) filled(width int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for column, cell := range r.cells {
			if r.columns != nil {
				column = r.columns[column]
			}
			if cell != "" && column < width && !yield(column, cell) {
				return
			}
		}
	}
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
