package widget

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestAFormSubmitsWhatWasChosenOrTyped(t *testing.T) {
	for letters, want := range map[string]string{"": "candidate", "m": "mean", "7": "typed 7", "7m": "typed 7m"} {
		var got string
		field := NewField("", "", "")
		submit := func(answer string) func() {
			return func() { got = answer + field.Value() }
		}
		form := &Form{Fields: []*Field{field}, Choices: []Choice{
			{Shortcut: "c", Submit: submit("candidate")},
			{Shortcut: "m", Submit: submit("mean")},
			{Field: field, Submit: submit("typed ")},
		}}
		for _, letter := range letters {
			form.Type(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
		}
		if form.Confirm(); got != want {
			t.Errorf("after %q it submits %q, want %q", letters, got, want)
		}
	}
}

func TestOnlyAFormsChoicesAnswerTheMouse(t *testing.T) {
	var clicks Clicks
	form := &Form{Choices: []Choice{{Label: "first"}, {Label: "second"}}}
	form.View(NewArea(40, 10, &clicks), func(behind Area) []Line {
		behind.OnClick(0, func() {})
		return nil
	})
	clicks.At(5, 9)()
	if form.Chosen.At != 1 || clicks.At(5, 0) != nil {
		t.Errorf("choice %d is chosen, want 1; or the screen behind takes clicks", form.Chosen.At)
	}
}

func TestWhatIsBehindAFormIsDimmedAndLeftAsItWas(t *testing.T) {
	behind := []Line{(Bold | Bad).Of("worse")}
	lines := (&Form{Title: "Why?"}).View(Area{Width: 5, Height: 2}, func(Area) []Line { return behind })
	if lines[0][0].style != Faint|Bad || behind[0][0].style != Bold|Bad {
		t.Errorf("it shows as %#v, and is now %#v", lines[0], behind[0])
	}
}
