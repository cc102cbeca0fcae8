package widget

import (
	"strings"

	textcursor "github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// Field is one line of text being typed.
type Field struct {
	// Effect says what the text would do. It is for a field that is one of a form's choices.
	Effect func(text string) Line

	label, placeholder string
	input              textinput.Model
}

// NewField returns a field that starts with a value.
func NewField(label, placeholder, value string) *Field {
	f := &Field{label: label, placeholder: placeholder, input: textinput.New()}
	f.input.Cursor.SetMode(textcursor.CursorStatic)
	f.input.Focus()
	f.input.SetValue(value)
	return f
}

// Value is what was typed, without the spaces around it.
func (f *Field) Value() string { return strings.TrimSpace(f.input.Value()) }

// Edit applies a key to the text.
func (f *Field) Edit(key tea.KeyMsg) { f.input, _ = f.input.Update(key) }

// View scrolls sideways to keep the caret in sight. The caret is a character, so it shows without colour.
func (f *Field) View(width int, focused bool) Line {
	letters := []rune(f.input.Value())
	caret, at := Line(nil), 0
	if focused {
		caret, at = Accent.Of("▏"), f.input.Position()
	}
	if len(letters) == 0 {
		return Join(caret, Faint.Of(f.placeholder)).Left(width)
	}
	start := max(0, at-width)
	for start < at && TextWidth(string(letters[start:at])) > width-3 {
		start++
	}
	return Join(Plain.Of(string(letters[start:at])), caret, Plain.Of(string(letters[at:]))).Left(width)
}
