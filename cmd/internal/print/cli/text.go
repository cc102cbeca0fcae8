package cli

import (
	"bytes"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/words"
)

// lineWidth is the most columns that a line takes, unless one word, such as a link, is longer.
const lineWidth = 100

func width(cell string) int { return ansi.StringWidth(cell) }

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

// writeWrapped writes text after a lead, and indents its later lines. It breaks only at spaces,
// so that a name or a link can still be copied.
func writeWrapped(out *bytes.Buffer, lead, text string, indent int) {
	line := lead
	for i, word := range unbroken(words.Clean(text)) {
		switch {
		case i == 0:
			line += word
		case word != "" && width(line)+1+width(word) > lineWidth:
			out.WriteString(strings.TrimRight(line, " ") + "\n")
			line = spaces(indent) + word
		default:
			line += " " + word
		}
	}
	out.WriteString(strings.TrimRight(line, " ") + "\n")
}

// unbroken splits text at its spaces, but keeps a command whole, and a count with what it counts.
func unbroken(text string) []string {
	var pieces []string
	const longestCommand = lineWidth * 3 / 4 // which leaves room for any indent
	for _, word := range words.Pieces(text, func(command string) bool { return width(command) <= longestCommand }) {
		last := len(pieces) - 1
		if last >= 0 && pieces[last] != "" && strings.Trim(pieces[last], "0123456789") == "" {
			pieces[last] += " " + word
		} else {
			pieces = append(pieces, word)
		}
	}
	return pieces
}

func (s section) writeText(out *bytes.Buffer) {
	if s.title != "" {
		writeWrapped(out, "", s.title, 4)
	}
	if s.lead != "" {
		writeWrapped(out, "  ", s.lead, 4)
	}
	if len(s.rows) > 0 {
		s.writeTable(out)
	}
	for _, line := range s.notes {
		text := strings.TrimLeft(line, " ")
		indent := len(line) - len(text)
		writeWrapped(out, spaces(indent), text, indent+2)
	}
}

// textRow is a row without the cells that a grid aligns.
type textRow struct {
	index   int
	heading string // of its group
	notes   []string
}

func (s section) textRows() (all []*textRow) {
	for n, cells := range s.rows {
		row := &textRow{index: n}
		for i, cell := range cells {
			switch {
			case s.layouts[i] == table.Above:
				row.heading = words.Join(" · ", row.heading, cell)
			case s.layouts[i] == table.Trailing && cell != "":
				row.notes = append(row.notes, words.Clean(cell))
			}
		}
		all = append(all, row)
	}
	return all
}

// takeSharedNotes returns the notes that all the rows have, and takes them from each.
func takeSharedNotes(rows []*textRow) string {
	var shared []string
	for _, note := range slices.Clone(rows[0].notes) {
		if slices.ContainsFunc(rows, func(row *textRow) bool { return !slices.Contains(row.notes, note) }) {
			continue
		}
		shared = append(shared, note)
		for _, row := range rows {
			row.notes = slices.DeleteFunc(row.notes, func(own string) bool { return own == note })
		}
	}
	return strings.Join(shared, "; ")
}

// writeTable says once what a group's rows share, and what all the groups do.
func (s section) writeTable(out *bytes.Buffer) {
	all := s.textRows()
	groups := model.GroupBy(all, func(row *textRow) string { return row.heading })
	grouped := len(groups) > 1 || all[0].heading != ""
	indent := 2
	if grouped {
		indent = 4
	}
	if len(groups) > 1 {
		if shared := takeSharedNotes(all); shared != "" {
			writeWrapped(out, "  ", "Every row: "+shared, 4)
		}
	}
	g := newGrid(s, indent)
	writeHeadings(out, g.line(0), s.noteHeading(grouped, all), g.width())
	for _, group := range groups {
		if group[0].heading != "" {
			writeGroupHeading(out, group[0].heading, takeSharedNotes(group))
		}
		for _, row := range group {
			writeRow(out, g.line(row.index+1), strings.Join(row.notes, "; "), g)
		}
	}
}

// noteHeading is that of the first note, in a table whose notes all stand with their own rows.
func (s section) noteHeading(grouped bool, rows []*textRow) string {
	if grouped || !slices.ContainsFunc(rows, func(row *textRow) bool { return len(row.notes) > 0 }) {
		return ""
	}
	return s.columns[slices.Index(s.layouts, table.Trailing)]
}

func writeHeadings(out *bytes.Buffer, line, noteHeading string, gridWidth int) {
	if gridWidth+2+width(noteHeading) <= lineWidth {
		line += "  " + noteHeading
	}
	out.WriteString(strings.TrimRight(line, " ") + "\n")
}

func writeGroupHeading(out *bytes.Buffer, heading, note string) {
	if withNote := heading + "  (" + note + ")"; note != "" && 2+width(withNote) <= lineWidth {
		writeWrapped(out, "  ", withNote, 4)
		return
	}
	writeWrapped(out, "  ", heading, 6)
	if note != "" {
		writeWrapped(out, "  ↳ ", note, 4)
	}
}

func writeRow(out *bytes.Buffer, line, note string, g *grid) {
	if note == "" || g.width()+2+width(note) <= lineWidth {
		out.WriteString(strings.TrimRight(line+"  "+note, " ") + "\n")
		return
	}
	out.WriteString(strings.TrimRight(line, " ") + "\n")
	writeWrapped(out, spaces(g.indent+2)+"↳ ", note, g.indent+4)
}
