package markdown

import (
	"regexp"
	"strings"
)

// zeroWidth is a space that nobody sees, and that GitHub does not take for one.
const zeroWidth = "&#8203;"

var (
	// closingKeyword matches the words by which GitHub closes an issue when a PR merges.
	closingKeyword = regexp.MustCompile(`(?i)(?:^|[^a-z0-9])(close[sd]?|fix(?:e[sd])?|resolve[sd]?)`)
	// issueAfter matches a gap, and then #12, owner/repo#12, GH-12 or an issue's address, bare or as a link.
	issueAfter = regexp.MustCompile(`(?i)^([\s\p{Z}:|*_~\\]*)(?:\[[^\]]*\]\(|\[|&lt;)?` +
		`(?:(?:[\w.\\/-]*#|gh-)\d|\S*/(?:issues|pull|discussions)/\d)`)
)

// closingNothing breaks each closing keyword that an issue follows.
// The markdown reads the same, and the issue still links.
func closingNothing(markdown string) string {
	// Most text names no issue, and this is far quicker than the search for keywords.
	if !strings.ContainsAny(markdown, "#/") && !strings.Contains(markdown, "h-") && !strings.Contains(markdown, "H-") {
		return markdown
	}
	var out strings.Builder
	done := 0
	for _, match := range closingKeyword.FindAllStringSubmatchIndex(markdown, -1) {
		start, end := match[2], match[3]
		issue := issueAfter.FindStringSubmatch(markdown[end:])
		if issue == nil {
			continue
		}
		gap := issue[1]
		if gap == "" && !strings.HasPrefix(markdown[end:], "#") {
			continue // a longer word, such as fixtures#12
		}
		at := start + 1
		if word := markdown[strings.LastIndexByte(markdown[:start], ' ')+1 : start]; strings.Contains(word, "://") {
			// An address must stay whole, so the break goes after it.
			space := strings.IndexByte(gap, ' ')
			if space < 0 {
				continue
			}
			at = end + space + 1
		}
		out.WriteString(markdown[done:at] + zeroWidth)
		done = at
	}
	return out.String() + markdown[done:]
}

// closingNothing looks at whole lines, where one piece of text may end in a keyword and the next name an issue.
func (b Block) closingNothing() Block {
	lines := make([]string, len(b.Lines))
	for i, line := range b.Lines {
		lines[i] = line
		if !strings.HasPrefix(line, "```") {
			lines[i] = closingNothing(line)
		}
	}
	return Block{Open: closingNothing(b.Open), Lines: lines, Close: b.Close}
}
