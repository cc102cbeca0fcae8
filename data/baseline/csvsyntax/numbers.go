package csvsyntax

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
)

// column is what the cells of one column have in common.
type column struct{ numbers, fractions, texts int }

// readNumbers marks the cells that are numbers, and the empty ones that stand where a number could.
func readNumbers(lines []baseline.Node, delimiter rune) {
	commas := decimalCommas(lines, delimiter)
	columns := make([]column, maxColumns)
	for _, line := range lines {
		for i := range line.Children {
			cell, comma := &line.Children[i], commas[i]
			cell.DecimalComma = comma
			cell.MarkMayGroup = comma != (delimiter == ';')
			cell.Float = readNumber(string(cell.Raw), comma)
			switch {
			case !math.IsNaN(cell.Float):
				cell.Kind = baseline.Numeric
				columns[i].numbers++
				if strings.ContainsAny(cell.Text, ".,eE") {
					columns[i].fractions++
				}
			case cell.Text != "":
				columns[i].texts++
			}
		}
	}
	for _, line := range lines {
		for i := range line.Children {
			cell := &line.Children[i]
			cell.Whole = columns[i].numbers > 0 && columns[i].fractions == 0
			if cell.Text == "" && (columns[i].numbers > 0 || columns[i].texts <= 1) { // one text is its header
				cell.Kind = baseline.Null
			}
		}
	}
}

var (
	withComma = regexp.MustCompile(`^[-+]?\d+,\d+([eE][-+]?\d+)?$`)
	thousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2},\d{3}$`)

	withPoint        = regexp.MustCompile(`^[-+]?\d+\.\d+([eE][-+]?\d+)?$`)
	pointedThousands = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}\.\d{3}$`)
)

// decimalCommas says which columns have a decimal comma. Once one has a cell such as 7,5, so have all that show no
// decimal point. 1,234 counts as such a cell only between semicolons, and none does between commas.
func decimalCommas(lines []baseline.Node, delimiter rune) []bool {
	commas, points := make([]bool, maxColumns), make([]bool, maxColumns)
	if delimiter == ',' {
		return commas
	}
	for _, line := range lines {
		for i, cell := range line.Children {
			text := cell.Text
			commas[i] = commas[i] || withComma.MatchString(text) && (delimiter == ';' || !thousands.MatchString(text))
			points[i] = points[i] || withPoint.MatchString(text) && !pointedThousands.MatchString(text)
		}
	}
	if slices.Contains(commas, true) {
		for i := range commas {
			commas[i] = commas[i] || !points[i]
		}
	}
	return commas
}

// refuseGroupingPoints refuses 1.250 between semicolons, unless another number shows that the point is decimal.
func refuseGroupingPoints(lines []baseline.Node, text []byte) error {
	var doubtful *baseline.Node
	for _, line := range lines {
		for i, cell := range line.Children {
			switch {
			case cell.Kind != baseline.Numeric || !cell.MarkMayGroup || !strings.Contains(cell.Text, "."):
			case !pointedThousands.MatchString(cell.Text):
				return nil
			case doubtful == nil:
				doubtful = &line.Children[i]
			}
		}
	}
	if doubtful == nil {
		return nil
	}
	const grouping = "the point in %s may group thousands; write %s or %[1]s0"
	whole := strings.Replace(doubtful.Text, ".", "", 1)
	return textfile.FaultAt(text, doubtful.Start, fmt.Sprintf(grouping, doubtful.Text, whole))
}

// readNumber gives NaN for a text with the other mark, which may group thousands.
func readNumber(text string, decimalComma bool) float64 {
	if decimalComma && strings.Contains(text, ".") {
		return math.NaN()
	}
	if decimalComma {
		text = strings.Replace(text, ",", ".", 1)
	}
	return baseline.ReadDecimal(text)
}
