package digest

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
)

const labelWidth = len("RECOVERED ")

// ownerLead sets owners apart from the text before them.
const ownerLead = "· owner "

func credit(owners []string) string {
	if len(owners) == 0 {
		return ""
	}
	return ownerLead + strings.Join(owners, " ")
}

// fitted returns the line's text and owners, cut so that they fit beside the label and the link.
func (l line) fitted() (text string, owners []string) {
	const leastText, mostOwners = 30, 2
	room := width
	if l.nested || l.label != "" {
		room -= labelWidth
	}
	if l.link != "" {
		room -= len(l.link) + 1
	}
	if len(l.owners) > 0 {
		room -= ansi.StringWidth(ownerLead)
	}
	for _, owner := range l.owners[:min(mostOwners, len(l.owners))] {
		if needed := ansi.StringWidth(owner) + 1; room-needed >= leastText {
			owners = append(owners, words.Clean(owner))
			room -= needed
		}
	}
	return ansi.Truncate(words.Clean(l.text), max(room, leastText), "…"), owners
}

// Text is the digest for a terminal.
func Text(today incident.Judgement) string { return plainText(lines(today)) }

// Whole tells an incident with all its series and commits, for a terminal.
func Whole(i *incident.Incident) string {
	all := inFull(i, detail{series: math.MaxInt, commits: math.MaxInt})
	return plainText(slices.Concat(all, tracking(i), commitNotes([]*incident.Incident{i})))
}

func plainText(all []line) string {
	var out strings.Builder
	for _, l := range all {
		if l.nested || l.label != "" {
			fmt.Fprintf(&out, "%-*s", labelWidth, l.label)
		}
		text, owners := l.fitted()
		out.WriteString(words.Clean(words.Join(" ", l.advice, text, credit(owners), l.link)) + "\n")
	}
	return out.String()
}

// Markdown is the digest as a list under its verdict. It notifies nobody.
func Markdown(today incident.Judgement, links model.Links) string {
	var out strings.Builder
	for i, l := range lines(today) {
		l.text, l.owners = l.fitted()
		if i == 0 {
			out.WriteString("**" + md.Text(l.text) + "**\n")
		} else {
			out.WriteString(l.bullet(links))
		}
	}
	return out.String()
}

func (l line) bullet(links model.Links) string {
	parts := []string{"-"}
	switch {
	case l.nested:
		parts[0] = "  -"
	case l.build != nil:
		parts = append(parts, "**"+md.Link(l.label, links.BuildURL(l.build))+"**")
	case l.label != "":
		parts = append(parts, "**"+l.label+"**")
	}
	parts = append(parts, words.Clean(l.advice), md.Text(l.text))
	var owners []string
	for _, owner := range l.owners {
		owners = append(owners, md.Name(owner))
	}
	parts = append(parts, credit(owners))
	if l.link != "" {
		parts = append(parts, md.Link("tracking", l.link))
	}
	return words.Join(" ", parts...) + "\n"
}
