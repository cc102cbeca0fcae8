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
	s := newProject(t).onTerminal(width, height, "demo", "--dir", "demo").sees("? help")
	s.types("B" + down + down + enter + "s" + enter + "llAl").sees("Quill Image  @demo/image").types("o" + down + down + enter + "eager mode is intended" + enter)
	s.sees("loosens by").types("ag").matches("picture")
	s.mutex.Lock()
	defer s.mutex.Unlock()

	const cellWidth, cellHeight, margin = 8, 17, 12
	const background, foreground = "#16181d", "#d7dae0"
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="13.3">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", width*cellWidth+2*margin, height*cellHeight+2*margin, background)
	for y := range height {
		for from, to := 0, 0; from < width; from = to {
			look := s.emulator.CellAt(from, y).Style
			var cells []string
			for ; to < width && s.emulator.CellAt(to, y).Style.Equal(&look); to++ {
				cells = append(cells, cmp.Or(s.emulator.CellAt(to, y).Content, " "))
			}
			fill, extra := "", ""
			if look.Fg != nil {
				r, g, b, _ := look.Fg.RGBA()
				fill = fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
			}
			if look.Attrs&uv.AttrReverse != 0 {
				fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", margin+from*cellWidth, margin+y*cellHeight, (to-from)*cellWidth, cellHeight, foreground)
				fill = background
			}
			if look.Attrs&uv.AttrBold != 0 {
				extra += ` font-weight="bold"`
			}
			if look.Attrs&uv.AttrFaint != 0 {
				extra += ` opacity=".55"`
			}
			// Each word is placed and stretched to its cells, so that columns line up in any font.
			text := strings.Join(cells, "")
			for _, word := range regexp.MustCompile(`\S+`).FindAllStringIndex(text, -1) {
				column, length := from+utf8.RuneCountInString(text[:word[0]]), utf8.RuneCountInString(text[word[0]:word[1]])
				fmt.Fprintf(&svg, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`,
					margin+column*cellWidth, margin+y*cellHeight+13, length*cellWidth, cmp.Or(fill, foreground), extra, html.EscapeString(text[word[0]:word[1]]))
			}
		}
		svg.WriteString("\n")
	}
	golden(t, docs+"screen.svg", svg.String()+"</svg>\n")
}
