// Package csvsyntax reads and edits baseline files that are tables: a list of lines, each with its cells by number.
package csvsyntax

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/results"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Syntax is a table whose cells have commas, semicolons, tabs or bars between them.
type Syntax struct{}

// Extensions implements baseline.Syntax.
func (Syntax) Extensions() []string { return []string{".csv", ".tsv"} }

const maxColumns = 1000

// Parse implements baseline.Syntax. A line's key is its number in the file.
func (Syntax) Parse(text []byte) (baseline.Node, error) {
	if line := textfile.ConflictLine(text); line > 0 && bytes.Contains(text, []byte("<<<<<<<")) {
		return baseline.Node{}, &textfile.Fault{Line: line, Column: 1, Cause: "git conflict markers"}
	}
	lines := text
	if !bytes.Contains(text, []byte("\n")) {
		lines = bytes.ReplaceAll(text, []byte("\r"), []byte("\n")) // as old Mac programs save; no offset moves
	}
	if bytes.Count(lines, []byte("\n")) > results.MaxRows {
		return baseline.Node{}, fmt.Errorf("it is past the limit of %d lines; split it", results.MaxRows)
	}
	delimiter := textfile.Delimiter(lines)
	table, err := readLines(lines, delimiter)
	if err != nil {
		return table, err
	}
	readNumbers(table.Children, delimiter)
	return table, refuseGroupingPoints(table.Children, text)
}

func readLines(text []byte, delimiter rune) (baseline.Node, error) {
	starts := []int{0}
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
		if bytes.Count(line, []byte{byte(delimiter)}) > baseline.MaxValues {
			return baseline.Node{}, &textfile.Fault{Line: len(starts) - 1, Column: 1, Cause: baseline.TooMany}
		}
	}
	table := baseline.Node{Kind: baseline.List, Tabular: true}
	reader := textfile.NewCSVReader(text, delimiter)
	for values := 0; ; {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return table, nil
		}
		if fault, ok := errors.AsType[*csv.ParseError](err); ok {
			return table, &textfile.Fault{Line: fault.Line, Column: fault.Column, Cause: fault.Err.Error()}
		}
		number, _ := reader.FieldPos(0)
		values += len(cells)
		if len(cells) > maxColumns || values > baseline.MaxValues {
			cause := fmt.Sprintf("it has more than %d columns or %d cells", maxColumns, baseline.MaxValues)
			return table, &textfile.Fault{Line: number, Column: 1, Cause: cause}
		}
		line := baseline.Node{Kind: baseline.Object, Key: strconv.Itoa(number), Start: starts[number-1], Tabular: true}
		for i, content := range cells {
			row, column := reader.FieldPos(i)
			cell := cellAt(text, starts[row-1]+column-1, content)
			cell.Key = strconv.Itoa(i + 1)
			line.Children = append(line.Children, cell)
		}
		if slices.ContainsFunc(line.Children, func(cell baseline.Node) bool { return cell.Text != "" }) {
			table.Children = append(table.Children, line)
		}
	}
}

// cellAt gives a cell the bytes of its content alone, so that an edit keeps its quotes and spaces.
func cellAt(text []byte, start int, content string) baseline.Node {
	start = min(start, len(text))
	if content == "" && start > 0 && text[start-1] == '\n' {
		// The reader takes the line's end for the leading space of an empty last cell.
		start = len(bytes.TrimRight(text[:start], "\r\n"))
	}
	if bytes.HasPrefix(text[start:], []byte(`"`)) {
		start++
	}
	cell := baseline.Node{Kind: baseline.String, Text: strings.TrimSpace(content), Start: start, Float: math.NaN()}
	if bytes.HasPrefix(text[start:], []byte(content)) {
		cell.Start += strings.Index(content, cell.Text)
		cell.Raw = text[cell.Start : cell.Start+len(cell.Text)]
	}
	return cell
}

// Spell implements baseline.Syntax.
func (Syntax) Spell(value model.Number, old baseline.Node, hint string) string {
	if !value.Known {
		return ""
	}
	if readNumber(hint, old.DecimalComma) == value.Value {
		return hint
	}
	text := baseline.SpellLike(value.Value, old)
	if old.MarkMayGroup && pointedThousands.MatchString(text) {
		text += "0"
	}
	if old.DecimalComma {
		return strings.Replace(text, ".", ",", 1)
	}
	return text
}

// Style implements baseline.Syntax.
func (Syntax) Style() baseline.Style {
	return baseline.Style{Text: func(text string) string { return text }, Lines: addLines}
}

// addLines puts new lines at a table's end, as wide as its last. Their members' keys are the numbers of columns.
func addLines(text []byte, _ []string, table baseline.Node, lines []*baseline.Member) []baseline.Edit {
	last := table.Children[len(table.Children)-1].Children
	var spelled strings.Builder
	writer := csv.NewWriter(&spelled)
	writer.Comma = textfile.Delimiter(bytes.ReplaceAll(text, []byte("\r"), []byte("\n")))
	for _, line := range lines {
		cells, width := make([]string, maxColumns), len(last)
		for _, cell := range line.Members {
			column, _ := strconv.Atoi(cell.Key)
			cells[column-1], width = cell.Value, max(width, column)
		}
		_ = writer.Write(cells[:width]) // a strings.Builder cannot fail
	}
	writer.Flush()
	end := baseline.EndOfLineBefore(text, len(text))
	return []baseline.Edit{baseline.LinesAt(end, strings.TrimSuffix(spelled.String(), "\n"))}
}
