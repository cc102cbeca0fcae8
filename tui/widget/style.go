package widget

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// Style is a set of attributes, with at most one colour. No meaning rests on colour alone.
type Style uint8

// Plain is the terminal's own style.
const Plain Style = 0

// The attributes, and then the colours.
const (
	Bold Style = 1 << iota
	Faint
	Inverse
	Good
	Bad
	Caution
	Accent
)

// Lead is the style of keys and titles.
const Lead = Bold | Accent

// colours are mid-tones that read on light and dark terminals, so the terminal is never asked which it is.
var colours = map[Style]lipgloss.CompleteColor{
	Good:    {TrueColor: "#1f9454", ANSI256: "29", ANSI: "2"},
	Bad:     {TrueColor: "#dd4b4b", ANSI256: "167", ANSI: "1"},
	Caution: {TrueColor: "#c4700e", ANSI256: "166", ANSI: "5"},
	Accent:  {TrueColor: "#2b87d3", ANSI256: "32", ANSI: "6"},
}

// Theme turns styles into escape sequences. It asks lipgloss once for each, not once for each cell.
type Theme struct {
	renderer *lipgloss.Renderer
	wrappers map[Style][2]string
}

// NewTheme returns the theme for what a terminal can show.
func NewTheme(renderer *lipgloss.Renderer) *Theme {
	return &Theme{renderer: renderer, wrappers: map[Style][2]string{}}
}

func (t *Theme) wrapper(s Style) [2]string {
	wrapper, known := t.wrappers[s]
	if !known {
		look := t.renderer.NewStyle().Bold(s&Bold != 0).Faint(s&Faint != 0).Reverse(s&Inverse != 0)
		if colour, coloured := colours[s&^(Bold|Faint|Inverse)]; coloured {
			look = look.Foreground(colour)
		}
		wrapper[0], wrapper[1], _ = strings.Cut(look.Render("\u2588"), "\u2588")
		t.wrappers[s] = wrapper
	}
	return wrapper
}

// Render turns lines into a frame.
func (t *Theme) Render(lines []Line) string {
	var out strings.Builder
	for n, l := range lines {
		if n > 0 {
			out.WriteByte('\n')
		}
		for i := 0; i < len(l); {
			current := l[i].style
			wrapper := t.wrapper(current)
			out.WriteString(wrapper[0])
			for ; i < len(l) && l[i].style == current; i++ {
				out.WriteString(l[i].text)
			}
			out.WriteString(wrapper[1])
		}
	}
	return out.String()
}
