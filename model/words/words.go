// Package words holds the small pieces of English and text hygiene that every output shares.
package words

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/width"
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
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s", n, what)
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
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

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

// Unsafe reports whether a character could steer a terminal or reorder the text around it.
func Unsafe(r rune) bool {
	return unicode.IsControl(r) || r >= 0x2028 && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Clean makes text safe to show on one line: line breaks become spaces, and other
// control characters and invalid bytes a replacement mark.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case !Unsafe(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		}
		return unicode.ReplacementChar
	}, text)
}

// ShellQuote quotes an argument for a POSIX shell, if it needs it.
func ShellQuote(argument string) string {
	needsQuotes := func(r rune) bool {
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("-_./:=,+", r)
		return r >= unicode.MaxASCII || !plain
	}
	if argument != "" && !strings.ContainsFunc(argument, needsQuotes) {
		return argument
	}
	return "'" + strings.ReplaceAll(argument, "'", `'\''`) + "'"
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
