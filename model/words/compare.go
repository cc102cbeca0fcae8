package words

import (
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
)

// Nearest returns the choice that is the fewest edits from typed.
func Nearest(typed string, choices []string) string {
	best, fewest := "", 0
	for _, choice := range choices {
		edits := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(choice))
		if typed != "" && strings.Contains(choice, strings.ToLower(typed)) {
			edits = min(edits, 2)
		}
		if best == "" || edits < fewest {
			best, fewest = choice, edits
		}
	}
	return best
}

// NaturalKey returns a key by which c=4 sorts before c=16.
func NaturalKey(text string) string {
	key := make([]byte, 0, len(text)+8)
	for i := 0; i < len(text); {
		end := i
		for end < len(text) && text[end] >= '0' && text[end] <= '9' {
			end++
		}
		if end > i {
			key = append(key, '0', byte(min(end-i, 255)))
		} else {
			end++
		}
		key = append(key, text[i:end]...)
		i = end
	}
	return string(key)
}

// Narrow gives full-width and half-width characters their usual form.
func Narrow(text string) string { return width.Fold.String(text) }
