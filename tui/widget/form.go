package widget

import (
	"slices"

	"plumbline/model/words"

	tea "github.com/charmbracelet/bubbletea"
)

// Form is a prompt: some text, a choice, and fields to type in. Each part may be absent.
type Form struct {
	Title   string
	Intro   []string // paragraphs
	Choices []Choice
	Fields  []*Field
	Submit  func() // for a form without choices
	Chosen  Cursor
	Fault   string // why the last answer was refused; the next key clears it

	focus       int
	introScroll int
}

// Choice is one answer.
type Choice struct {
	Label    string
	Shortcut string // chooses it while the focus is on another choice's empty field
	Detail   Line
	Field    *Field // one of the form's, shown on this line; typing in it makes this the choice
	Submit   func()
}

// Offer adds a choice.
func (f *Form) Offer(label, detail string, submit func()) {
	f.Choices = append(f.Choices, Choice{Label: label, Detail: Faint.Of(detail), Submit: submit})
}

// AddField adds a field that starts with a value.
func (f *Form) AddField(label, placeholder, value string) *Field {
	field := NewField(label, placeholder, value)
	f.Fields = append(f.Fields, field)
	return field
}

// Confirm submits the chosen answer.
func (f *Form) Confirm() {
	if len(f.Choices) > 0 {
		f.Choices[f.Chosen.At].Submit()
	} else {
		f.Submit()
	}
}

// Focus moves to the field with a label, or else to the first.
func (f *Form) Focus(label string) {
	f.focus = max(0, slices.IndexFunc(f.Fields, func(field *Field) bool { return field.label == label }))
}

// Keys are the form's bindings. Whoever shows the form says what confirming and cancelling do.
func (f *Form) Keys(confirm, cancel func()) []Binding {
	const scrollLines = 5
	choose, nextField := words.If(len(f.Choices) > 1, "choose"), words.If(len(f.Fields) > 1, "next field")
	return []Binding{
		{Keys: "enter", Hint: "confirm", Help: "confirm", Action: confirm},
		{Keys: "down", Hint: choose, Help: "the next choice", Action: func() { f.choose(f.Chosen.At + 1) }},
		{Keys: "up", Help: "the previous choice", Action: func() { f.choose(f.Chosen.At - 1) }},
		{Keys: "tab", Hint: nextField, Help: "the next field", Action: func() { f.moveFocus(1) }},
		{Keys: "shift+tab", Help: "the previous field", Action: func() { f.moveFocus(-1) }},
		{Keys: "pgdown", Help: "scroll the prompt's text", Action: func() { f.introScroll += scrollLines }},
		{Keys: "pgup", Action: func() { f.introScroll -= scrollLines }},
		{Keys: "esc", Hint: "cancel", Help: "cancel", Action: cancel},
	}
}

func (f *Form) moveFocus(by int) {
	if count := len(f.Fields); count > 0 {
		f.focus = (f.focus + by + count) % count
	}
}

func (f *Form) choose(index int) {
	count := len(f.Choices)
	if count == 0 {
		return
	}
	f.Chosen.At = (index + count) % count
	if field := f.Choices[f.Chosen.At].Field; field != nil {
		f.focus = slices.Index(f.Fields, field)
	}
}

// choiceWith returns the index of the choice that holds a field, or -1.
func (f *Form) choiceWith(field *Field) int {
	return slices.IndexFunc(f.Choices, func(c Choice) bool { return c.Field == field })
}

// Type takes a key that is none of Keys: text for the focused field or, without fields, a move among the choices.
func (f *Form) Type(key tea.KeyMsg) {
	name := KeyName(key)
	if len(f.Fields) == 0 {
		Dispatch(f.Chosen.Keys(len(f.Choices)), name)
		return
	}
	focused := f.Fields[f.focus]
	holder := f.choiceWith(focused)
	shortcut := slices.IndexFunc(f.Choices, func(c Choice) bool { return c.Shortcut == name })
	if shortcut >= 0 && holder >= 0 && focused.Value() == "" {
		f.choose(shortcut)
		return
	}
	focused.Edit(key)
	if holder >= 0 && focused.Value() != "" {
		f.choose(holder)
	}
}
