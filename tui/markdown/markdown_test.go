package markdown

import (
	"strings"
	"testing"

	"plumbline/model/words"
	"plumbline/tui/widget"
)

func laidOut(markdown string, width int, foldsOpen bool) string {
	var lines []string
	for _, line := range Parse(markdown).Lines(width, foldsOpen) {
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(lines, "\n")
}

const (
	folds = "<details><summary>A &amp; b</summary>\n\ninside\n\n</details>\n\n<details>\n\nmore\n\n</details>\n\nafter"
	rows  = `| File | Metric | Old value | Reason |
| --- | --- | ---: | --- |
| first.json | ttft_ms | 1575.5 | a larger model and a slower disk |
| first.json | a\|b | -0.745 | |
| second.json | qps | 28 | **yes** |`
)

func TestLayout(t *testing.T) {
	for name, c := range map[string]struct {
		markdown  string
		width     int
		foldsOpen bool
		want      string
	}{
		"headings": {"## Purpose\n### Less\ntext", 40, false, "Purpose\n───────\n\nLess\n\ntext"},
		"escapes":  {`\_a\_ &lt;b&gt; @&#8203;all \&amp; **c**`, 40, false, `_a_ <b> @all &amp; c`},
		"code":     {"`d\\_&lt;`", 40, false, `d\_&lt;`},
		"html":     {"<!-- a\n\nb -->\n<p>c <b>d</b></p>\n\ne<br>f <sub>g</sub>", 40, false, "c d\n\ne\nf g"},
		"signs":    {"it moved by -15.1% since", 14, false, "it moved by\n-15.1% since"},
		"lists":    {"- one two six\n  3. a\n\n- [x] b", 10, false, "• one two\n  six\n  3. a\n• ☑ b"},
		"numbered": {"3. c\n3. d", 10, false, "3. c\n4. d"},
		"quotes":   {"> a\n> b\n\n```sh\nx  *y*\n```", 40, false, "▎ a\n▎ b\n\n  x  *y*"},
		"closed":   {folds, 40, false, "▸ A & b\n▸ Details\n\nafter"},
		"open":     {folds, 40, true, "▾ A & b\n  inside\n\n▾ Details\n  more\n\nafter"},
		"links": {"[a](https://example.com/1) [b](https://example.com/1)", 40, true,
			"a↗ b↗\n\n▾ Where the links lead\n  ↗ a https://example.com/1"},
		"a table": {rows, 80, false, `File         Metric   Old value  Reason
─────────────────────────────────────────────────────────────────
first.json   ttft_ms   1575.5    a larger model and a slower disk
first.json   a|b         -0.745
second.json  qps         28      yes`},
		"a narrow table": {rows, 40, false, `  Metric        Old  Reason
              value
────────────────────────────────────────
first.json
  ttft_ms  1575.5    a larger model and
                     a slower disk
  a|b        -0.745
second.json
  qps        28      yes`},
		"a narrower table": {rows, 32, false, `File         Metric   Old value
───────────────────────────────
first.json   ttft_ms   1575.5
  Reason: a larger model and a
  slower disk
first.json   a|b         -0.745
second.json  qps         28
  Reason: yes`},
	} {
		if got := laidOut(c.markdown, c.width, c.foldsOpen); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}

func TestATableLosesNothingAtAnyWidth(t *testing.T) {
	for width := 14; width < 80; width++ {
		lines := Parse(rows).Lines(width, false)
		shown := laidOut(rows, width, false)
		if widget.Widest(lines) > width {
			t.Fatalf("wider than %d:\n%s", width, shown)
		}
		for _, want := range []string{"second.json", "ttft_ms", "1575.5", "-0.745", "slower", "yes"} {
			if !strings.Contains(shown, want) {
				t.Fatalf("at %d, %s is lost:\n%s", width, want, shown)
			}
		}
	}
}

func FuzzLayout(f *testing.F) {
	const unbalanced = "</details></summary><details open>長長 &#27;[5m"
	for _, seed := range []string{folds, rows, unbalanced, "> - #\n|a|\n|-:|\n||"} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, markdown string, extra uint8) {
		width := 20 + int(extra)
		for _, line := range Parse(markdown).Lines(width, true) {
			if line.Width() > width || strings.ContainsFunc(line.String(), words.Unsafe) {
				t.Fatalf("at %d: %q", width, line)
			}
		}
	})
}
