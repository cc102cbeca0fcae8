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
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/results/outcome"
)

// JSON is a table written as JSON Lines, or as one array of objects.
var JSON = results.Format{
	Name:        Name,
	Recognises:  recognisesJSON,
	Read:        readJSON,
	TypicalKeys: []string{"metric", "date"},
}

func recognisesJSON(f *results.File) bool {
	return leadsWithRow(f) || opensArrayOfRows(f)
}

func readJSON(f *results.File) error {
	if opensArrayOfRows(f) && !leadsWithRow(f) {
		return f.CheckJSON()
	}
	if err := f.CheckLength(); err != nil && f.JSON.Kind() != jsontree.Array {
		return err
	}
	t := &objectTable{byKey: map[string]int{}, byName: map[string]int{}}
	f.EachListed(&t.bad, t.add)
	t.count = len(t.objects)
	t.parts = append(t.parts, slices.Values(t.objects))
	return readTables(f, []*table{&t.table}, &t.bad)
}

func isRow(f *results.File, object jsontree.Value) bool {
	var keys []string
	for key := range object.Members() {
		keys = append(keys, key.Text())
	}
	return isHeader(keys) || f.IsTrial() && isUndatedHeader(keys)
}

func leadsWithRow(f *results.File) bool {
	for object := range f.LeadingObjects {
		if isRow(f, object) {
			return true
		}
	}
	return false
}

var arrayOpening = regexp.MustCompile(`^\s*\[\s*\{`)

// opensArrayOfRows is leadsWithRow for the beginning of a large array, and for a damaged one.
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
			return isRow(f, object)
		}
	}
	return false
}

// objectTable grows a table's header from the keys that its objects have.
type objectTable struct {
	table
	objects       []row
	byKey, byName map[string]int // the columns, as a key spells them and as columnName does
	bad           results.BadLines
}

func (t *objectTable) add(line int, object jsontree.Value) error {
	if object.Kind() != jsontree.Object {
		return errors.New("it is not a JSON object")
	}
	r := row{line: line, columns: []int{}}
	for key, value := range object.Members() {
		if err := t.fill(&r, key.Text(), value); err != nil {
			return err
		}
	}
	for key, value := range object.Members() {
		// Failures may be counted a level down, as in "requests": {"failed": 3}.
		for inner, count := range value.Members() {
			if name := key.Text() + "." + inner.Text(); outcome.KindOf(name) != outcome.None {
				if err := t.fill(&r, name, count); err != nil {
					return err
				}
			}
		}
	}
	t.objects = append(t.objects, r)
	return nil
}

// fill gives a row one more cell.
func (t *objectTable) fill(r *row, key string, value jsontree.Value) error {
	column, err := t.columnFor(key)
	if err != nil {
		return err
	}
	at, isTaken := slices.BinarySearch(r.columns, column)
	if isTaken {
		return fmt.Errorf("the key %q is there twice", key)
	}
	r.columns = slices.Insert(r.columns, at, column)
	r.cells = slices.Insert(r.cells, at, cellOf(key, value))
	r.isNumber = slices.Insert(r.isNumber, at, value.Kind() == jsontree.Number)
	return nil
}

func cellOf(key string, value jsontree.Value) string {
	if value.Kind() != jsontree.Object && value.Kind() != jsontree.Array {
		return value.Text()
	}
	_, hasRole, _ := roleOf(columnName(key))
	switch kind := outcome.KindOf(key); {
	case kind == outcome.Lost || kind == outcome.Error:
		return outcome.Listed(value)
	case hasRole || kind != outcome.None || value.Kind() == jsontree.Array:
		return ""
	}
	return settingsOf(value)
}

// settingsOf spells a nested object as one cell, by which runs can be told apart. It leaves out what only labels a run.
func settingsOf(object jsontree.Value) string {
	values := map[string]string{}
	object.Flatten("", values)
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !meaning.IsRemark(name) && !meaning.IsVersion(name) {
			settings = append(settings, strings.TrimPrefix(name, ".")+"="+values[name])
		}
	}
	return strings.Join(settings, " ")
}

// columnFor returns a key's column, adding it to the header on first sight.
func (t *objectTable) columnFor(key string) (int, error) {
	if at, known := t.byKey[key]; known {
		return at, nil
	}
	name := columnName(key)
	if _, known := t.byName[name]; !known {
		if len(t.header) == maxColumns {
			return 0, fmt.Errorf("the table would have more than the limit of %d columns", maxColumns)
		}
		t.byName[name] = len(t.header)
		t.header = append(t.header, key)
	}
	t.byKey[key] = t.byName[name]
	return t.byKey[key], nil
}
