package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"plumbline/data/results"
)

// Delimited is a table with commas, semicolons, tabs or bars between its cells.
type Delimited struct{}

// Recognises implements results.Format.
func (Delimited) Recognises(f *results.File) bool {
	isProseOrCode := f.HasExtension(".md", ".html", ".py", ".go", ".sh")
	if f.JSON.Exists() || isProseOrCode && !f.NamedByUser() {
		return false
	}
	_, _, found := findHeader(f.Text)
	return found
}

// Read implements results.Format.
func (Delimited) Read(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	offset, delimiter, _ := findHeader(f.Text)
	if bytes.Count(f.Text, []byte{byte(delimiter)}) > results.MaxCells {
		return results.ErrTooManyRows
	}
	d := delimitedReader{delimiter: delimiter}
	for offset < len(f.Text) {
		linesAbove := bytes.Count(f.Text[:offset], []byte("\n"))
		offset += d.read(f.Text[offset:], linesAbove)
	}
	return readTables(f, mergeTables(d.tables), &d.bad)
}

func newCSVReader(text []byte, delimiter rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}

// findHeader returns the offset of the first line that names the columns of a result table.
func findHeader(text []byte) (offset int, delimiter rune, found bool) {
	for range results.MaxTitleLines {
		line := text[offset:min(len(text), offset+longestHeader)]
		if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		for _, delimiter := range ",;\t|" {
			if !bytes.ContainsRune(line, delimiter) {
				continue
			}
			if cells, err := newCSVReader(line, delimiter).Read(); err == nil && isHeader(cells) {
				return offset, delimiter, true
			}
		}
		offset += len(line) + 1
		if offset >= len(text) {
			break
		}
		if text[offset-1] == '\r' && text[offset] == '\n' {
			offset++
		}
	}
	return 0, 0, false
}

type delimitedReader struct {
	delimiter rune
	tables    []*table
	bad       results.BadLines
}

var errStrayQuote = errors.New("a stray quote; put the whole cell in quotes, and double the quotes inside")

// read takes rows until the text ends, or until a quote that is never closed has swallowed
// the lines after it. It returns the offset from which to go on.
func (d *delimitedReader) read(text []byte, linesAbove int) int {
	const mostRestarts = 100 // each costs a pass over the file
	reader := newCSVReader(text, d.delimiter)
	for {
		start := int(reader.InputOffset())
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return len(text)
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			d.bad.Add(linesAbove+fault.StartLine, errStrayQuote)
			if fault.Line == fault.StartLine || d.bad.Count() > mostRestarts {
				continue
			}
			_, rest, _ := bytes.Cut(bytes.TrimLeft(text[start:], "\r\n"), []byte("\n"))
			return len(text) - len(rest)
		}
		line, _ := reader.FieldPos(0)
		unterminated := int(reader.InputOffset()) == len(text) && !bytes.HasSuffix(text, []byte("\n"))
		d.add(row{line: linesAbove + line, cells: cells, unterminated: unterminated})
	}
}

func (d *delimitedReader) add(r row) {
	r.cells[0] = strings.TrimPrefix(r.cells[0], "\ufeff") // where a second file was appended
	switch last := len(d.tables) - 1; {
	case last < 0 || repeatsHeader(r.cells, d.tables[last]):
		d.tables = append(d.tables, &table{header: r.cells, delimiter: d.delimiter})
	case !isComment(r.cells) && !isBlank(r.cells):
		d.tables[last].rows = append(d.tables[last].rows, r)
	}
}

// repeatsHeader is true of the header of a second file that was appended to the first.
func repeatsHeader(cells []string, current *table) bool {
	known := 0
	for _, cell := range cells {
		isCell := func(name string) bool { return strings.EqualFold(name, cell) }
		if cell != "" && slices.ContainsFunc(current.header, isCell) {
			known++
		}
	}
	return known >= 2 && isHeader(cells)
}

func isComment(cells []string) bool {
	return strings.HasPrefix(cells[0], "# ") || len(cells) == 1 && strings.HasPrefix(cells[0], "#")
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, " \t\r\x1a") != "" })
}

// mergeTables joins neighbours with the same header, so that they settle dates and decimals together.
func mergeTables(tables []*table) []*table {
	var merged []*table
	for i, t := range tables {
		const mostCompared = 100
		if slices.ContainsFunc(tables[max(0, i-mostCompared):i], t.equals) {
			continue // the same file, appended twice
		}
		t = &table{header: t.header, rows: slices.Clip(t.rows), delimiter: t.delimiter}
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].header, t.header) {
			merged[last].rows = append(merged[last].rows, t.rows...)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}
