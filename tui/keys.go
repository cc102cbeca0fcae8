package tui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// binding is one key's action and its documentation. The footer, the help and the manual are all made from these.
type binding struct {
	keys   string // separated by spaces; the first is the one to show
	hint   string // a word for the footer; "" keeps it out
	help   string
	action func()
}

func keyName(key tea.KeyMsg) string {
	if key.Type == tea.KeySpace || key.String() == " " {
		return "space"
	}
	return key.String()
}

func dispatch(bindings []binding, name string) bool {
	for _, b := range bindings {
		if slices.Contains(strings.Fields(b.keys), name) {
			b.action()
			return true
		}
	}
	return false
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

func (b binding) shownKeys() []string {
	keys := strings.Fields(b.keys)
	for i, key := range keys {
		if arrow, isArrow := arrows[key]; isArrow {
			keys[i] = arrow
		}
	}
	return keys
}

// footer shows as many hints as fit, and always the last.
func footer(bindings []binding, width int) line {
	var hints []line
	for _, b := range bindings {
		if b.hint != "" {
			hints = append(hints, join(spaces(1), (bold|accent).of(b.shownKeys()[0]), plain.of(" "+b.hint+" ")))
		}
	}
	if len(hints) == 0 {
		return nil
	}
	var shown line
	last := hints[len(hints)-1]
	for _, hint := range hints[:len(hints)-1] {
		if shown.width()+hint.width()+last.width() > width+1 {
			break
		}
		shown = join(shown, hint)
	}
	shown = join(shown, last)
	shown[len(shown)-1].text = strings.TrimSuffix(shown[len(shown)-1].text, " ")
	return shown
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

func document(title string, bindings []binding) KeyGroup {
	group := KeyGroup{Title: title}
	for _, b := range bindings {
		if b.help != "" {
			group.Keys = append(group.Keys, Key{b.shownKeys(), b.help})
		}
	}
	return group
}

// KeyReference documents every key, from the bindings themselves.
func KeyReference() []KeyGroup {
	a := &app{}
	rows := &rowsScreen{app: a}
	return []KeyGroup{
		document("Deciding", rows.decisionKeys()),
		document("Finishing, and other screens", slices.Concat(rows.screenKeys(), a.commonKeys())),
		document("Finding rows", rows.findingKeys()),
		document("Moving, on every screen", movement(nil, nil)),
		document("In a row's details", rows.detailKeys(nil)),
		document("In the list of models", (&modelsScreen{app: a}).ownKeys()),
		document("In triage", (&triageScreen{app: a}).ownKeys()),
		document("In the preview", (&previewScreen{}).ownKeys()),
		document("In a prompt", (&form{app: a}).keys()),
	}
}
