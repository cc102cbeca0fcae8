// Package names says whether two names may be spellings of one. It is for advice: nothing is joined by it.
package names

import (
	"slices"
	"strings"
	"unicode"

	"plumbline/model/quantity"
	"plumbline/model/words"
)

// Distance is how two names differ. The nearer is the smaller.
type Distance int

// The distances.
const (
	Same      Distance = iota
	Respelled          // in case, punctuation or width
	OtherUnit          // in the unit at the end
	Mistyped           // by one letter of a long word, or by two letters swapped
	Longer             // one has words before or after the other, as an organisation's prefix is
	Unnamed            // one is the stand-in for no name
	Far
)

// standIn is the name of a model or a config that nothing names.
const standIn = "default"

// Name is a name, taken apart once for many comparisons.
type Name struct {
	Text     string
	parts    []string // its runs of letters, and of digits
	letters  string   // all of those, with a mark between two numbers
	unitless []string
}

// New takes a name apart.
func New(text string) Name {
	n := Name{Text: text}
	for _, word := range quantity.Words(words.Narrow(text)) {
		n.parts = append(n.parts, splitDigits(word)...)
	}
	for i, part := range n.parts {
		if i > 0 && isNumber(part) && isNumber(n.parts[i-1]) {
			n.letters += "."
		}
		n.letters += part
	}
	n.unitless = n.parts
	for len(n.unitless) > 1 && isUnitWord(n.unitless[len(n.unitless)-1]) {
		n.unitless = n.unitless[:len(n.unitless)-1]
	}
	return n
}

func isUnitWord(word string) bool {
	_, isUnit := quantity.UnitOf(word)
	return isUnit || word == "per"
}

func isNumber(part string) bool { return part[0] >= '0' && part[0] <= '9' }

func splitDigits(word string) []string {
	var parts []string
	start := 0
	for i := 1; i < len(word); i++ {
		if isNumber(word[i:]) != isNumber(word[start:]) {
			parts = append(parts, word[start:i])
			start = i
		}
	}
	return append(parts, word[start:])
}

// To says how far another name is. Names with different numbers in the same place, as p50 and p95, are Far.
func (n Name) To(other Name) Distance {
	switch {
	case n.Text == other.Text:
		return Same
	case len(n.parts) == 0 || len(other.parts) == 0:
		return Far
	case n.letters == other.letters:
		return Respelled
	case slices.Equal(n.unitless, other.unitless):
		return OtherUnit
	case differByTypo(n.unitless, other.unitless):
		return Mistyped
	case holds(n.parts, other.parts) || holds(other.parts, n.parts):
		return Longer
	case n.Text == standIn || other.Text == standIn:
		return Unnamed
	}
	return Far
}

func holds(long, short []string) bool {
	for start := 0; start+len(short) <= len(long); start++ {
		if slices.Equal(long[start:start+len(short)], short) {
			return true
		}
	}
	return false
}

func differByTypo(a, b []string) bool {
	if len(a) != len(b) {
		return false
	}
	at := -1
	for i := range a {
		if a[i] != b[i] && at >= 0 {
			return false
		}
		if a[i] != b[i] {
			at = i
		}
	}
	return at >= 0 && !isNumber(a[at]) && !isNumber(b[at]) && isTypo([]rune(a[at]), []rune(b[at]))
}

// isTypo leaves short words alone, since ttft and ttfp are different things.
func isTypo(a, b []rune) bool {
	const shortestSwapped, shortestMistyped = 4, 5
	length := max(len(a), len(b))
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 && len(b) == 2 {
		return length >= shortestSwapped && a[0] == b[1] && a[1] == b[0]
	}
	return length >= shortestMistyped && len(a) <= 1 && len(b) <= 1
}

// Fold is equal for names that differ only in case, width or trailing punctuation.
func Fold(text string) string {
	isTrailing := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(".,;:!_-/。、", r) }
	return strings.ToLower(strings.TrimRightFunc(words.Narrow(text), isTrailing))
}
