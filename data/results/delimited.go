package results

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

// headerSearchLines is how far down a header may be, below titles and blank lines.
const headerSearchLines = 30

func newCSVReader(text []byte, delimiter rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiter, -1
	reader.TrimLeadingSpace = delimiter != '\t'
	return reader
}

// findHeader returns the offset of the first line that names the columns of a result table.
func findHeader(text []byte) (offset int, delimiter rune, found bool) {
	const longestHeader = 1 << 16
	for range headerSearchLines {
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
		if offset += len(line) + 1; offset >= len(text) {
			break
		}
		if text[offset-1] == '\r' && text[offset] == '\n' {
			offset++
		}
	}
	return 0, 0, false
}

// readDelimited reads CSV, TSV, and their cousins with semicolons or bars.
func readDelimited(s *source) error {
	if s.json.Exists() || hasExtension(s.name, ".md", ".html", ".py", ".go", ".sh") && !s.named {
		return errOtherFormat
	}
	offset, delimiter, found := findHeader(s.text)
	if !found {
		return errOtherFormat
	}
	if err := checkLines(s.text); err != nil {
		return err
	}
	if bytes.Count(s.text, []byte{byte(delimiter)}) > maxCells {
		return errTooManyRows
	}
	d := delimitedReader{delimiter: delimiter}
	for offset < len(s.text) {
		offset += d.read(s.text[offset:], bytes.Count(s.text[:offset], []byte("\n")))
	}
	return s.readTables(mergeTables(d.tables), &d.bad)
}

type delimitedReader struct {
	delimiter rune
	tables    []*table
	bad       badLines
}

// read takes rows until the text ends, or until a quote that is never closed has swallowed
// the lines after it. It returns the offset from which to go on.
func (d *delimitedReader) read(text []byte, linesAbove int) int {
	reader := newCSVReader(text, d.delimiter)
	for {
		start := int(reader.InputOffset())
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return len(text)
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			d.bad.add(linesAbove+fault.StartLine, errors.New("a stray quote; put the whole cell in quotes, and double the quotes inside"))
			if fault.Line == fault.StartLine {
				continue
			}
			const mostRestarts = 100 // each costs a pass over the file
			if d.bad.count > mostRestarts {
				continue
			}
			start += len(text[start:]) - len(bytes.TrimLeft(text[start:], "\r\n"))
			_, rest, _ := bytes.Cut(text[start:], []byte("\n"))
			return len(text) - len(rest)
		}
		line, _ := reader.FieldPos(0)
		switch last := len(d.tables) - 1; {
		case last < 0 || repeatsHeader(cells, d.tables[last]):
			d.tables = append(d.tables, &table{header: cells, semicolons: d.delimiter == ';'})
		case !isFiller(cells):
			unterminated := int(reader.InputOffset()) == len(text) && !bytes.HasSuffix(text, []byte("\n"))
			d.tables[last].rows = append(d.tables[last].rows, tableRow{line: linesAbove + line, cells: cells, unterminated: unterminated})
		}
	}
}

// repeatsHeader is true of the header of a second file that was appended to the first.
func repeatsHeader(cells []string, current *table) bool {
	cells[0] = strings.TrimPrefix(cells[0], "\ufeff")
	known := 0
	for _, cell := range cells {
		if slices.ContainsFunc(current.header, func(name string) bool { return cell != "" && strings.EqualFold(name, cell) }) {
			known++
		}
	}
	return known >= 2 && isHeader(cells)
}

// mergeTables joins neighbours with the same header, so that they settle dates and decimals together.
func mergeTables(tables []*table) []*table {
	var merged []*table
	for i, t := range tables {
		const mostCompared = 100
		if slices.ContainsFunc(tables[max(0, i-mostCompared):i], t.equals) {
			continue // the same file, appended twice
		}
		t = &table{header: t.header, rows: slices.Clip(t.rows), semicolons: t.semicolons}
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].header, t.header) {
			merged[last].rows = append(merged[last].rows, t.rows...)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}

func (t *table) equals(other *table) bool {
	return slices.Equal(t.header, other.header) && slices.EqualFunc(t.rows, other.rows, func(a, b tableRow) bool { return slices.Equal(a.cells, b.cells) })
}

// isFiller is true of an empty row and of a comment.
func isFiller(cells []string) bool {
	return strings.HasPrefix(cells[0], "# ") || len(cells) == 1 && strings.HasPrefix(cells[0], "#") ||
		!slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, " \t\r\x1a") != "" })
}
