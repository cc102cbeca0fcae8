package markdown

import (
	"bufio"
	"bytes"
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"plumbline/tui/widget"
)

// unescape resolves backslashes and entities, by way of goldmark's HTML, since it has no other that does both.
func unescape(raw []byte) string {
	if !bytes.ContainsAny(raw, `\&`) {
		return string(raw)
	}
	var escaped strings.Builder
	writer := bufio.NewWriterSize(&escaped, len(raw))
	goldhtml.DefaultWriter.Write(writer, raw)
	_ = writer.Flush() // a strings.Builder cannot fail
	return html.UnescapeString(escaped.String())
}

// tagOrText matches a comment, a tag, or the text up to the next of them.
var tagOrText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)<!--.*?(?:-->|$)|</?[A-Za-z][^>]*>|.[^<]*`)
})

// tagName is such as "br" or "/details"; "!--" for a comment, and "" for text.
func tagName(token string) string {
	if strings.HasPrefix(token, "<!--") {
		return "!--"
	}
	if len(token) < len("<a>") || token[0] != '<' || token[1] == ' ' || !strings.HasSuffix(token, ">") {
		return ""
	}
	end := 2 + strings.IndexAny(token[2:], " \t\r\n/>")
	return strings.ToLower(token[1:end])
}

// htmlBlock understands folds. Of other elements it keeps the text.
func (r *reader) htmlBlock(node *ast.HTMLBlock, nest *foldNest) {
	raw := string(node.Lines().Value(r.source))
	if node.HasClosure() {
		raw += string(node.ClosureLine.Value(r.source))
	}
	var pending string
	take := func() text {
		taken := styled(strings.Join(strings.Fields(html.UnescapeString(pending)), " "), widget.Plain)
		pending = ""
		return taken
	}
	for _, token := range tagOrText().FindAllString(raw, -1) {
		switch tagName(token) {
		case "":
			pending += token
		case "details":
			nest.add(take())
			nest.open(strings.Contains(token, " open"))
			r.folds++
		case "/summary":
			nest.summarise(take())
		case "/details":
			nest.add(take())
			nest.close()
		case "br", "/p", "/div", "/li", "/tr", "/h1", "/h2", "/h3", "/h4":
			nest.add(take())
		case "/td", "/th":
			pending += " "
		}
	}
	nest.add(take())
}

// foldNest gathers blocks into folds, whose two tags markdown sees as blocks beside the content.
type foldNest struct {
	outside blocks
	folds   []fold // those not yet closed, the innermost last
}

func (n *foldNest) add(b block) {
	if len(n.folds) == 0 {
		n.outside = append(n.outside, b)
		return
	}
	inner := &n.folds[len(n.folds)-1]
	inner.content = append(inner.content, b)
}

func (n *foldNest) open(startsOpen bool) {
	n.folds = append(n.folds, fold{summary: styled("Details", widget.Plain), startsOpen: startsOpen})
}

func (n *foldNest) summarise(summary text) {
	if len(n.folds) == 0 {
		n.add(summary)
		return
	}
	n.folds[len(n.folds)-1].summary = summary
}

func (n *foldNest) close() {
	if last := len(n.folds) - 1; last >= 0 {
		closed := n.folds[last]
		n.folds = n.folds[:last]
		n.add(closed)
	}
}

func (n *foldNest) all() blocks {
	for len(n.folds) > 0 {
		n.close()
	}
	return n.outside
}
