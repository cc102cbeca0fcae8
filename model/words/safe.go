package words

import (
	"strings"
	"unicode"
)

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
