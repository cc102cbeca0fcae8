package table

import (
	"bytes"
	"crypto/sha256"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"plumbline/data/results"
	"plumbline/data/textfile"

	"golang.org/x/text/unicode/norm"
)

// Delimited is a table with commas, semicolons, tabs or bars between its cells.
var Delimited = results.Format{Name: Name, Recognises: recognisesDelimited, Read: readDelimited}

func recognisesDelimited(f *results.File) bool {
	isProseOrCode := f.HasExtension(".md", ".html", ".py", ".go", ".sh")
	if f.JSON.Exists() || isProseOrCode && !f.NamedByUser() {
		return false
	}
	return fromHeader(f).text != nil
}

func readDelimited(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	whole := fromHeader(f)
	if bytes.Count(whole.text, []byte{byte(whole.delimiter)}) > results.MaxCells {
		return results.ErrTooManyRows
	}
	whole.text = norm.NFC.Bytes(whole.text)
	tables := tablesOf(whole.splitAtHeaders())
	if len(tables) == 0 {
		return errors.New("it has a header and no rows; fetch it again or remove it")
	}
	for _, t := range tables {
		if err := readTable(f, t); err != nil {
			return err
		}
	}
	return nil
}

// section is some lines of a file. It is split into cells again on each pass, since the cells would take four times
// the memory of the text.
type section struct {
	header     []string // of the table that it belongs to
	text       []byte
	linesAbove int
	delimiter  rune
}

// fromHeader returns the file from the first line that names the columns of a result table; nothing if none does.
// A trial's undated header counts only where there is no usual one, since a log line may pass for it.
func fromHeader(f *results.File) section {
	found := findHeader(f.Text, isHeader)
	if found.text == nil && f.IsTrial {
		return findHeader(f.Text, isUndatedHeader)
	}
	return found
}

func findHeader(text []byte, fits func(cells []string) bool) section {
	const longestHeader = 1 << 16 // bytes
	for linesAbove := 0; linesAbove < results.MaxTitleLines && len(text) > 0; linesAbove++ {
		line, _, _ := bytes.Cut(text[:min(len(text), longestHeader)], []byte("\n"))
		delimiter := textfile.Delimiter(line)
		if cells, _ := textfile.NewCSVReader(line, delimiter).Read(); len(cells) > 1 && fits(cells) {
			return section{text: text, linesAbove: linesAbove, delimiter: delimiter}
		}
		text = text[min(len(text), len(line)+1):]
	}
	return section{}
}

var errStrayQuote = errors.New("a stray quote; put the whole cell in quotes, and double the quotes inside")

// rows yields each line's cells, or its fault.
func (s section) rows(yield func(row) bool) {
	const mostRestarts = 100 // each costs a pass over the file
	reader, offset, restarts := textfile.NewCSVReader(s.text, s.delimiter), 0, 0
	var r row
	for {
		start := r.end
		cells, err := reader.Read()
		r = row{end: offset + int(reader.InputOffset())}
		if err == nil {
			cells[0] = strings.TrimPrefix(cells[0], "\ufeff") // of a second file that was appended to the first
			for i, cell := range cells {
				cells[i] = strings.TrimSpace(cell)
			}
			line, _ := reader.FieldPos(0)
			r.line, r.cells = s.linesAbove+line, cells
			r.unterminated = r.end == len(s.text) && s.text[r.end-1] != '\n'
		} else if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			r.line, r.fault = s.linesAbove+fault.StartLine, errStrayQuote
			if fault.Line > fault.StartLine && restarts < mostRestarts { // the quote has swallowed the next lines
				_, rest, _ := bytes.Cut(bytes.TrimLeft(s.text[start:], "\r\n"), []byte("\n"))
				r.end = len(s.text) - len(rest)
				reader, offset, s.linesAbove = textfile.NewCSVReader(rest, s.delimiter), r.end, r.line
				restarts++
			}
		}
		if errors.Is(err, io.EOF) || !yield(r) {
			return
		}
	}
}

// splitAtHeaders gives the rows below each header. Every file that was appended to the first has its own.
func (s section) splitAtHeaders() []section {
	var parts []section
	start := 0
	for row := range s.rows {
		switch last := len(parts) - 1; {
		case last < 0 || repeatsHeader(row.cells, parts[last].header):
			below := section{header: slices.Clone(row.cells), linesAbove: row.line, delimiter: s.delimiter}
			parts, start = append(parts, below), row.end
		case !row.isRemark():
			parts[last].text = s.text[start:row.end]
		}
	}
	return parts
}

func repeatsHeader(cells, header []string) bool {
	known := 0
	for _, cell := range cells {
		isCell := func(name string) bool { return len(name) == len(cell) && strings.EqualFold(name, cell) }
		if cell != "" && slices.ContainsFunc(header, isCell) {
			known++
		}
	}
	return known >= 2 && isHeader(cells)
}

// tablesOf joins the neighbours that have the same header, so that they settle dates and decimals together.
// A file that was appended twice counts once.
func tablesOf(parts []section) []*table {
	var tables []*table
	seen := map[string]bool{}
	for _, part := range parts {
		var digest string
		if len(parts) > 1 {
			digest = part.digest()
		}
		if part.text == nil || seen[digest] {
			continue
		}
		seen[digest] = true
		if len(tables) == 0 || !slices.Equal(tables[len(tables)-1].header, part.header) {
			tables = append(tables, &table{header: part.header, delimiter: part.delimiter})
		}
		last := tables[len(tables)-1]
		last.parts = append(last.parts, part.rows)
	}
	return tables
}

// digest is the same for sections that differ only in line ends, quotes, spaces or remarks.
func (s section) digest() string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q", s.header)
	for row := range s.rows {
		if !row.isRemark() {
			_, _ = fmt.Fprintf(hash, "%q", row.cells)
		}
	}
	return string(hash.Sum(nil))
}
