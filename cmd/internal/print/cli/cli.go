// Package cli lays results out for the command line: as a table, JSON, CSV or markdown.
package cli

import (
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model/words"
)

// Format is a value of --format.
type Format string

// The formats.
const (
	Table    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
)

// Formats lists the formats.
var Formats = []Format{Table, JSON, CSV, Markdown}

// Printer has a method for each command's result.
type Printer struct {
	Format Format
	Width  int // of a table
}

// tables is for the two formats that people read.
func (p Printer) tables(tables ...table.Table) string {
	if p.Format == Markdown {
		return table.Markdown(tables...)
	}
	return table.Terminal(p.Width, tables...)
}

// Said prints what a command did, and then the texts that a dry run would have sent.
func (p Printer) Said(lines []string, texts ...string) string {
	if p.Format == JSON {
		return object{{"messages", append(lines, words.Distinct(texts)...)}}.json()
	}
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(words.Clean(line) + "\n")
	}
	for _, text := range words.Distinct(texts) {
		out.WriteString("\n" + text + "\n")
	}
	return out.String()
}

// Safe replaces whatever could steer a terminal, and keeps tabs and line ends.
func Safe(text string) string {
	replace := func(r rune) rune {
		if r != '\n' && r != '\t' && words.Unsafe(r) {
			return '\ufffd'
		}
		return r
	}
	safe := func(part string) string { return strings.Map(replace, part) }
	return strings.Join(words.Each(strings.Split(text, "\r\n"), safe), "\r\n")
}
