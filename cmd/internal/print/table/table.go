// Package table lays out tables and notes, for a terminal and in markdown. A cell carries its column's heading, so the
// two cannot fall out of step. A column with nothing in it is left out.
package table

import (
	"slices"
	"strconv"
	"strings"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model/words"
)

// Table is a titled table, or only a few lines of text.
type Table struct {
	Title string
	Lead  string // a sentence between the title and the rows
	Rows  []Row
	Notes []string // after the rows; a terminal keeps their indents
}

// Row has the same columns as every other in its table.
type Row []Cell

// Cell is one column's text in one row.
type Cell struct {
	heading, text string
	kind          kind
}

type kind int

const (
	plain kind = iota
	number
	decimal
	group
	note
	optional
	markup
)

// Text is a cell of text.
func Text(heading, text string) Cell { return Cell{heading, text, plain} }

// Number is a cell that is aligned to the right.
func Number(heading, text string) Cell { return Cell{heading, text, number} }

// Count is a Number of things.
func Count(heading string, n int) Cell { return Number(heading, strconv.Itoa(n)) }

// Decimal is a Number that a terminal aligns on its point.
func Decimal(heading, text string) Cell { return Cell{heading, text, decimal} }

// Group is text that a terminal sets once, above the rows that share it.
func Group(heading, text string) Cell { return Cell{heading, text, group} }

// Note is text that may be long, and is understood without its heading. A terminal sets it after or under its row.
func Note(heading, text string) Cell { return Cell{heading, text, note} }

// Optional is text that a terminal leaves out if there is no room.
func Optional(heading, text string) Cell { return Cell{heading, text, optional} }

// Markup is markdown already. Every other cell is escaped.
func Markup(heading, markdown string) Cell { return Cell{heading, markdown, markup} }

// Of has a row for each item.
func Of[T any](title string, items []T, rowOf func(T) Row) Table {
	t := Table{Title: title}
	for _, item := range items {
		t.Rows = append(t.Rows, rowOf(item))
	}
	return t
}

// Notes has only some lines of text.
func Notes(lines ...string) Table { return Table{Notes: lines} }

func (t Table) isEmpty() bool { return len(t.Rows)+len(t.Notes) == 0 }

type column struct {
	heading string
	kind    kind
	cells   []string
	width   int // in a terminal
}

func (c column) isNumeric() bool { return c.kind == number || c.kind == decimal }

func (t Table) columns() (columns []column) {
	if len(t.Rows) == 0 {
		return nil
	}
	for i, first := range t.Rows[0] {
		cells := words.Each(t.Rows, func(row Row) string { return words.Clean(row[i].text) })
		if slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
			columns = append(columns, column{heading: words.Clean(first.heading), kind: first.kind, cells: cells})
		}
	}
	return columns
}

// Block is the rows alone, in markdown.
func (t Table) Block() md.Block {
	columns := t.columns()
	headings := words.Each(columns, func(c column) string { return md.Cell(c.heading) })
	rules := words.Each(columns, func(c column) string { return "---" + words.If(c.isNumeric(), ":") })
	block := md.Block{Open: md.Row(headings...) + "\n" + md.Row(rules...)}
	for n := range t.Rows {
		block.Lines = append(block.Lines, md.Row(words.Each(columns, func(c column) string {
			if c.kind == markup {
				return c.cells[n]
			}
			return md.Cell(c.cells[n])
		})...))
	}
	return block
}

// Markdown writes the tables that are not empty.
func Markdown(tables ...Table) string {
	var paragraphs []string
	for _, t := range slices.DeleteFunc(tables, Table.isEmpty) {
		paragraphs = append(paragraphs, words.After("### ", md.Text(t.Title)), md.Text(t.Lead))
		if block := t.Block(); len(block.Lines) > 0 {
			paragraphs = append(paragraphs, block.Open+"\n"+strings.Join(block.Lines, "\n"))
		}
		paragraphs = append(paragraphs, words.Each(t.Notes, md.Text)...)
	}
	return words.Join("\n\n", paragraphs...) + "\n"
}
