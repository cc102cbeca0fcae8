package screentest

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown,
	"right": tea.KeyRight, "pgdown": tea.KeyPgDown, "ctrl+c": tea.KeyCtrlC,
}

// Keys reads a script such as "o 70 enter". A word that names no key is typed letter by letter.
func Keys(script string) []tea.KeyMsg {
	var keys []tea.KeyMsg
	for word := range strings.FieldsSeq(script) {
		if named, isNamed := namedKeys[word]; isNamed {
			keys = append(keys, tea.KeyMsg{Type: named})
			continue
		}
		for _, letter := range word {
			keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{letter}})
		}
	}
	return keys
}
