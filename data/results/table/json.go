package table

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/model"
)

// JSON is a table written as JSON Lines, or as one array of objects.
type JSON struct{}

// TypicalKeys implements results.JSONFormat.
func (JSON) TypicalKeys() []string { return []string{"metric", "date"} }

// Recognises implements results.Format.
func (JSON) Recognises(f *results.File) bool {
	return isArrayOfRows(f.JSON) || opensArrayOfRows(f) || isLinesOfRows(f)
}

// Read implements results.Format.
func (JSON) Read(f *results.File) error {
	if opensArrayOfRows(f) && !isLinesOfRows(f) {
		return f.CheckJSON()
	}
	if err := f.CheckLength(); err != nil && !isArrayOfRows(f.JSON) {
		return err
	}
	t := &objectTable{column: map[string]int{}}
	f.EachListed(&t.bad, t.add)
	if t.isTooLarge() {
		return results.ErrTooManyRows
	}
	for i := range t.objects {
		row := &t.objects[i]
		row.cells = append(row.cells, make([]string, len(t.header)-len(row.cells))...)
	}
	t.count = len(t.objects)
	t.parts = append(t.parts, slices.Values(t.objects))
	return readTables(f, []*table{&t.table}, &t.bad)
}

func isRow(object jsontree.Value) bool {
	var keys []string
	for key := range object.Members() {
		keys = append(keys, key.Text())
	}
	return isHeader(keys)
}

func isArrayOfRows(document jsontree.Value) bool {
	elements := document.Elements()
	return len(elements) > 0 && isRow(elements[0])
}

var arrayOpening = regexp.MustCompile(`^\s*\[\s*\{`)

// opensArrayOfRows is isArrayOfRows for the beginning of a large file, and for a damaged one.
func opensArrayOfRows(f *results.File) bool {
	const mostNested = 20 // objects within the first row
	if !f.OpensAs(arrayOpening) {
		return false
	}
	first := f.Text[bytes.IndexByte(f.Text, '{'):min(len(f.Text), longestHeader)]
	end := 0
	for range mostNested {
		end += bytes.IndexByte(first[end:], '}') + 1
		if object, err := jsontree.Parse(first[:end]); err == nil {
			return isRow(object)
		}
	}
	return false
}

// isLinesOfRows looks at the first few lines, so that a damaged one does not hide the rest.
func isLinesOfRows(f *results.File) bool {
	if !f.StartsLikeJSON() && !f.HasExtension(".jsonl", ".ndjson") {
		return false
	}
	looked := 0
	for line := range bytes.Lines(f.Text) {
		if object, err := jsontree.Parse(line[:min(len(line), longestHeader)]); err == nil && isRow(object) {
			return true
		}
		looked++
		if looked == results.MaxTitleLines || bytes.Equal(bytes.TrimSpace(line), []byte("{")) {
			break
		}
	}
	return false
}

// objectTable grows a table's header from the keys that its objects have.
type objectTable struct {
	table
	objects []row
	column  map[string]int
	bad     results.BadLines
}

func (t *objectTable) isTooLarge() bool { return len(t.objects)*len(t.header) > results.MaxCells }

func (t *objectTable) add(line int, object jsontree.Value) error {
	if object.Kind() != jsontree.Object {
		return errors.New("it is not a JSON object")
	}
	if t.isTooLarge() {
		return results.ErrTooManyRows
	}
	cells := make([]string, len(t.header))
	var filled, numbers []int
	for key, value := range object.Members() {
		at, err := t.columnFor(key.Text())
		if err != nil {
			return err
		}
		if slices.Contains(filled, at) {
			return fmt.Errorf("the key %q is there twice", key.Text())
		}
		if at == len(cells) {
			cells = append(cells, "")
		}
		cells[at] = value.Text()
		if _, hasRole, _ := roleOf(columnName(key.Text())); value.Kind() == jsontree.Object && !hasRole {
			cells[at] = settingsOf(value)
		}
		if value.Kind() == jsontree.Number {
			numbers = append(numbers, at)
		}
		filled = append(filled, at)
	}
	t.objects = append(t.objects, row{line: line, cells: cells, numbers: numbers})
	return nil
}

// settingsOf spells a nested object as one cell, by which runs can be told apart. It leaves out what only labels a run.
func settingsOf(object jsontree.Value) string {
	values := map[string]string{}
	object.Flatten("", values)
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !model.NamesRemark(name) && !model.IsVersion(name, "") {
			settings = append(settings, strings.TrimPrefix(name, ".")+"="+values[name])
		}
	}
	return strings.Join(settings, " ")
}

// columnFor returns a key's column, adding it to the header on first sight.
func (t *objectTable) columnFor(key string) (int, error) {
	name := columnName(key)
	if at, known := t.column[name]; known {
		return at, nil
	}
	if len(t.header) == maxColumns {
		return 0, fmt.Errorf("the table would have more than the limit of %d columns", maxColumns)
	}
	t.column[name] = len(t.header)
	t.header = append(t.header, key)
	return t.column[name], nil
}
