package tui

import (
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// style is a set of attributes, with at most one colour. No meaning rests on colour alone.
type style uint8

const plain style = 0

const (
	bold style = 1 << iota
	faint
	inverse
	good
	bad
	caution
	accent
)

// colours are mid-tones that read on light and dark terminals, so the terminal is never asked which it is.
var colours = map[style]lipgloss.CompleteColor{
	good:    {TrueColor: "#1f9454", ANSI256: "29", ANSI: "2"},
	bad:     {TrueColor: "#dd4b4b", ANSI256: "167", ANSI: "1"},
	caution: {TrueColor: "#c4700e", ANSI256: "166", ANSI: "5"},
	accent:  {TrueColor: "#2b87d3", ANSI256: "32", ANSI: "6"},
}

// theme turns styles into escape sequences. It asks lipgloss once for each, not once for each cell.
type theme struct {
	renderer *lipgloss.Renderer
	wrappers map[style][2]string
}

func newTheme(renderer *lipgloss.Renderer) *theme {
	return &theme{renderer: renderer, wrappers: map[style][2]string{}}
}

func (t *theme) wrapper(s style) [2]string {
	wrapper, known := t.wrappers[s]
	if !known {
		look := t.renderer.NewStyle().Bold(s&bold != 0).Faint(s&faint != 0).Reverse(s&inverse != 0)
		if colour, coloured := colours[s&^(bold|faint|inverse)]; coloured {
			look = look.Foreground(colour)
		}
		wrapper[0], wrapper[1], _ = strings.Cut(look.Render("\u2588"), "\u2588")
		t.wrappers[s] = wrapper
	}
	return wrapper
}

func (t *theme) render(lines []line) string {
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
