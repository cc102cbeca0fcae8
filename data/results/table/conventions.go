package table

import (
	"cmp"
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

// decimalMarkOf takes the mark from the numbers that can be read in only one way, or else from the delimiter.
func decimalMarkOf(t *table, c *columns) quantity.Mark {
	marks := map[quantity.Mark]bool{}
	anyPoint, anyComma := false, false
	for row := range t.rows {
		for _, column := range c.measured {
			cell := row.cell(column)
			point, comma := strings.Contains(cell, "."), strings.Contains(cell, ",")
			if comma || point && !marks['.'] {
				marks[quantity.MarkOf(cell)] = true
			}
			anyPoint = anyPoint || point
			anyComma = anyComma || comma
		}
	}
	switch mark := theOnly(marks, '.', ','); {
	case mark != 0:
		return mark
	case t.delimiter != 0 && (anyPoint || anyComma) && mayGroupThousands(t, c):
		return 0
	case !anyComma && t.delimiter != ';' && (t.delimiter == ',' || t.delimiter == 0 || !hasDottedDates(t, c)):
		return '.'
	case !anyPoint && t.delimiter == ';': // semicolons are used where the comma is the decimal mark
		return ','
	}
	return 0
}

// mayGroupThousands reports whether a metric has a number such as 1.250 beside a whole one such as 987,
// which it is nearer to if its mark parts thousands.
func mayGroupThousands(t *table, c *columns) bool {
	const halfway = 32 // by ratio, between 1 and 1000
	type metric struct {
		name, series string
		column       int
	}
	leastMarked := map[metric]float64{}
	mostWhole := map[metric]float64{}
	for row := range t.rows {
		for _, column := range c.measured {
			cell := row.cell(column)
			value, _, err := quantity.ParseNumber(strings.ReplaceAll(cell, ",", "."), '.')
			if err != nil {
				continue
			}
			key := metric{name: c.cell(row, metricColumn), column: column}
			if t.delimiter == ',' { // where a point seldom parts thousands, so another series is too little cause
				key.series = c.cell(row, modelColumn) + "\x00" + c.cell(row, configColumn)
			}
			if strings.ContainsAny(cell, ".,") {
				leastMarked[key] = min(value, cmp.Or(leastMarked[key], value))
			} else {
				mostWhole[key] = max(value, mostWhole[key])
			}
		}
	}
	for key, marked := range leastMarked {
		if mostWhole[key] > halfway*marked {
			return true
		}
	}
	return false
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
