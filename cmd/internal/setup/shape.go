package setup

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
)

// shape is where a file keeps its numbers.
type shape struct {
	file    string
	numbers []shownNumber
}

// shownNumber is a number, and the [[layout]] pattern that leads to it alone, such as cases/[name=short]/latency_ms.
type shownNumber struct{ pattern, value string }

// shapeOf returns nil for a file that cannot be parsed, or has no number.
func shapeOf(name string, raw []byte) *shape {
	syntax := syntaxOf(name)
	if syntax == nil {
		return nil
	}
	text, _ := textfile.Decode(raw)
	root, err := syntax.Parse(text)
	if err != nil {
		return nil
	}
	if root.Tabular {
		nameColumns(root.Children)
	}
	s := &shape{file: name}
	s.walk(root, nil)
	if len(s.numbers) == 0 {
		return nil
	}
	return s
}

// nameColumns gives cells their headings as keys, if the first line has no number and so is a header.
func nameColumns(lines []baseline.Node) {
	isNumber := func(cell baseline.Node) bool { return cell.Kind == baseline.Numeric }
	if len(lines) == 0 || slices.ContainsFunc(lines[0].Children, isNumber) {
		return
	}
	header := lines[0].Children
	for _, line := range lines[1:] {
		for i := range min(len(header), len(line.Children)) {
			line.Children[i].Key = header[i].Text
		}
	}
}

func (s *shape) walk(node baseline.Node, segments []string) {
	if node.Kind == baseline.Numeric {
		s.numbers = append(s.numbers, shownNumber{pattern: strings.Join(segments, "/"), value: string(node.Raw)})
	}
	for _, child := range node.Children {
		segment := patternText(child.Key)
		if node.Kind == baseline.List {
			segment = "[" + strings.Join(textFields(child), ",") + "]"
		}
		s.walk(child, append(segments, segment))
	}
}

// textFields spells the fields that tell a list's element from the others, such as name=short.
func textFields(element baseline.Node) []string {
	var fields []string
	for _, member := range element.Members() {
		if member.Kind == baseline.String && member.Text != "" {
			fields = append(fields, patternText(member.Key)+"="+patternText(member.Text))
		}
	}
	return fields
}

// patternText escapes what a pattern would not take as it is.
func patternText(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		if strings.ContainsRune(`\/*{}[],=`, r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
