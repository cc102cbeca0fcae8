package markdown

import (
	"strings"
	"testing"
)

func TestNoKeywordClosesAnIssueAndItsReferenceStaysWhole(t *testing.T) {
	keywords := strings.Fields("close closes closed fix fixes fixed resolve resolves resolved Fixes CLOSES")
	issues := []string{"#12", "my-org/my.repo#12", "GH-12", "gh-12", "https://github.com/o/r/issues/12"}
	for _, keyword := range keywords {
		broken := keyword[:1] + zeroWidth + keyword[1:]
		for _, issue := range issues {
			for _, gap := range []string{" ", ": ", ":", " : "} {
				for _, escape := range []func(string) string{Cell, Text, HTML} {
					want := "until we " + broken + gap + issue
					if got := escape("until we " + keyword + gap + issue); got != want {
						t.Fatalf("got %q, want %q", got, want)
					}
				}
			}
		}
	}
}

func TestAKeywordIsBrokenOnlyBeforeAnIssue(t *testing.T) {
	link := Link("tracking", "https://github.com/o/r/issues/12")
	for line, want := range map[string]string{
		Cell("awaits a fix") + " " + link:  "awaits a f&#8203;ix " + link,
		Row(Cell("fixed"), Cell("#12")):    "| f&#8203;ixed | #12 |",
		Cell("fix\n#1, fix #2"):            "f&#8203;ix #1, f&#8203;ix #2",
		Cell("https://a.example/fix #1"):   "https://a.example/fix &#8203;#1",
		Cell("a fix is near, see #12"):     "a fix is near, see #12",
		Cell("prefix #12, fixtures#12"):    "prefix #12, fixtures#12",
		Link("a", "https://a.test/fix#12"): "[a](https://a.test/fix#12)",
		Code("plumbline --model 'fix #1'"): "```sh\nplumbline --model 'fix #1'\n```",
	} {
		if got := Pages([]Block{Paragraph(line)}, 0)[0]; got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryValidHandleIsMentioned(t *testing.T) {
	for owner, want := range map[string]string{
		"@ana_corp":        "@ana_corp",
		"ana-b_corp":       "@ana-b_corp",
		" ana ":            "@ana",
		"my_org/perf_team": "@my_org/perf_team",
		"Ana Example":      "Ana Example",
		"ana@example.com":  "ana@&#8203;example.com",
	} {
		if got := Mention(owner); got != want {
			t.Errorf("%q gives %q, want %q", owner, got, want)
		}
	}
}
