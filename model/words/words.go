// Package words holds the small pieces of English and text hygiene that every output shares.
package words

import (
	"fmt"
	"strings"
)

// Count spells "1 row" or "2 rows".
func Count(n int, noun string) string {
	if n == 1 || strings.HasSuffix(noun, "series") {
		return fmt.Sprintf("%d %s", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Nonzero spells "3 worse", and a count of 0 as "", which Join leaves out.
func Nonzero(n int, what string) string {
	return If(n != 0, fmt.Sprintf("%d %s", n, what))
}

// Some joins the first few items and counts the rest.
func Some(items []string, most int, separator string) string {
	if len(items) <= most {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(NonEmpty(parts...), separator)
}

// NonEmpty returns the texts that are not empty.
func NonEmpty(texts ...string) (kept []string) {
	for _, text := range texts {
		if text != "" {
			kept = append(kept, text)
		}
	}
	return kept
}

// After puts a text after its lead, as in "build 12", and leaves an empty one empty.
func After(lead, text string) string { return If(text != "", lead+text) }

// If is the text where a condition holds, and otherwise "", which Join leaves out.
func If(holds bool, text string) string { return IfElse(holds, text, "") }

// IfElse chooses between two wordings.
func IfElse(holds bool, text, otherwise string) string {
	if holds {
		return text
	}
	return otherwise
}

// Each spells each of some items.
func Each[T any](items []T, spell func(T) string) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = spell(item)
	}
	return texts
}

// Distinct returns the texts that are not empty, each once, in the order in which they first appear.
func Distinct(texts []string) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, text := range texts {
		if !seen[text] {
			seen[text] = true
			kept = append(kept, text)
		}
	}
	return kept
}
