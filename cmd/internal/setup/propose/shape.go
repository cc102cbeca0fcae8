package propose

import (
	"maps"
	"slices"
	"strings"

	"plumbline/data/baseline"
)

// step is one key on the way to a number, or one element of a list.
type step struct {
	key     string
	element *baseline.Node // nil for a key
}

// leaf is the way to one number.
type leaf []step

func (l leaf) last() string { return l[len(l)-1].key }

// mostLeaves is how many numbers show a file's shape well enough.
const mostLeaves = 5000

// leavesByShape groups a file's numbers by the order of objects and lists above them.
func leavesByShape(root *baseline.Node) [][]leaf {
	groups := map[string][]leaf{}
	count := 0
	var visit func(node *baseline.Node, way leaf, shape string)
	visit = func(node *baseline.Node, way leaf, shape string) {
		if node.MayBeNumber() && strings.HasSuffix(shape, "k") {
			groups[shape] = append(groups[shape], slices.Clone(way))
			count++
		}
		for i := 0; i < len(node.Children) && count < mostLeaves; i++ {
			child := &node.Children[i]
			switch {
			case node.Kind == baseline.List:
				visit(child, append(way, step{element: child}), shape+"[")
			case len(child.Children) == 0 || !isAside(child.Key):
				visit(child, append(way, step{key: child.Key}), shape+"k")
			}
		}
	}
	visit(withHeader(root), nil, "")
	var all [][]leaf
	for _, shape := range slices.Sorted(maps.Keys(groups)) {
		all = append(all, groups[shape])
	}
	return all
}

// isAside is true of the key of a part that is about the baselines, and holds none.
func isAside(key string) bool {
	return strings.HasPrefix(key, "_") || key == "metadata" || key == "meta" || strings.HasPrefix(key, "tolerance")
}

// withHeader names a table's cells by its first line of several cells, unless that has a number.
func withHeader(table *baseline.Node) *baseline.Node {
	at := slices.IndexFunc(table.Children, func(line baseline.Node) bool { return len(line.Children) > 1 })
	if !table.Tabular || at < 0 {
		return table
	}
	header := table.Children[at].Children
	if slices.ContainsFunc(header, func(cell baseline.Node) bool { return cell.Text != "" && cell.MayBeNumber() }) {
		return table
	}
	named := &baseline.Node{Kind: baseline.List, Children: slices.Clone(table.Children[at+1:])}
	for i := range named.Children {
		cells := slices.Clone(named.Children[i].Children)
		cells = cells[:min(len(cells), len(header))]
		for j := range cells {
			cells[j].Key = header[j].Text
		}
		named.Children[i].Children = cells
	}
	return named
}

// column is one thing that may name a group's numbers: their keys at one depth, or one field of their elements.
type column struct {
	depth int
	field string   // "" for keys
	label string   // the field, or the one key above
	texts []string // for each leaf
	names []string // the distinct ones that are not empty
	// role is the capture that the column becomes; "" for none.
	role string
	// splitAt, for a config, is the text between the model and the config in its names; "" if they hold no model.
	splitAt string
}

// columnsOf lists a group's columns, from the top. The last is the numbers' own keys.
func columnsOf(leaves []leaf) []*column {
	var columns []*column
	for depth, first := range leaves[0] {
		if first.element != nil {
			for _, field := range namingFields(leaves, depth) {
				c := newColumn(leaves, func(l leaf) string { return l[depth].element.At(field).Text })
				c.depth, c.field, c.label = depth, field, field
				columns = append(columns, c)
			}
			continue
		}
		c := newColumn(leaves, func(l leaf) string { return l[depth].key })
		c.depth = depth
		if above := len(columns) - 1; above >= 0 && columns[above].field == "" && len(columns[above].names) == 1 {
			c.label = columns[above].names[0]
		}
		columns = append(columns, c)
	}
	return columns
}

func newColumn(leaves []leaf, textOf func(leaf) string) *column {
	c := &column{}
	seen := map[string]bool{"": true}
	for _, l := range leaves {
		text := textOf(l)
		c.texts = append(c.texts, text)
		if !seen[text] {
			seen[text] = true
			c.names = append(c.names, text)
		}
	}
	return c
}

// namingFields lists the fields of some elements that hold text, or a number that says what ran.
func namingFields(leaves []leaf, depth int) []string {
	const most = 30
	var fields []string
	for _, l := range leaves {
		for _, member := range l[depth].element.Members() {
			if member.Text == "" || member.Key == "" || len(fields) == most || slices.Contains(fields, member.Key) {
				continue
			}
			if !member.MayBeNumber() || isWorkload(member.Key) {
				fields = append(fields, member.Key)
			}
		}
	}
	return fields
}

func isWorkload(key string) bool { return workloadWords.inName(key) && isSetting(key) }

// share is the part of the column's names that pass a test.
func (c *column) share(test func(name string) bool) float64 {
	passed := 0
	for _, name := range c.names {
		if test(name) {
			passed++
		}
	}
	return float64(passed) / float64(max(1, len(c.names)))
}

func (c *column) mostly(test func(name string) bool) bool { return c.share(test) >= 0.5 }

func (c *column) any(test func(name string) bool) bool { return slices.ContainsFunc(c.names, test) }
