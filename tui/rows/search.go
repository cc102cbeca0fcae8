package rows

import (
	"regexp"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// searchIndex keeps the lower-case text that a row can be found by. Spelling 10,000 of them takes most of a frame.
type searchIndex map[*model.Row]string

func (index searchIndex) textOf(row *model.Row) string {
	if index[row] == "" {
		parts := []string{row.Model, row.Config, row.Hardware, row.Metric, string(row.Status)}
		parts = append(parts, widget.NewsWord(row.News()))
		for _, flag := range row.Flags {
			parts = append(parts, "flagged", string(flag), explain.Flag(flag))
		}
		index[row] = strings.ToLower(strings.Join(parts, " ")) + " "
	}
	return index[row]
}

// hasTerm looks for a typed word. One such as c=1 is the whole number: it finds c=1.0, but neither c=16 nor c=1.5.
func hasTerm(text, term string) bool {
	last := term[len(term)-1]
	if !strings.Contains(term, "=") || last < '0' || last > '9' {
		return strings.Contains(text, term)
	}
	for {
		_, after, found := strings.Cut(text, term)
		if !found || endsANumber.MatchString(after) {
			return found
		}
		text = after
	}
}

var endsANumber = regexp.MustCompile(`^([ ,]|\.0*[^0-9])`)

func (s *Screen) startSearch() {
	s.search = widget.NewField("", "words, such as: ttft c=4 undecided", s.text)
}

func (s *Screen) cancelSearch() {
	s.search = nil
	s.text = ""
	s.refilter()
}

func (s *Screen) searchKeys() []widget.Binding {
	return []widget.Binding{
		{Keys: "enter", Hint: "keep the filter", Action: func() { s.search = nil }},
		{Keys: "down", Action: func() { s.Move(1) }},
		{Keys: "up", Action: func() { s.Move(-1) }},
		{Keys: "esc", Hint: "clear", Action: s.cancelSearch},
	}
}

// TakeKey implements screen.TextInput.
func (s *Screen) TakeKey(key tea.KeyMsg) bool {
	if s.search == nil {
		return false
	}
	if !widget.Dispatch(s.searchKeys(), widget.KeyName(key)) {
		s.search.Edit(key)
		s.text = s.search.Value()
		s.refilter()
	}
	return true
}

// InputLine implements screen.InputLiner.
func (s *Screen) InputLine(width int) widget.Line {
	if s.search == nil {
		return nil
	}
	slash := (widget.Bold | widget.Accent).Of(" / ")
	count := widget.Faint.Of(words.Count(len(s.listed), "row") + " ")
	return widget.Join(slash, s.search.View(width-slash.Width()-count.Width(), true), count)
}
