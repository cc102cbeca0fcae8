package digest

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/words"
)

func credit(owners []string) string { return words.After("· owner ", strings.Join(owners, " ")) }

// Cut sets a line about an incident or a case on one line of a terminal, with its owners and link under it if there is
// no room for them. Any other line is wrapped.
func (d Digest) Cut(width int) string {
	const mostOwners = 2
	var out strings.Builder
	wrap := func(text string) { out.WriteString(table.Terminal(width, table.Notes(text))) }
	for _, l := range d {
		if !l.nested && l.label == "" {
			wrap(l.text)
			continue
		}
		line := words.Clean(fmt.Sprintf("%-*s%s", len(indent), l.label, l.text))
		tail := words.Clean(words.Join(" ", credit(l.owners[:min(mostOwners, len(l.owners))]), l.link))
		if whole := words.Join(" ", line, tail); ansi.StringWidth(whole) <= width {
			line, tail = whole, ""
		}
		out.WriteString(ansi.Truncate(line, width, "…") + "\n")
		if tail != "" {
			wrap(indent + tail)
		}
	}
	return out.String()
}

// Whole is the lines uncut, with a blank one before each incident that follows some detail.
func (d Digest) Whole() (t table.Table) {
	for n, l := range d {
		if !l.nested && n > 0 && d[n-1].label == "" {
			t.Notes = append(t.Notes, "")
		}
		t.Notes = append(t.Notes, words.If(l.nested, "  ")+words.Join(" ", l.label, l.text, credit(l.owners), l.link))
	}
	return t
}

// Markdown is a list under its first line. It notifies nobody.
func (d Digest) Markdown(links model.Links) string {
	if len(d) == 0 {
		return ""
	}
	var out strings.Builder
	out.WriteString("**" + md.Text(d[0].text) + "**\n")
	for _, l := range d[1:] {
		label, text := l.label, l.text
		if l.build != nil {
			label = md.Link(label, links.BuildURL(l.build))
		}
		if !l.advice {
			text = md.Text(text)
		}
		parts := []string{
			words.If(l.nested, "  ") + "-",
			words.If(label != "", "**"+label+"**"),
			text,
			credit(words.Each(l.owners, md.Name)),
			words.If(l.link != "", md.Link("tracking", l.link)),
		}
		out.WriteString(words.Join(" ", parts...) + "\n")
	}
	return out.String()
}
