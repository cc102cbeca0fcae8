package rows

import (
	"regexp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/tui/widget"
)

// filter narrows the list.
type filter struct {
	text string
	// only, unless it is nil, is rows that belong together under a name, such as an incident's.
	only map[model.RowID]bool
	name string
}

func (f filter) narrows() bool { return f.text != "" || f.only != nil }

// filtersOut returns the test for the rows that the filter hides.
func (s *Screen) filtersOut() func(*model.Row) bool {
	terms := strings.Fields(strings.ToLower(s.filter.text))
	return func(row *model.Row) bool {
		lacks := func(term string) bool {
			isNamed := hasTerm(s.searchText(row), term) || term == string(row.ID)
			return !isNamed && !strings.HasPrefix(s.stateOf(row), term)
		}
		return s.filter.only != nil && !s.filter.only[row.ID] || slices.ContainsFunc(terms, lacks)
	}
}

// searchText is the lower-case text that a row is found by. It is cached: spelling 10,000 takes most of a frame.
func (s *Screen) searchText(row *model.Row) string {
	if s.searchTexts[row] == "" {
		news := widget.NewsLooks[row.News()].Meaning
		parts := []string{row.Model, row.Config, row.Hardware, row.Metric, string(row.Status), news}
		for _, flag := range row.Flags {
			parts = append(parts, "flagged", string(flag), explain.Flag(flag))
		}
		s.searchTexts[row] = strings.ToLower(strings.Join(parts, " ")) + " "
	}
	return s.searchTexts[row]
}

// stateOf is the word by which the filter finds a row's decision.
func (s *Screen) stateOf(row *model.Row) string {
	switch m := s.modelOf(row); {
	case m.Undecided(row):
		return "undecided"
	case m.Decision(row).Made():
		return m.Decision(row).Verb.Past()
	}
	return ""
}

// hasTerm looks for a typed word. One such as c=1 is the whole number: it finds c=1.0, but neither c=16 nor c=1.5.
func hasTerm(text, term string) bool {
	if last := term[len(term)-1]; !strings.Contains(term, "=") || last < '0' || last > '9' {
		return strings.Contains(text, term)
	}
	return slices.ContainsFunc(strings.Split(text, term)[1:], endsANumber.MatchString)
}

var endsANumber = regexp.MustCompile(`^([ ,]|\.0*[^0-9])`)

// search is the line on which a filter is typed, under the rows that it finds.
type search struct {
	rows  *Screen
	field *widget.Field
}

func (s *Screen) startSearch() {
	s.Push(&search{s, widget.NewField("", "words, such as: ttft c=4 undecided", s.filter.text)})
}

func (s *search) Keys() []widget.Binding {
	cancel := func() {
		s.rows.Pop()
		s.find("")
	}
	return []widget.Binding{
		{Keys: "enter", Hint: "keep the filter", Action: s.rows.Pop},
		{Keys: "down", Action: func() { s.rows.Move(1) }},
		{Keys: "up", Action: func() { s.rows.Move(-1) }},
		{Keys: "esc", Hint: "clear", Action: cancel},
	}
}

func (s *search) Type(key tea.KeyMsg) {
	s.field.Edit(key)
	s.find(s.field.Value())
}

func (s *search) find(text string) {
	s.rows.filter.text = text
	s.rows.setFilter(s.rows.filter)
}

func (s *search) View(area widget.Area) []widget.Line {
	above := area.Top(area.Height - 1)
	line := widget.Join(widget.Lead.Of(" / "), s.field.View(area.Width-3, true))
	return append(widget.Block(s.rows.View(above), 0, above.Height), line)
}
