package tui

import (
	"strings"

	textcursor "github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
)

// field is one line of text being typed.
type field struct {
	label, placeholder string
	input              textinput.Model
}

func newField(label, placeholder, value string) *field {
	f := &field{label: label, placeholder: placeholder, input: textinput.New()}
	f.input.Cursor.SetMode(textcursor.CursorStatic)
	f.input.Focus()
	f.input.SetValue(value)
	return f
}

func (f *field) value() string { return strings.TrimSpace(f.input.Value()) }

func (f *field) edit(key tea.KeyMsg) { f.input, _ = f.input.Update(key) }

// view scrolls sideways to keep the caret in sight. The caret is a character, so it shows without colour.
func (f *field) view(width int, focused bool) line {
	letters, at := []rune(f.input.Value()), f.input.Position()
	if len(letters) == 0 {
		if focused {
			return join(accent.of("▏"), faint.of(f.placeholder)).left(width)
		}
		return faint.of(f.placeholder).left(width)
	}
	if !focused {
		return plain.of(string(letters)).left(width)
	}
	start := max(0, at-width)
	for start < at && textWidth(string(letters[start:at])) > width-3 {
		start++
	}
	return join(plain.of(string(letters[start:at])), accent.of("▏"), plain.of(string(letters[at:]))).left(width)
}
