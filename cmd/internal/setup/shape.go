package setup

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/data/textfile"
	"plumbline/model"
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
	syntax := formats.Baselines().AnySyntaxOf(name)
	if syntax == nil {
		return nil
	}
	text, _ := textfile.Decode(raw)
	root, err := syntax.Parse(text)
	if root.Tabular {
		nameColumns(root.Children)
	}
	s := &shape{file: name}
	s.walk(root, nil)
	if err != nil || len(s.numbers) == 0 {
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

var special = regexp.MustCompile(`[\\/*{}\[\],=]`)

// patternText escapes what a pattern would not take as it is.
func patternText(text string) string { return special.ReplaceAllString(text, `\$0`) }

var (
	// namedField is a record's field that says what it is, such as model=chat.
	namedField = regexp.MustCompile(`([\[,])(model|config|hardware)=(?:\\.|[^,\]\\])*`)
	// namedRecord is the start of a pattern for records that have no other text.
	namedRecord = regexp.MustCompile(`^\[(?:,?\w+=\{\w+\})+\]/`)
	// anyName is a key or a field's value, and not the name of a field.
	anyName = regexp.MustCompile(`(^|[/=])(?:\\.|[^/,\[\]\\])+`)
)

// outline is the way to a file's first number without the names on it, such as [model=,config=]/.
func (s *shape) outline() string { return anyName.ReplaceAllString(s.numbers[0].pattern, "$1") }

// files is the shape's own, or all of a folder called baselines if that has several, and they are alike.
func (s *shape) files(all []*shape) string {
	inFolder := func(s *shape) string { return path.Join(path.Dir(s.file), "*"+path.Ext(s.file)) }
	beside := model.Where(all, func(other *shape) bool { return inFolder(other) == inFolder(s) })
	differs := func(other *shape) bool { return other.outline() != s.outline() }
	if len(beside) > 1 && path.Base(path.Dir(s.file)) == "baselines" && !slices.ContainsFunc(beside, differs) {
		return inFolder(s)
	}
	return s.file
}

// pattern leads to the first number. It is complete if the file's own field names say what each key means.
func (s *shape) pattern() (numbers string, isComplete bool) {
	captured := namedField.ReplaceAllString(s.numbers[0].pattern, "$1$2={$2}")
	record := namedRecord.FindString(captured)
	if strings.Contains(record, "{model}") && !strings.Contains(captured[len(record):], "/") {
		return record + "{metric}", true
	}
	return s.numbers[0].pattern, false
}
