package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/data/textfile"
)

// Delimited is a table with commas, semicolons, tabs or bars between its cells.
var Delimited = results.Format{Name: Name, Recognises: recognisesDelimited, Read: readDelimited}

func recognisesDelimited(f *results.File) bool {
	isProseOrCode := f.HasExtension(".md", ".html", ".py", ".go", ".sh")
	if f.JSON.Exists() || isProseOrCode && !f.NamedByUser() {
		return false
	}
	_, _, found := headerOf(f)
	return found
}

func readDelimited(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	offset, delimiter, _ := headerOf(f)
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

// headerOf looks for a trial's undated header only where there is no usual one, since a log line may pass for it.
func headerOf(f *results.File) (offset int, delimiter rune, found bool) {
	if offset, delimiter, found = findHeader(f.Text, isHeader); found || !f.IsTrial() {
		return offset, delimiter, found
	}
	return findHeader(f.Text, isUndatedHeader)
}

// findHeader returns the offset of the first line that names the columns of a result table.
func findHeader(text []byte, fits func(cells []string) bool) (offset int, delimiter rune, found bool) {
	for range results.MaxTitleLines {
		line := text[offset:min(len(text), offset+longestHeader)]
		if end := bytes.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		delimiter := textfile.Delimiter(line)
		if cells, _ := textfile.NewCSVReader(line, delimiter).Read(); len(cells) > 1 && fits(cells) {
			return offset, delimiter, true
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
	open      *stretch // the one that the next row would continue
	bad       results.BadLines
}

var errStrayQuote = errors.New("a stray quote; put the whole cell in quotes, and double the quotes inside")

// read takes rows until the text ends, or until a quote that is never closed has swallowed
// the lines after it. It returns the offset from which to go on.
func (d *delimitedReader) read(text []byte, linesAbove int) int {
	const mostRestarts = 100 // each costs a pass over the file
	reader := textfile.NewCSVReader(text, d.delimiter)
	d.open = nil
	for {
		start := int(reader.InputOffset())
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return len(text)
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			d.open = nil
			d.bad.Add(linesAbove+fault.StartLine, errStrayQuote)
			if fault.Line == fault.StartLine || d.bad.Count() > mostRestarts {
				continue
			}
			_, rest, _ := bytes.Cut(bytes.TrimLeft(text[start:], "\r\n"), []byte("\n"))
			return len(text) - len(rest)
		}
		line, _ := reader.FieldPos(0)
		d.add(cells, text[start:reader.InputOffset()], linesAbove+line)
	}
}

func (d *delimitedReader) add(cells []string, text []byte, line int) {
	trimMark(cells)
	switch last := len(d.tables) - 1; {
	case last < 0 || repeatsHeader(cells, d.tables[last]):
		d.tables = append(d.tables, &table{header: slices.Clone(cells), delimiter: d.delimiter})
		d.open = nil
	case isComment(cells) || isBlank(cells):
		d.open = nil
	default:
		if d.open == nil {
			d.open = &stretch{text: text[:0], firstLine: line, delimiter: d.delimiter}
			d.tables[last].parts = append(d.tables[last].parts, d.open.rows)
		}
		d.open.text = d.open.text[:len(d.open.text)+len(text)]
		d.tables[last].count++
	}
}

// trimMark takes off the byte-order mark of a second file that was appended to the first.
func trimMark(cells []string) { cells[0] = strings.TrimPrefix(cells[0], "\ufeff") }

// stretch is the text of some well-formed rows that follow each other. It is split into cells again on each pass, since
// the cells would take four times the memory of the text.
type stretch struct {
	text      []byte
	firstLine int
	delimiter rune
}

func (s *stretch) rows(yield func(row) bool) {
	reader := textfile.NewCSVReader(s.text, s.delimiter)
	linesAbove := -1
	for {
		cells, err := reader.Read()
		if err != nil { // only the end: the text was read once before
			return
		}
		line, _ := reader.FieldPos(0)
		if linesAbove < 0 {
			linesAbove = s.firstLine - line
		}
		trimMark(cells)
		unterminated := int(reader.InputOffset()) == len(s.text) && !bytes.HasSuffix(s.text, []byte("\n"))
		if !yield(row{line: linesAbove + line, cells: cells, unterminated: unterminated}) {
			return
		}
	}
}

// repeatsHeader is true of the header of a second file that was appended to the first.
func repeatsHeader(cells []string, current *table) bool {
	known := 0
	for _, cell := range cells {
		isCell := func(name string) bool { return len(name) == len(cell) && strings.EqualFold(name, cell) }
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
		t = &table{header: t.header, count: t.count, parts: slices.Clip(t.parts), delimiter: t.delimiter}
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].header, t.header) {
			merged[last].count += t.count
			merged[last].parts = append(merged[last].parts, t.parts...)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}
