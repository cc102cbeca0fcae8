package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"plumbline/model/review"
	"plumbline/model/words"
)

// previewScreen shows the JSON diff and the PR body before they are written.
type previewScreen struct {
	page
	preview  Preview
	fault    error
	showBody bool
}

func (a *app) showPreview() {
	s := &previewScreen{page: page{app: a}}
	s.title, s.content, s.extra = s.tabs, s.text, s.ownKeys()
	s.reviewChanged(nil)
	a.push(s)
	unsigned := slices.DeleteFunc(slices.Clone(a.Review.Models), func(m *review.ModelReview) bool { return m.Tally.Changed == 0 || !m.SignoffState().Awaited() })
	left := a.Review.Tally().Undecided()
	a.say(caution, words.Join(" ", words.If(left > 0, words.Count(left, "undecided row")+" will not be written."),
		words.If(len(unsigned) > 0, words.Count(len(unsigned), "unsigned model")+" will be written.")))
}

func (s *previewScreen) reviewChanged(*review.Review) {
	s.preview, s.fault = s.Backend.Preview()
	s.lines = nil
}

func (s *previewScreen) ownKeys() []binding {
	return []binding{
		{keys: "enter w y", hint: "write both", help: "write the baseline files and the PR body", action: s.write},
		{keys: "tab left right h l", hint: "diff or PR body", help: "switch between the diff and the PR body", action: func() { s.showBody = !s.showBody; s.restart() }},
	}
}

func (s *previewScreen) write() {
	lines, err := s.Backend.Write(s.Review)
	if err != nil {
		s.reload()
		s.fail(err)
		return
	}
	s.pop()
	s.showText("Written", append(lines, "", "Commit the baseline files and the review's folder; `gh pr create --body-file` takes the PR body."),
		binding{keys: "q", hint: "quit", action: s.quit})
}

func (s *previewScreen) tabs() line {
	tab := func(text string, chosen bool) line {
		if chosen {
			return (bold | inverse).of("▸" + text + " ")
		}
		return plain.of(" " + text + " ")
	}
	diff := fmt.Sprintf("Diff: %s in %s", words.Count(s.preview.Numbers, "number"), words.Count(s.preview.Files, "file"))
	return join(tab(diff, !s.showBody), spaces(1), tab("PR body"+words.If(len(s.preview.Body) > 1, fmt.Sprintf(": %d parts", len(s.preview.Body))), s.showBody))
}

func (s *previewScreen) text(width, _ int) []line {
	switch {
	case s.fault != nil:
		return paragraphLines(strings.Split(sentence(s.fault), "\n"), width)
	case s.showBody:
		return sourceLines(strings.Join(s.preview.Body, "\n"), width, func(text string) style {
			return map[bool]style{true: bold | accent}[strings.HasPrefix(text, "#") || strings.HasPrefix(text, "<details>")]
		})
	case s.preview.Diff == "":
		return plain.wrap("The baseline files already hold what is decided; only the PR body will be written.", width)
	}
	return sourceLines(s.preview.Diff, width, diffStyle)
}

func diffStyle(text string) style {
	switch {
	case strings.HasPrefix(text, "--- "), strings.HasPrefix(text, "+++ "):
		return bold
	case strings.HasPrefix(text, "+"):
		return good
	case strings.HasPrefix(text, "-"):
		return bad
	case strings.HasPrefix(text, "@@"):
		return accent
	}
	return faint
}

// sourceLines shows text as it is written, breaking only the lines that are too long.
func sourceLines(source string, width int, styleOf func(string) style) []line {
	var lines []line
	for text := range strings.Lines(source) {
		look := styleOf(text)
		if text = words.Clean(strings.TrimRight(text, "\r\n")); len(text) > width {
			text = ansi.Hardwrap(text, width, true)
		}
		for part := range strings.SplitSeq(text, "\n") {
			lines = append(lines, line{{part, look}})
		}
	}
	return lines
}
