package table

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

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
	for object := range f.LeadingObjects {
		var keys []string
		for key := range object.Members() {
			keys = append(keys, key.Text())
		}
		if isHeader(keys) || f.IsTrial && isUndatedHeader(keys) {
			return true
		}
	}
	return false
}

func readJSON(f *results.File) error {
	t := &objectTable{byKey: map[string]int{}, byName: map[string]int{}}
	if err := f.EachListed(t.add); err != nil || len(t.objects) == 0 {
		return err
	}
	t.parts = append(t.parts, slices.Values(t.objects))
	return readTable(f, &t.table)
}

// objectTable grows a table's header from the keys that its objects have.
type objectTable struct {
	table
	objects       []row
	byKey, byName map[string]int // the columns, as a key spells them and as columnName does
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
		return norm.NFC.String(value.Trimmed())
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
