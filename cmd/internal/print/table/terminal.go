package table

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model"
	"plumbline/model/words"
)

// Terminal writes the tables that are not empty. No line is wider than width, unless one name or link is.
func Terminal(width int, tables ...Table) string {
	p := &page{width: width}
	for n, t := range slices.DeleteFunc(tables, Table.isEmpty) {
		p.WriteString(words.If(n > 0, "\n"))
		p.wrap("", t.Title, 4)
		p.wrap("  ", t.Lead, 4)
		if len(t.Rows) > 0 {
			p.rows(t)
		}
		for _, line := range t.Notes {
			text := strings.TrimLeft(line, " ")
			indent := len(line) - len(text)
			p.wrap(spaces(indent), text, indent+2)
			p.WriteString(words.If(line == "", "\n"))
		}
	}
	return p.String()
}

type page struct {
	strings.Builder
	width int
}

func spaces(n int) string { return strings.Repeat(" ", max(0, n)) }

func (p *page) fits(line string) bool {
	return len(line) <= p.width || ansi.StringWidth(line) <= p.width
}

func (p *page) line(text string) { p.WriteString(strings.TrimRight(text, " ") + "\n") }

// wrap writes a text, if there is any, after a lead. Its later lines are indented.
func (p *page) wrap(lead, text string, indent int) {
	text = words.Clean(text)
	if text == "" {
		return
	}
	lines := []string{text}
	if !p.fits(lead + text) {
		lines = words.Wrap(text, func(line string) bool { return p.fits(spaces(indent) + line) })
	}
	for _, line := range lines {
		p.line(lead + line)
		lead = spaces(indent)
	}
}

// entry is what a row has besides the cells that stand in columns.
type entry struct {
	index int
	group string
	notes []string
}

// rows writes each group under its name, and says once what its rows share.
func (p *page) rows(t Table) {
	columns := t.columns()
	entries := make([]*entry, len(t.Rows))
	for n := range entries {
		e := &entry{index: n}
		for _, c := range columns {
			if c.kind == group {
				e.group = words.Join(" · ", e.group, c.cells[n])
			} else if c.kind == note && c.cells[n] != "" {
				e.notes = append(e.notes, c.cells[n])
			}
		}
		entries[n] = e
	}
	groups := model.GroupBy(entries, func(e *entry) string { return e.group })
	if len(groups) > 1 {
		p.wrap("  ", words.After("Every row: ", takeSharedNotes(entries)), 4)
	}
	g := newGrid(columns, p.width)
	p.line(g.headings())
	for _, rows := range groups {
		if name := rows[0].group; name != "" {
			p.groupHeading(name, takeSharedNotes(rows))
		}
		for _, row := range rows {
			line, notes := g.line(row.index), words.Join("; ", g.spilled(row.index), strings.Join(row.notes, "; "))
			if p.fits(spaces(g.width()+2) + notes) {
				p.line(line + "  " + notes)
			} else {
				p.line(line)
				p.wrap(spaces(g.indent+2)+"↳ ", notes, g.indent+4)
			}
		}
	}
}

func (p *page) groupHeading(name, notes string) {
	if line := "  " + name + "  (" + notes + ")"; notes != "" && p.fits(line) {
		p.line(line)
		return
	}
	p.wrap("  ", name, 6)
	p.wrap("  ↳ ", notes, 4)
}

// takeSharedNotes returns the notes that all the rows have, and takes them from each.
func takeSharedNotes(rows []*entry) string {
	shared := slices.Clone(rows[0].notes)
	for _, row := range rows {
		shared = slices.DeleteFunc(shared, func(note string) bool { return !slices.Contains(row.notes, note) })
	}
	for _, row := range rows {
		row.notes = slices.DeleteFunc(row.notes, func(note string) bool { return slices.Contains(shared, note) })
	}
	return strings.Join(shared, "; ")
}
