package cli

import (
	"bytes"
	"encoding/csv"
	"strings"
	"unicode/utf8"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model/words"
)

// section is a titled table, or a few lines of text.
type section struct {
	title   string
	lead    string   // a sentence between the title and the table
	columns []string // a name that ends in ">" is of a column of numbers
	layouts []table.Layout
	rows    [][]string
	notes   []string
}

// tabulate returns a section with a line for each item.
func tabulate[T any](title string, columns table.Columns[T], items []T) section {
	s := section{title: title, columns: columns.Headings(), rows: columns.Lines(items)}
	for _, column := range columns {
		s.layouts = append(s.layouts, column.Layout)
	}
	return s
}

func note(lines ...string) section { return section{notes: lines} }

func (s section) isNumeric(column int) bool { return strings.HasSuffix(s.columns[column], ">") }

func (s section) headings() []string {
	headings := make([]string, len(s.columns))
	for i, name := range s.columns {
		headings[i] = strings.TrimSuffix(name, ">")
	}
	return headings
}

// render writes sections as aligned text or as markdown, leaving out those that are empty.
func render(format Format, sections ...section) []byte {
	var out bytes.Buffer
	for _, s := range sections {
		if len(s.rows)+len(s.notes) == 0 {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if format == Markdown {
			s.writeMarkdown(&out)
		} else {
			s.writeText(&out)
		}
	}
	return out.Bytes()
}

func (s section) writeMarkdown(out *bytes.Buffer) {
	if s.title != "" {
		out.WriteString("### " + md.Text(s.title) + "\n\n")
	}
	if s.lead != "" {
		out.WriteString(md.Text(s.lead) + "\n\n")
	}
	if len(s.rows) > 0 {
		block := s.markdownTable()
		out.WriteString(block.Open + "\n")
		for _, line := range block.Lines {
			out.WriteString(line + "\n")
		}
	}
	for i, line := range s.notes {
		if i > 0 || len(s.rows) > 0 {
			out.WriteByte('\n')
		}
		out.WriteString(md.Text(line) + "\n")
	}
}

// markdownTable escapes the headings and the cells.
func (s section) markdownTable() md.Block {
	headings := s.headings()
	for i := range headings {
		headings[i] = md.Cell(headings[i])
		if s.isNumeric(i) {
			headings[i] += ">"
		}
	}
	block := md.Block{Open: md.Header(headings...)}
	for _, cells := range s.rows {
		for i := range cells {
			cells[i] = md.Cell(cells[i])
		}
		block.Lines = append(block.Lines, md.Row(cells...))
	}
	return block
}

// csv writes the section for a spreadsheet. Text that one would run as a formula gets a leading apostrophe.
func (s section) csv() []byte {
	for _, cells := range s.rows {
		for i := range cells {
			cells[i] = words.Clean(cells[i])
			if !s.isNumeric(i) && startsFormula(cells[i]) {
				cells[i] = "'" + cells[i]
			}
		}
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(append([][]string{s.headings()}, s.rows...)) // a bytes.Buffer cannot fail
	return out.Bytes()
}

func startsFormula(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(cell))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}
