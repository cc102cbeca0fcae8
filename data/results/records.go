package results

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/jsontree"
)

// readRecords reads a table written as JSON Lines, or as one JSON array of objects.
func readRecords(s *source) error {
	records := recordTable{column: map[string]int{}}
	var bad badLines
	switch elements := s.json.Elements(); {
	case len(elements) > 0 && isHeader(keysOf(elements[0])):
		line, done := 1, 0
		for _, record := range elements {
			start, _ := record.Span()
			line, done = line+bytes.Count(s.text[done:start], []byte("\n")), start
			bad.add(line, records.add(line, record))
		}
	case (startsLikeJSON(s.text) || hasExtension(s.name, ".jsonl", ".ndjson")) && firstRecordIsResult(s.text):
		if err := checkLines(s.text); err != nil {
			return err
		}
		var parser jsontree.Parser
		number := 0
		for line := range bytes.Lines(s.text) {
			if number++; len(bytes.TrimSpace(line)) == 0 {
				continue
			}
			record, err := parser.Parse(line)
			if fault, ok := errors.AsType[*jsontree.Error](err); ok {
				err = errors.New(fault.Cause)
			} else {
				err = records.add(number, record)
			}
			bad.add(number, err)
		}
	default:
		return errOtherFormat
	}
	if len(records.rows)*len(records.header) > maxCells {
		return errTooManyRows
	}
	for i := range records.rows {
		row := &records.rows[i]
		row.cells = append(row.cells, make([]string, len(records.header)-len(row.cells))...)
	}
	return s.readTables([]*table{&records.table}, &bad)
}

func keysOf(record jsontree.Value) []string {
	var keys []string
	for key := range record.Members() {
		keys = append(keys, key.Text())
	}
	return keys
}

// firstRecordIsResult looks at the first few lines, so that a damaged one does not hide the rest.
func firstRecordIsResult(text []byte) bool {
	looked := 0
	for line := range bytes.Lines(text) {
		if record, err := jsontree.Parse(line[:min(len(line), 1<<16)]); err == nil && isHeader(keysOf(record)) {
			return true
		}
		if looked++; looked == headerSearchLines || bytes.Equal(bytes.TrimSpace(line), []byte("{")) {
			break
		}
	}
	return false
}

// recordTable grows a table's header from the keys that its records have.
type recordTable struct {
	table
	column map[string]int
}

func (t *recordTable) add(line int, record jsontree.Value) error {
	if record.Kind() != jsontree.Object {
		return errors.New("it is not a JSON object")
	}
	if len(t.rows)*len(t.header) > maxCells {
		return errTooManyRows
	}
	cells := make([]string, len(t.header))
	var filled []int
	for key, value := range record.Members() {
		name := columnName(key.Text())
		at, known := t.column[name]
		if !known {
			if at = len(t.header); at == maxColumns {
				return fmt.Errorf("the table would have more than the limit of %d columns", maxColumns)
			}
			t.column[name], t.header, cells = at, append(t.header, key.Text()), append(cells, "")
		}
		if slices.Contains(filled, at) {
			return fmt.Errorf("the key %q is there twice", key.Text())
		}
		cells[at], filled = value.Text(), append(filled, at)
	}
	t.rows = append(t.rows, tableRow{line: line, cells: cells})
	return nil
}
