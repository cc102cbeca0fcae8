package textfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
)

// NewCSVReader reads lines of any width. Each call of Read reuses the list of cells.
func NewCSVReader(text []byte, delimiter rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = delimiter
	reader.FieldsPerRecord = -1
	reader.TrimLeadingSpace = delimiter != '\t'
	reader.ReuseRecord = true
	return reader
}

// Delimiter picks the tab, semicolon, bar or comma that gives most of the first lines one number of cells. In a tie
// a tab wins, and then the one that gives more cells. A comma may be a decimal mark, so it comes last.
func Delimiter(text []byte) rune {
	const sampleBytes = 1 << 20
	text = text[:min(len(text), sampleBytes)]
	best, bestLines, bestWidth := ',', 0, 0
	for _, delimiter := range "\t;|," {
		if !bytes.ContainsRune(text, delimiter) {
			continue
		}
		lines, width := usualWidth(NewCSVReader(text, delimiter))
		if lines > bestLines || lines == bestLines && width > bestWidth && best != '\t' {
			best, bestLines, bestWidth = delimiter, lines, width
		}
	}
	return best
}

// usualWidth returns the commonest number of cells above one, and how many of the first lines have it.
func usualWidth(reader *csv.Reader) (lines, width int) {
	const sampleLines = 100
	linesOf := map[int]int{}
	for range sampleLines {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil || len(cells) < 2 {
			continue
		}
		linesOf[len(cells)]++
		if linesOf[len(cells)] > lines {
			lines, width = linesOf[len(cells)], len(cells)
		}
	}
	return lines, width
}
