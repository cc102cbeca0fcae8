package mapped

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
)

// underHeader returns the lines below a table's header, with their cells named by it.
// The header is the first line that has all the names, or else the first with several cells; titles may be above it.
func underHeader(table *baseline.Node, names []string) *baseline.Node {
	isHeader := func(line baseline.Node, names []string) bool {
		texts := textsOf(line)
		lacks := func(name string) bool { return headerIndex(texts, name) < 0 }
		filled := slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return text == "" })
		return !slices.ContainsFunc(names, lacks) && (len(names) > 0 || len(filled) > 1)
	}
	at := slices.IndexFunc(table.Children, func(line baseline.Node) bool { return isHeader(line, names) })
	if at < 0 {
		at = max(0, slices.IndexFunc(table.Children, func(line baseline.Node) bool { return isHeader(line, nil) }))
	}
	named := &baseline.Node{Kind: baseline.List, Tabular: true}
	if len(table.Children) == 0 {
		return named
	}
	header := textsOf(table.Children[at])
	keys := slices.Clone(header)
	for _, name := range names {
		if column := headerIndex(header, name); column >= 0 {
			keys[column] = name
		}
	}
	for _, line := range table.Children[at+1:] {
		cells := slices.Clone(line.Children)
		for i := range min(len(cells), len(keys)) {
			cells[i].Key = keys[i]
		}
		named.Children = append(named.Children, baseline.Node{
			Kind: baseline.Object, Key: line.Key, Tabular: true, Children: cells[:min(len(cells), len(keys))],
		})
	}
	return named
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
