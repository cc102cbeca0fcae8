// Package cli lays results out for the command line: as a table, JSON, CSV or markdown.
package cli

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	md "plumbline/data/render/markdown"
	"plumbline/model"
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

// section is a titled table, or a few lines of text, for people.
type section struct {
	title   string
	columns []string // a name that ends in ">" is of a column of numbers
	rows    [][]string
	notes   []string
}

func (s *section) add(cells ...string) { s.rows = append(s.rows, cells) }

func note(lines ...string) section { return section{notes: lines} }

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

func (s section) writeText(out *bytes.Buffer) {
	if s.title != "" {
		out.WriteString(words.Clean(s.title) + "\n")
	}
	if len(s.rows) > 0 {
		lines := [][]string{make([]string, len(s.columns))}
		for i, name := range s.columns {
			lines[0][i] = strings.TrimSuffix(name, ">")
		}
		lines = append(lines, s.rows...)
		widths, used := make([]int, len(s.columns)), make([]bool, len(s.columns))
		for n, cells := range lines {
			for i := range cells {
				cells[i] = words.Clean(cells[i])
				widths[i], used[i] = max(widths[i], width(cells[i])), used[i] || n > 0 && cells[i] != ""
			}
		}
		for _, cells := range lines {
			var line strings.Builder
			for i, cell := range cells {
				switch padding := strings.Repeat(" ", widths[i]-width(cell)); {
				case !used[i]:
				case strings.HasSuffix(s.columns[i], ">"):
					line.WriteString("  " + padding + cell)
				default:
					line.WriteString("  " + cell + padding)
				}
			}
			out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
		}
	}
	for _, line := range s.notes {
		out.WriteString(words.Clean(line) + "\n")
	}
}

func width(cell string) int {
	if utf8.RuneCountInString(cell) == len(cell) {
		return len(cell)
	}
	return ansi.StringWidth(cell)
}

func (s section) writeMarkdown(out *bytes.Buffer) {
	if s.title != "" {
		out.WriteString("### " + md.Text(s.title) + "\n\n")
	}
	if len(s.rows) > 0 {
		names := make([]string, len(s.columns))
		for i, name := range s.columns {
			title, numeric := strings.CutSuffix(name, ">")
			names[i] = md.Cell(title) + words.If(numeric, ">")
		}
		out.WriteString(md.Header(names...) + "\n")
		for _, cells := range s.rows {
			for i := range cells {
				cells[i] = md.Cell(cells[i])
			}
			out.WriteString(md.Row(cells...) + "\n")
		}
	}
	for i, line := range s.notes {
		out.WriteString(words.If(i > 0 || len(s.rows) > 0, "\n") + md.Text(line) + "\n")
	}
}

// csv writes the section for a spreadsheet. Text that one would run as a formula gets a leading apostrophe.
func (s section) csv() []byte {
	var out bytes.Buffer
	writer := csv.NewWriter(&out)
	names := make([]string, len(s.columns))
	for i, name := range s.columns {
		names[i] = strings.TrimSuffix(name, ">")
	}
	for _, cells := range s.rows {
		for i := range cells {
			cells[i] = words.Clean(cells[i])
			if start := strings.TrimSpace(cells[i]); names[i] == s.columns[i] && start != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(start)[0]) {
				cells[i] = "'" + cells[i]
			}
		}
	}
	_ = writer.WriteAll(append([][]string{names}, s.rows...)) // a bytes.Buffer cannot fail
	return out.Bytes()
}

// AsJSON writes a value indented, escaping the characters that JSON allows but a terminal would obey.
func AsJSON[T any](value T) []byte {
	encoded, err := json.Marshal(value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err) // every output type encodes, and model.Number keeps NaN out
	}
	return append(replaceUnsafe(encoded, func(r rune) string { return fmt.Sprintf(`\u%04x`, r) }), '\n')
}

// Safe replaces whatever could steer a terminal, and keeps tabs and line ends.
func Safe(text []byte) []byte { return replaceUnsafe(text, func(rune) string { return "\ufffd" }) }

func replaceUnsafe(text []byte, replacement func(rune) string) []byte {
	var out []byte
	done := 0
	for i := 0; i < len(text); {
		if b := text[i]; b >= ' ' && b < 0x7f || b == '\n' || b == '\t' || b == '\r' && i+1 < len(text) && text[i+1] == '\n' {
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if words.Unsafe(r) || r == utf8.RuneError && size == 1 {
			out, done = append(append(out, text[done:i]...), replacement(r)...), i+size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return append(out, text[done:]...)
}

// optional is text that is null in JSON when empty.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// cv spells a coefficient of variation, marked if it is high.
func cv(pct model.Number, noisy bool) string { return words.If(noisy, "⚠ ") + pct.Fixed(1) }

type warningJSON struct {
	File    string `json:"file"`
	Message string `json:"message"`
	Skipped bool   `json:"skipped"`
}

// headerJSON is what every command that reads results says about them.
type headerJSON struct {
	Window struct {
		From       *string `json:"from"`
		To         *string `json:"to"`
		FirstBuild *string `json:"first_build"`
		LastBuild  *string `json:"last_build"`
	} `json:"window"`
	Warnings []warningJSON `json:"warnings"`
}

func newHeaderJSON(header model.Header) (out headerJSON) {
	window := header.Window
	out.Window.From, out.Window.To = optional(window.From.String()), optional(window.To.String())
	out.Window.FirstBuild, out.Window.LastBuild = optional(window.FirstBuild), optional(window.LastBuild)
	for _, warning := range header.Warnings {
		out.Warnings = append(out.Warnings, warningJSON(warning))
	}
	return out
}
