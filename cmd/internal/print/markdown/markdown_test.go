package markdown

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Cell("mean_ttft_ms[2]"), "mean_ttft_ms[2]"},
		{Cell("a|b _c_ *d*"), `a\|b \_c\_ \*d\*`},
		{Cell("[a](b)"), `\[a\](b)`},
		{Cell("<b>\n@all"), "&lt;b&gt; @&#8203;all"},
		{Text("# a"), `\# a`},
		{Text("1. a"), `1\. a`},
		{Text("1.5"), "1.5"},
		{HTML("</summary>`"), "&lt;/summary&gt;&#96;"},
		{Mention("@org/team"), "@org/team"},
		{Mention("@a @b"), "@&#8203;a @&#8203;b"},
		{Name("@ana"), "`@ana`"},
		{Link("a", "https://example.com/(b) c"), "[a](https://example.com/%28b%29%20c)"},
		{Link("a", "file:///b"), "a"},
		{Code("a ``` b"), "````sh\na ``` b\n````"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestALongTableGoesOnWithItsHeaderAndLosesNoLine(t *testing.T) {
	var names []string
	for i := range 1500 {
		names = append(names, fmt.Sprintf("%0100d", i))
	}
	table := Block{Open: Row("Name") + "\n" + Row("---:")}
	for _, name := range names {
		table.Lines = append(table.Lines, Row(name))
	}
	blocks := []Block{Under("## Empty", Block{}), Folded("All", table)}
	const reserved = 10000
	pages := Pages(blocks, reserved)
	if len(pages) != 3 || len(pages[0]) > Limit-reserved {
		t.Fatalf("%d pages, the first of %d bytes", len(pages), len(pages[0]))
	}
	var printed []string
	for i, page := range pages {
		whole := strings.Contains(page, "| Name |\n| ---: |\n") && strings.Contains(page, "</details>")
		if !whole || len(page) > Limit || strings.HasPrefix(page, Continued) != (i > 0) {
			t.Errorf("page %d, of %d bytes, starts %.200q", i, len(page), page)
		}
		for line := range strings.Lines(page) {
			if strings.HasPrefix(line, "| 0") {
				printed = append(printed, strings.Trim(line, "| \n"))
			}
		}
	}
	if !slices.Equal(printed, names) {
		t.Errorf("the pages hold %d lines, which are not the %d given", len(printed), len(names))
	}
	if strings.Contains(pages[0], "Empty") {
		t.Error("a block without lines has its heading")
	}
	if !strings.HasSuffix(FirstPage(blocks, "Cut."), "\nCut.\n") {
		t.Error("a comment is cut in silence")
	}
}
