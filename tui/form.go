package tui

import (
	"errors"
	"fmt"
	"slices"

	"plumbline/model/review"

	tea "github.com/charmbracelet/bubbletea"
)

// form is a prompt below the screen that opened it: some text, a choice, and fields to type in.
type form struct {
	*app
	title   string
	intro   func(width int) []line
	choices []choice
	fields  []*field
	submit  func() error

	under       screen
	chosen      cursor
	focus       int
	introScroll int
	fault       string
}

// choice is one answer. One with a field is chosen by typing in it.
type choice struct {
	label    string
	shortcut string
	detail   func() line
	field    *field
}

func say(text string) func() line { return func() line { return faint.of(text) } }

const reasonLabel = "Reason"

func (a *app) open(f *form) {
	f.app, f.under = a, a.top()
	a.push(f)
}

func (f *form) keys() []binding {
	hint := func(useful bool, word string) string {
		if useful {
			return word
		}
		return ""
	}
	focus := func(by int) func() {
		return func() { f.focus = (f.focus + by + len(f.fields)) % max(1, len(f.fields)) }
	}
	return []binding{
		{keys: "enter", hint: "confirm", help: "confirm", action: f.confirm},
		{keys: "down ctrl+n", hint: hint(len(f.choices) > 1, "choose"), help: "the next choice", action: func() { f.choose(f.chosen.at + 1) }},
		{keys: "up ctrl+p", help: "the previous choice", action: func() { f.choose(f.chosen.at - 1) }},
		{keys: "tab", hint: hint(len(f.fields) > 1, "next field"), help: "the next field", action: focus(1)},
		{keys: "shift+tab", help: "the previous field", action: focus(-1)},
		{keys: "pgdown", help: "scroll the prompt's text", action: func() { f.introScroll += 5 }},
		{keys: "pgup", action: func() { f.introScroll -= 5 }},
		{keys: "esc", hint: "cancel", help: "cancel", action: f.pop},
	}
}

func (f *form) choose(index int) {
	f.chosen.at = (index + len(f.choices)) % max(1, len(f.choices))
	if len(f.choices) > 0 && f.choices[f.chosen.at].field != nil {
		f.focus = slices.Index(f.fields, f.choices[f.chosen.at].field)
	}
}

func (f *form) typed(key tea.KeyMsg) bool {
	f.fault = ""
	name := keyName(key)
	if dispatch(f.keys(), name) {
		return true
	}
	if len(f.fields) == 0 {
		return dispatch(f.chosen.keys(func() int { return len(f.choices) }), name)
	}
	focused := f.fields[f.focus]
	owner := slices.IndexFunc(f.choices, func(c choice) bool { return c.field == focused })
	if shortcut := slices.IndexFunc(f.choices, func(c choice) bool { return c.shortcut == name }); shortcut >= 0 && owner >= 0 && focused.value() == "" {
		f.choose(shortcut)
		return true
	}
	if focused.edit(key); owner >= 0 && focused.value() != "" {
		f.choose(owner)
	}
	return true
}

func (f *form) confirm() {
	f.pop()
	err := f.submit()
	if errors.Is(err, review.ErrOvertaken) {
		f.fail(err)
	} else if err != nil {
		// The prompt stays, so that what was typed is not lost.
		f.push(f)
		f.fault = sentence(err)
		if reason := slices.IndexFunc(f.fields, func(candidate *field) bool { return candidate.label == reasonLabel }); reason >= 0 && errors.Is(err, review.ErrNeedsReason) {
			f.focus = reason
		}
	}
}

func (f *form) view(width, height int) []line {
	var inputs, intro []line
	for i, one := range f.fields {
		if !slices.ContainsFunc(f.choices, func(c choice) bool { return c.field == one }) {
			label := faint
			if i == f.focus {
				label = bold
			}
			inputs = append(inputs, join(spaces(3), label.of(one.label).left(8), one.view(width-12, i == f.focus)))
		}
	}
	if f.fault != "" {
		inputs = append(inputs, indent(bad.wrap(f.fault, width-4), 3)...)
	}
	if f.intro != nil {
		intro = indent(f.intro(width-2), 1)
	}
	room := height - 1 - len(inputs)
	shownChoices := min(len(f.choices), max(3, room-min(len(intro), room/2)), max(3, height/2))
	intro = f.scrolled(intro, room-shownChoices)
	above := max(0, height-1-len(intro)-shownChoices-len(inputs))
	lines := block(f.under.view(width, above), width, above)
	f.clicks = f.clicks[:0]
	position := ""
	if shownChoices < len(f.choices) {
		position = fmt.Sprintf("%d of %d", f.chosen.at+1, len(f.choices))
	}
	lines = append(append(lines, rule((bold|accent).of(elide(f.title, width-4)), faint.of(position), width)), intro...)
	return slices.Concat(lines, f.choiceLines(width, shownChoices, len(lines)), inputs)
}

func (f *form) scrolled(intro []line, height int) []line {
	if height = max(2, height); len(intro) <= height {
		return intro
	}
	f.introScroll = clamp(f.introScroll, 0, len(intro)-height+1)
	shown := slices.Clone(intro[f.introScroll : f.introScroll+height-1])
	return append(shown, caution.of(fmt.Sprintf(" lines %d–%d of %d; pgdown and pgup scroll", f.introScroll+1, f.introScroll+height-1, len(intro))))
}

func (f *form) choiceLines(width, height, firstY int) []line {
	const valueWidth = 14
	labelWidth := 0
	for _, c := range f.choices {
		labelWidth = min(width*2/3, max(labelWidth, textWidth(c.label)))
	}
	var lines []line
	from, to := f.chosen.visible(f.chosen.at, len(f.choices), height)
	for i := from; i < to; i++ {
		c, label := f.choices[i], plain
		if i == f.chosen.at {
			label = bold | inverse
		}
		l := join(spaces(1), pointer(i == f.chosen.at), label.of(" "+elide(c.label, labelWidth)).left(labelWidth+2).in(label), spaces(1))
		if c.field != nil {
			l = join(l, c.field.view(valueWidth, f.fields[f.focus] == c.field))
		}
		if c.detail != nil {
			l = join(l, c.detail())
		}
		f.onClick(0, width, firstY+len(lines), func() { f.choose(i) })
		lines = append(lines, l)
	}
	return lines
}
