package cli

import (
	"unicode/utf8"

	"plumbline/model/words"
)

// Safe replaces whatever could steer a terminal, and keeps tabs and line ends.
func Safe(text []byte) []byte { return replaceUnsafe(text, func(rune) string { return "\ufffd" }) }

func replaceUnsafe(text []byte, replacement func(rune) string) []byte {
	var out []byte
	done := 0
	for i := 0; i < len(text); {
		b := text[i]
		printable := b >= ' ' && b < 0x7f
		if printable || b == '\n' || b == '\t' || b == '\r' && i+1 < len(text) && text[i+1] == '\n' {
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if words.Unsafe(r) || r == utf8.RuneError && size == 1 {
			out = append(out, text[done:i]...)
			out = append(out, replacement(r)...)
			done = i + size
		}
		i += size
	}
	if done == 0 {
		return text
	}
	return append(out, text[done:]...)
}
