package model

import (
	"fmt"
	"strings"

	"plumbline/model/words"
)

// Scope limits a command to some models and one hardware. The zero Scope is everything.
type Scope struct {
	Models   []string `json:"models,omitempty"`
	Hardware string   `json:"hardware,omitempty"`
}

// PickModels resolves typed names: exactly, else ignoring case, else as the only name
// that contains the text. Nothing typed picks all.
func PickModels(typed, names []string) ([]string, error) {
	if len(typed) == 0 {
		return names, nil
	}
	var picked []string
	for _, text := range typed {
		matches := matchModel(text, names)
		switch len(matches) {
		case 0:
			return nil, fmt.Errorf("no model is called %q; the models are: %s", text, words.Some(names, 30, ", "))
		case 1:
			picked = append(picked, matches[0])
		default:
			listed := words.Some(matches, 30, ", ")
			return nil, fmt.Errorf("%q could be any of these models: %s; give the whole name", text, listed)
		}
	}
	return picked, nil
}

func matchModel(text string, names []string) []string {
	folded := strings.ToLower(strings.TrimSpace(text))
	for _, fits := range []func(string) bool{
		func(name string) bool { return name == text },
		func(name string) bool { return strings.ToLower(name) == folded },
		func(name string) bool { return folded != "" && strings.Contains(strings.ToLower(name), folded) },
	} {
		matches := Where(names, fits)
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}
