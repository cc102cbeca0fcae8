package table

import (
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// dateOrderOf takes the order from the dates that can be read in only one way, if those all agree.
func dateOrderOf(t *table, c *columns) quantity.DateOrder {
	orders := map[quantity.DateOrder]bool{}
	seen := map[string]bool{}
	for row := range t.rows {
		if date := c.cell(row, dateColumn); !seen[date] {
			seen[date] = true
			orders[quantity.OrderOf(date)] = true
		}
	}
	if mayBeYearFirst(slices.Collect(maps.Keys(seen))) {
		return ""
	}
	return theOnly(orders, quantity.DayFirst, quantity.MonthFirst)
}

var shortDashedDate = regexp.MustCompile(`^\s*(\d\d)-\d\d-(\d\d)\b`)

// mayBeYearFirst is true of dates such as 26-06-01, 26-06-02 and 26-06-03, whose last part changes more often
// than their first. Read with the year last, they would be one run a year.
func mayBeYearFirst(dates []string) bool {
	firsts, lasts := map[string]bool{}, map[string]bool{}
	for _, date := range dates {
		if parts := shortDashedDate.FindStringSubmatch(date); parts != nil {
			firsts[parts[1]] = true
			lasts[parts[2]] = true
		}
	}
	return len(lasts) > len(firsts)
}

// decimalMarkOf takes the mark from the numbers that can be read in only one way, or else from the delimiter. Between
// commas, and in JSON, a point is always decimal. Between other delimiters that is a guess, which a run may refute.
func decimalMarkOf(t *table, c *columns) (mark quantity.Mark, isGuess bool) {
	marks := map[quantity.Mark]bool{}
	anyPoint, anyComma := false, false
	for row := range t.rows {
		for column, cell := range row.filled(len(c.all)) {
			if !c.all[column].isMeasured {
				continue
			}
			point, comma := strings.Contains(cell, "."), strings.Contains(cell, ",")
			if comma || point && !marks['.'] {
				marks[quantity.MarkOf(cell)] = true
			}
			anyPoint = anyPoint || point
			anyComma = anyComma || comma
		}
	}
	switch proven := theOnly(marks, '.', ','); {
	case proven != 0:
		return proven, false
	case !anyComma && (t.delimiter == ',' || t.delimiter == 0):
		return '.', false
	case !anyComma && t.delimiter != ';' && !hasDottedDates(t, c):
		return '.', true
	case !anyPoint && t.delimiter == ';': // semicolons are used where the comma is the decimal mark
		return ',', true
	}
	return 0, false
}

var dottedDate = regexp.MustCompile(`^\d\d?\. ?\d\d?\. ?\d\d`)

// hasDottedDates is true of dates such as 13.06.2026, whose writers mostly part thousands with a point.
func hasDottedDates(t *table, c *columns) bool {
	for row := range t.rows {
		if dottedDate.MatchString(c.cell(row, dateColumn)) {
			return true
		}
	}
	return false
}

// theOnly returns whichever of a and b was seen without the other, or else the zero value.
func theOnly[T comparable](seen map[T]bool, a, b T) (only T) {
	switch {
	case seen[a] && !seen[b]:
		return a
	case seen[b] && !seen[a]:
		return b
	}
	return only
}

func isAmbiguous(err error) bool {
	return errors.Is(err, quantity.ErrAmbiguousDate) || errors.Is(err, quantity.ErrAmbiguousNumber)
}
