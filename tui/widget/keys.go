package widget

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// Binding is one key's action and its documentation. The footer, the help and the manual are all made from these.
type Binding struct {
	Keys   string // separated by spaces; the first is the one to show
	Hint   string // a word for the footer; "" keeps it out
	Help   string // "" keeps it out of the key reference
	Action func()
}

// KeyName is what bindings call a key.
func KeyName(key tea.KeyMsg) string {
	if key.Type == tea.KeySpace || key.String() == " " {
		return "space"
	}
	return key.String()
}

// Dispatch runs the first binding of a key, and reports whether there is one.
func Dispatch(bindings []Binding, name string) bool {
	for _, b := range bindings {
		if slices.Contains(strings.Fields(b.Keys), name) {
			b.Action()
			return true
		}
	}
	return false
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

func (b Binding) shownKeys() []string {
	keys := strings.Fields(b.Keys)
	for i, key := range keys {
		if arrow, isArrow := arrows[key]; isArrow {
			keys[i] = arrow
		}
	}
	return keys
}

// Footer shows as many hints as fit, and always the last.
func Footer(bindings []Binding, width int) Line {
	var hints []Line
	for _, b := range bindings {
		if b.Hint != "" {
			hints = append(hints, Join(Spaces(1), (Bold|Accent).Of(b.shownKeys()[0]), Plain.Of(" "+b.Hint)))
		}
	}
	if len(hints) == 0 {
		return nil
	}
	var shown Line
	last := hints[len(hints)-1]
	for _, hint := range hints[:len(hints)-1] {
		if shown.Width()+hint.Width()+1+last.Width() > width {
			break
		}
		shown = Join(shown, hint, Spaces(1))
	}
	return Join(shown, last)
}

// KeyGroup documents the keys of one screen.
type KeyGroup struct {
	Title string
	Keys  []Key
}

// Key documents one action.
type Key struct {
	Names []string
	Help  string
}

// Document lists the bindings that have help.
func Document(title string, bindings []Binding) KeyGroup {
	group := KeyGroup{Title: title}
	for _, b := range bindings {
		if b.Help != "" {
			group.Keys = append(group.Keys, Key{Names: b.shownKeys(), Help: b.Help})
		}
	}
	return group
}
