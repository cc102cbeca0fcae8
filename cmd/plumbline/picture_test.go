//go:build unix

package main

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
)

// TestPicture holds the README's picture to the real screen.
func TestPicture(t *testing.T) {
	t.Parallel()
	const width, height = 144, 34
	s := newDemoProject(t).onTerminal(width, height, "demo", "--dir", "demo").sees("? help")
	s.matches("picture")
	golden(t, docs+"screen.svg", s.picture(width, height))
}

// TestTheManualsPictures holds the other pictures to the real screens.
func TestTheManualsPictures(t *testing.T) {
	t.Parallel()
	const width, height = 112, 30
	draw := func(s *terminal, name string) {
		s.matches("picture-" + name)
		golden(t, docs+name+".svg", s.picture(width, height))
	}
	p := newDemoProject(t)
	s := p.onTerminal(width, height, "demo", "--dir", "demo").sees("? help")
	draw(s.types(enter).sees("earlier build"), "details")
	draw(s.types("qt").sees("Triage"), "triage")
	s.types("q*A").sees("dropped build").types(enter + "w").sees("Diff:")
	draw(s.types(tab).sees("Purpose"), "preview")
	draw(p.in("demo").onTerminal(width, height, "watch", "--build", "11997").sees("11960 is new", "? help"), "watch")
}

const (
	cellWidth, cellHeight = 8, 17
	pictureMargin         = 12
	textBaseline          = 13

	pictureBackground = "#16181d"
	pictureForeground = "#d7dae0"
	pictureFont       = `font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="13.3"`
)

// picture draws the screen as SVG.
func (t *terminal) picture(width, height int) string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" %s>`+"\n",
		width*cellWidth+2*pictureMargin, height*cellHeight+2*pictureMargin, pictureFont)
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", pictureBackground)
	for y := range height {
		for x := 0; x < width; {
			look := t.emulator.CellAt(x, y).Style
			var cells []string
			for end := x; end < width && t.emulator.CellAt(end, y).Style.Equal(&look); end++ {
				cells = append(cells, cmp.Or(t.emulator.CellAt(end, y).Content, " "))
			}
			drawCells(&svg, cells, look, pictureMargin+x*cellWidth, pictureMargin+y*cellHeight)
			x += len(cells)
		}
		svg.WriteString("\n")
	}
	return svg.String() + "</svg>\n"
}

var wordPattern = regexp.MustCompile(`\S+`)

// drawCells draws neighbours of one style. Each word is stretched to its cells, so columns line up in any font.
func drawCells(svg *strings.Builder, cells []string, look uv.Style, left, top int) {
	if look.Attrs&uv.AttrReverse != 0 {
		fmt.Fprintf(svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
			left, top, len(cells)*cellWidth, cellHeight, pictureForeground)
	}
	text := strings.Join(cells, "")
	for _, span := range wordPattern.FindAllStringIndex(text, -1) {
		word := text[span[0]:span[1]]
		x := left + utf8.RuneCountInString(text[:span[0]])*cellWidth
		length := utf8.RuneCountInString(word) * cellWidth
		fmt.Fprintf(svg, `<text x="%d" y="%d" textLength="%d" %s>%s</text>`,
			x, top+textBaseline, length, textAttributes(look), html.EscapeString(word))
	}
}

func textAttributes(look uv.Style) string {
	fill := pictureForeground
	if look.Attrs&uv.AttrReverse != 0 {
		fill = pictureBackground
	} else if look.Fg != nil {
		r, g, b, _ := look.Fg.RGBA()
		fill = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	attributes := `fill="` + fill + `"`
	if look.Attrs&uv.AttrBold != 0 {
		attributes += ` font-weight="bold"`
	}
	if look.Attrs&uv.AttrFaint != 0 {
		attributes += ` opacity=".55"`
	}
	return attributes
}
