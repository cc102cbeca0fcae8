package widget

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

// Form is a prompt: some text, a choice, and fields to type in. Each part may be absent.
type Form struct {
	Title   string
	Intro   []string // paragraphs
	Choices []Choice
	Fields  []*Field
	Submit  func() error // for a form without choices
	// MustBeSeen refuses an answer that was typed before the form could be read.
	MustBeSeen bool
	Chosen     Cursor
	Fault      string // why the last answer was refused; the next key clears it

	focus       int
	introScroll int
}

// Choice is one answer.
type Choice struct {
	Label    string
	Shortcut string // chooses it while the focus is on another choice's empty field
	Detail   func() Line
	Field    *Field // one of the form's, shown on this line; typing in it makes this the choice
	Submit   func() error
}

// Remark is a choice's detail that never changes.
func Remark(text string) func() Line { return func() Line { return Faint.Of(text) } }

// Offer adds a choice that cannot be refused.
func (f *Form) Offer(label, detail string, action func()) {
	submit := func() error {
		action()
		return nil
	}
	f.Choices = append(f.Choices, Choice{Label: label, Detail: Remark(detail), Submit: submit})
}

// Confirm submits the chosen answer.
func (f *Form) Confirm() error {
	if len(f.Choices) == 0 {
		return f.Submit()
	}
	return f.Choices[f.Chosen.At].Submit()
}

// Focus moves to the field with a label, if there is one.
func (f *Form) Focus(label string) {
	at := slices.IndexFunc(f.Fields, func(field *Field) bool { return field.label == label })
	if at >= 0 {
		f.focus = at
	}
}

// Keys are the form's bindings. Whoever shows the form says what confirming and cancelling do.
func (f *Form) Keys(confirm, cancel func()) []Binding {
	const scrollLines = 5
	nextChoice := Binding{Keys: "down", Help: "the next choice", Action: func() { f.choose(f.Chosen.At + 1) }}
	if len(f.Choices) > 1 {
		nextChoice.Hint = "choose"
	}
	nextField := Binding{Keys: "tab", Help: "the next field", Action: func() { f.moveFocus(1) }}
	if len(f.Fields) > 1 {
		nextField.Hint = "next field"
	}
	return []Binding{
		{Keys: "enter", Hint: "confirm", Help: "confirm", Action: confirm},
		nextChoice,
		{Keys: "up", Help: "the previous choice", Action: func() { f.choose(f.Chosen.At - 1) }},
		nextField,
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
