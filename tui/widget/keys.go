package widget

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"

	tea "github.com/charmbracelet/bubbletea"
)

// Binding is one key's action and its documentation. The footer, the help and the manual are all made from these.
type Binding struct {
	Keys   string // separated by spaces; the first is the one to show
	Hint   string // a word for the footer; "" keeps it out
	Help   string // "" keeps it out of the key reference
	Action func()
}

func (b Binding) has(key string) bool { return slices.Contains(strings.Fields(b.Keys), key) }

// KeyName is what bindings call a key.
func KeyName(key tea.KeyMsg) string {
	if key.String() == " " {
		return "space"
	}
	return key.String()
}

// Pick returns the first binding of each of some keys, which are separated by spaces.
func Pick(bindings []Binding, keys string) []Binding {
	var picked []Binding
	for key := range strings.FieldsSeq(keys) {
		if at := slices.IndexFunc(bindings, func(b Binding) bool { return b.has(key) }); at >= 0 {
			picked = append(picked, bindings[at])
		}
	}
	return picked
}

// Dispatch runs the first binding of a key, and reports whether there is one.
func Dispatch(bindings []Binding, name string) bool {
	for _, b := range bindings {
		if b.has(name) {
			b.Action()
			return true
		}
	}
	return false
}

var arrows = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→"}

// Names are the keys as they are shown.
func (b Binding) Names() []string {
	names := strings.Fields(b.Keys)
	for i, name := range names {
		names[i] = cmp.Or(arrows[name], name)
	}
	return names
}

// Footer shows as many hints as fit, and always the last.
func Footer(bindings []Binding, width int) Line {
	var hints []Line
	for _, b := range bindings {
		if b.Hint != "" {
			hints = append(hints, Join(Spaces(1), Keyed(b.Names()[0], Plain, b.Hint)))
		}
	}
	if len(hints) == 0 {
		return nil
	}
	last := hints[len(hints)-1]
	return Separated(Spaces(1), Fitting(width-last.Width()-1, Spaces(1), hints[:len(hints)-1]...), last)
}

// Keyed is a key, and then what it does.
func Keyed(key string, look Style, effect string) Line {
	return Join(Lead.Of(key), look.Of(" "+effect))
}

// KeyGroup documents the keys of one screen, or explains some marks.
type KeyGroup struct {
	Title string
	Keys  []Binding
}

// Document lists the bindings that have help.
func Document(title string, bindings []Binding) KeyGroup {
	return KeyGroup{title, model.Where(bindings, func(b Binding) bool { return b.Help != "" })}
}
