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
	text := s.text
	if !bytes.Contains(text, []byte("\n")) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // as old Mac programs save
	}
	if err := checkLines(text); err != nil {
		return err
	}
	linesAbove := bytes.Count(text[:offset], []byte("\n"))
	reader := newCSVReader(text[offset:], delimiter)
	var tables []*table
	var bad badLines
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			if fault.Line > fault.StartLine || len(tables) == 0 {
				return lineError(linesAbove+fault.StartLine, errors.New("a quote is never closed; close it"))
			}
			bad.add(linesAbove+fault.StartLine, errors.New("a stray quote; put the whole cell in quotes, and double the quotes inside"))
			continue
		}
		line, _ := reader.FieldPos(0)
		switch {
		case len(tables) == 0 || repeatsHeader(cells, tables[len(tables)-1]):
			tables = append(tables, &table{header: cells, semicolons: delimiter == ';'})
		case !isFiller(cells):
			last := tables[len(tables)-1]
			unterminated := offset+int(reader.InputOffset()) == len(text) && !bytes.HasSuffix(text, []byte("\n"))
			last.rows = append(last.rows, tableRow{line: linesAbove + line, cells: cells, unterminated: unterminated})
		}
	}
	return s.readTables(mergeTables(tables), &bad)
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
	for _, t := range tables {
		if last := len(merged) - 1; last >= 0 && slices.Equal(merged[last].header, t.header) {
			merged[last].rows = append(merged[last].rows, t.rows...)
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}

// isFiller is true of an empty row and of a comment.
func isFiller(cells []string) bool {
	return strings.HasPrefix(cells[0], "# ") || len(cells) == 1 && strings.HasPrefix(cells[0], "#") ||
		!slices.ContainsFunc(cells, func(cell string) bool { return strings.Trim(cell, " \t\r\x1a") != "" })
}
