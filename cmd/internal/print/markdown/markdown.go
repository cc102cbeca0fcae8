// Package markdown writes GitHub markdown in which names and reasons stay text.
package markdown

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"unicode"

	"plumbline/model"
	"plumbline/model/words"
)

// longestText keeps any one line far below the limit of a PR body.
const longestText = 1500

func shortened(text string) []rune {
	letters := []rune(strings.TrimSpace(words.Clean(text)))
	if len(letters) > longestText {
		notice := fmt.Sprintf("… (%d more characters are in the review)", len(letters)-longestText)
		letters = append(letters[:longestText], []rune(notice)...)
	}
	return letters
}

// noPing follows an @ with a zero-width space. An escape or an entity alone would still notify.
const noPing = "@" + zeroWidth

var startsBlock = regexp.MustCompile(`^([#+=:-]|[0-9]+[.)](\s|$))`)

// Text makes any string safe at the start of a paragraph or a list item, and anywhere else.
func Text(text string) string {
	escaped := Cell(text)
	if mark := len(strings.TrimSpace(startsBlock.FindString(escaped))) - 1; mark >= 0 {
		return escaped[:mark] + `\` + escaped[mark:]
	}
	return escaped
}

// Cell makes any string safe within a line, such as in a table's cell. It escapes no more
// than it must, so that mean_ttft_ms reads the same in the source.
func Cell(text string) string {
	letters := shortened(text)
	mayLink := mayHoldLink(string(letters))
	inWord := func(i int) bool {
		return i >= 0 && i < len(letters) && (unicode.IsLetter(letters[i]) || unicode.IsDigit(letters[i]))
	}
	var out strings.Builder
	for i, r := range letters {
		emphasis := r == '_' && (!inWord(i-1) || !inWord(i+1))
		bracket := mayLink && (r == '[' || r == ']')
		switch {
		case r == '@':
			out.WriteString(noPing)
		case r == '<' || r == '>' || r == '&':
			out.WriteString(html.EscapeString(string(r)))
		case emphasis || bracket || strings.ContainsRune("\\`*|~$", r):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return closingNothing(out.String())
}

// mayHoldLink reports whether the brackets in text could make a link or a footnote.
func mayHoldLink(text string) bool {
	return strings.HasPrefix(text, "[") ||
		strings.Contains(text, "](") || strings.Contains(text, "][") || strings.Contains(text, "[^")
}

// HTML makes any string safe inside an HTML tag such as summary.
func HTML(text string) string {
	escaped := html.EscapeString(string(shortened(text)))
	return closingNothing(strings.NewReplacer("@", noPing, "`", "&#96;", "|", "&#124;").Replace(escaped))
}

// handle matches a user or a team. The name of an enterprise's managed user has an underscore.
var handle = regexp.MustCompile(`^@[A-Za-z0-9][\w-]*(/\w[\w.-]*)?$`)

// Mention notifies a listed owner, if the name is a well-formed handle, with or without its @.
func Mention(owner string) string {
	if mention := "@" + strings.TrimPrefix(strings.TrimSpace(owner), "@"); handle.MatchString(mention) {
		return mention
	}
	return Text(owner)
}

// Name shows a person's name, and notifies nobody.
func Name(name string) string {
	if handle.MatchString(name) {
		return "`" + name + "`"
	}
	return Text(name)
}

// Link points a label, which is markdown already, at a web address. Without one, it is just the label.
func Link(label, address string) string {
	if !model.IsWebLink(address) || len(address) > longestText {
		return label
	}
	var escaped strings.Builder
	for _, b := range []byte(address) {
		if b <= ' ' || b >= 0x7f || strings.IndexByte("<>()|\\`\"@[]", b) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", b)
		} else {
			escaped.WriteByte(b)
		}
	}
	return "[" + label + "](" + escaped.String() + ")"
}

// Row joins cells, which are markdown already.
func Row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |" }

// fenceFor is longer than any run of backticks in a text.
func fenceFor(text, shortest string) string {
	for strings.Contains(text, shortest) {
		shortest += "`"
	}
	return shortest
}

// Code sets one line as a block of code.
func Code(line string) string {
	fence := fenceFor(line, "```")
	return fence + "sh\n" + string(shortened(line)) + "\n" + fence
}

// Span sets text as code within a line.
func Span(text string) string { return fenceFor(text, "`") + words.Clean(text) + fenceFor(text, "`") }
