package mapped

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// findInTable finds a pattern's numbers in the lines below a table's header.
func findInTable(
	p *pattern.Pattern, table *baseline.Node, names []string, wanted func(*baseline.Node) bool,
) ([]match, error) {
	named := &baseline.Node{Kind: baseline.List, Tabular: true}
	if len(table.Children) == 0 {
		return pattern.Find(p, baseline.Tree{}, named, wanted)
	}
	at := headerLine(table, names)
	header, lines := table.Children[at], table.Children[at+1:]
	keys := columnKeys(header, names)
	for _, line := range lines {
		line.Children = slices.Clone(line.Children[:min(len(line.Children), len(keys))])
		for i := range line.Children {
			line.Children[i].Key = keys[i]
		}
		named.Children = append(named.Children, line)
	}
	matches, err := pattern.Find(p, baseline.Tree{}, named, wanted)
	if err != nil {
		return nil, err
	}
	return matches, cmp.Or(refuseRepeatedColumn(header, names), refuseSurplusCells(header, lines, matches))
}

// headerLine is the first line that has all the names, or else the first with several cells; titles may be above it.
func headerLine(table *baseline.Node, names []string) int {
	isHeader := func(line baseline.Node, names []string) bool {
		texts := textsOf(line)
		lacks := func(name string) bool { return headerIndex(texts, name) < 0 }
		filled := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
		return !slices.ContainsFunc(names, lacks) && (len(names) > 0 || len(filled) > 1)
	}
	at := slices.IndexFunc(table.Children, func(line baseline.Node) bool { return isHeader(line, names) })
	if at >= 0 {
		return at
	}
	return max(0, slices.IndexFunc(table.Children, func(line baseline.Node) bool { return isHeader(line, nil) }))
}

// columnKeys are the header's texts, in the pattern's spelling where it names them.
func columnKeys(header baseline.Node, names []string) []string {
	texts := textsOf(header)
	keys := slices.Clone(texts)
	for _, name := range names {
		if column := headerIndex(texts, name); column >= 0 {
			keys[column] = name
		}
	}
	return keys
}

// refuseRepeatedColumn refuses two columns of a name that the pattern uses, since readers disagree on which counts.
func refuseRepeatedColumn(header baseline.Node, names []string) error {
	texts := textsOf(header)
	for _, name := range names {
		first := headerIndex(texts, name)
		if first < 0 {
			continue
		}
		if again := slices.Index(texts[first+1:], texts[first]); again >= 0 {
			return header.Children[first+1+again].Errorf("the column %q is there twice; remove one", texts[first])
		}
	}
	return nil
}

// refuseSurplusCells refuses a number from a line that is wider than the header, as 1,250 makes it between commas.
func refuseSurplusCells(header baseline.Node, lines []baseline.Node, matches []match) error {
	width := filledWidth(header)
	tooWide := map[string]baseline.Node{}
	for _, line := range lines {
		if filledWidth(line) > width {
			tooWide[line.Key] = line
		}
	}
	for _, one := range matches {
		if line, isTooWide := tooWide[one.Path[0]]; isTooWide && meansNumber(one.Node) {
			const remedy = "write numbers without separators, quote a cell that holds one, or name the column"
			return line.Errorf("the line has %d cells for %d columns; %s", filledWidth(line), width, remedy)
		}
	}
	return nil
}

// filledWidth counts a line's cells, without the empty ones at its end.
func filledWidth(line baseline.Node) int {
	width := len(line.Children)
	for width > 0 && line.Children[width-1].Text == "" {
		width--
	}
	return width
}

func textsOf(line baseline.Node) []string {
	texts := make([]string, len(line.Children))
	for i := range line.Children {
		texts[i] = line.Children[i].Text
	}
	return texts
}

// headerIndex prefers a column of the very name to one that differs in case.
func headerIndex(header []string, name string) int {
	if at := slices.Index(header, name); at >= 0 {
		return at
	}
	return slices.IndexFunc(header, func(text string) bool { return strings.EqualFold(text, name) })
}

// newLine returns the cell that some steps lead to in a line that is yet to be made, with each column by its number.
// It is false if the table lacks a column, or if the line would have no labels.
func newLine(p *pattern.Pattern, table *baseline.Node, steps []pattern.Step) (baseline.Place, bool) {
	names, _ := p.Headers()
	header := textsOf(table.Children[headerLine(table, names)])
	fits := len(steps) == 2 && steps[0].Labels != nil
	column := func(name string) string {
		at := headerIndex(header, name) + 1
		if number, err := strconv.Atoi(name); err == nil {
			at = number
		}
		fits = fits && at > 0 && at <= len(header)
		return strconv.Itoa(max(1, min(at, len(header))))
	}
	var labels []pattern.Label
	for _, label := range steps[0].Labels {
		labels = append(labels, pattern.Label{Path: []string{column(label.Path[0])}, Text: label.Text})
	}
	path := []string{steps[0].Key, column(steps[len(steps)-1].Key)}
	return baseline.Place{Path: path, Labels: [][]pattern.Label{labels}, Missing: 1}, fits
}
