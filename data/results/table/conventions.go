package table

import (
	"errors"
	"strings"

	"plumbline/model/quantity"
)

// dateOrderOf takes the order from the dates that can be read in only one way, if those all agree.
func dateOrderOf(t *table, c *columns) quantity.DateOrder {
	orders := map[quantity.DateOrder]bool{}
	seen := map[string]bool{}
	for _, row := range t.rows {
		if date := c.cell(row, dateColumn); !seen[date] {
			seen[date] = true
			orders[quantity.OrderOf(date)] = true
		}
	}
	return theOnly(orders, quantity.DayFirst, quantity.MonthFirst)
}

// decimalMarkOf takes the mark from the numbers that can be read in only one way, or else from the delimiter.
func decimalMarkOf(t *table, c *columns) quantity.Mark {
	marks := map[quantity.Mark]bool{}
	anyPoint, anyComma := false, false
	for _, row := range t.rows {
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
	case !anyComma && !t.semicolons:
		return '.'
	case !anyPoint && t.semicolons: // semicolons are used where the comma is the decimal mark
		return ','
	}
	return 0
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
