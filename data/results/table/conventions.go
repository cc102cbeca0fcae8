package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/results/outcome"
	"plumbline/model/quantity"
)

// survey learns from all the rows what bears on each: how the table writes dates and decimals, where no setting says
// so, and in a long table how each run went.
func (r *rowReader) survey(t *table) {
	dates := map[string]bool{}
	var numbers numberStyle
	var outcomes []row // the lines whose metric is such as exit_code
	for row := range t.rows {
		dates[row.cell(r.at[dateColumn])] = true
		for i, cell := range row.filled(len(r.all)) {
			if r.all[i].isMeasured {
				numbers.note(cell)
			}
		}
		if r.kindOf(row.cell(r.at[metricColumn])) != outcome.None {
			row.cells = slices.Clone(row.cells)
			outcomes = append(outcomes, row)
		}
	}
	written := slices.Collect(maps.Keys(dates))
	r.order = cmp.Or(r.file.DateOrder, dateOrderOf(written))
	if r.mark = r.file.Decimal; r.mark == 0 {
		r.mark, r.markIsGuessed = numbers.decimalMark(t.delimiter, written)
	}
	for _, row := range outcomes {
		run, metric := r.runOf(&row), r.cell(&row, metricColumn)
		tally := r.tallies[run]
		tally.Note(r.kindOf(metric), metric, r.cell(&row, valueColumn), r.mark)
		r.tallies[run] = tally
	}
}

var shortDashedDate = regexp.MustCompile(`^(\d\d)-\d\d-(\d\d)\b`)

// dateOrderOf takes the order from the dates that can be read in only one way, if those all agree. Dates such as
// 26-06-01 and 26-06-02, whose last part changes more often than their first, may have the year first, and give none.
func dateOrderOf(dates []string) quantity.DateOrder {
	orders := map[quantity.DateOrder]bool{}
	firsts, lasts := map[string]bool{}, map[string]bool{}
	for _, date := range dates {
		orders[quantity.OrderOf(date)] = true
		if parts := shortDashedDate.FindStringSubmatch(date); parts != nil {
			firsts[parts[1]], lasts[parts[2]] = true, true
		}
	}
	switch {
	case len(lasts) > len(firsts), orders[quantity.DayFirst] == orders[quantity.MonthFirst]:
		return ""
	case orders[quantity.DayFirst]:
		return quantity.DayFirst
	}
	return quantity.MonthFirst
}

// numberStyle is which marks a table's numbers have, and which of them some number proves to be decimal.
type numberStyle struct{ hasPoint, hasComma, provesPoint, provesComma bool }

func (s *numberStyle) note(cell string) {
	point, comma := strings.Contains(cell, "."), strings.Contains(cell, ",")
	s.hasPoint, s.hasComma = s.hasPoint || point, s.hasComma || comma
	if comma || point && !s.provesPoint {
		mark := quantity.MarkOf(cell)
		s.provesPoint, s.provesComma = s.provesPoint || mark == '.', s.provesComma || mark == ','
	}
}

// dottedDate matches such as 13.06.2026, whose writers mostly part thousands with a point.
var dottedDate = regexp.MustCompile(`^\d\d?\. ?\d\d?\. ?\d\d`)

// decimalMark takes the mark from the numbers that can be read in only one way, or else from the delimiter. Between
// commas, and in JSON, a point is always decimal. Between other delimiters that is a guess, which a run may refute.
func (s numberStyle) decimalMark(delimiter rune, dates []string) (mark quantity.Mark, isGuess bool) {
	switch {
	case s.provesComma && !s.provesPoint:
		return ',', false
	case s.provesPoint && !s.provesComma, !s.hasComma && (delimiter == ',' || delimiter == 0):
		return '.', false
	case !s.hasComma && delimiter != ';' && !slices.ContainsFunc(dates, dottedDate.MatchString):
		return '.', true
	case !s.hasPoint && delimiter == ';': // semicolons are used where the comma is the decimal mark
		return ',', true
	}
	return 0, false
}
