package match

import (
	"slices"
	"strings"
	"unicode"

	"plumbline/model/quantity"
	"plumbline/model/words"
)

// spareNames are names that results have, and no baseline. Looking one up is for advice: nothing is joined by it.
type spareNames struct {
	names []string          // sorted
	byKey map[string]string // the first name with each of its keys
}

func newSpareNames(names []string) *spareNames {
	s := &spareNames{names: slices.Compact(slices.Sorted(slices.Values(names))), byKey: map[string]string{}}
	for _, keysOf := range []func(string) []string{looseKeys, exactKeys} { // an exact key wins
		for _, name := range slices.Backward(s.names) {
			for _, key := range keysOf(name) {
				s.byKey[key] = name
			}
		}
	}
	return s
}

// nearest returns a name that shares a key with the wanted one; "" if none does.
func (s *spareNames) nearest(wanted string) string {
	for _, key := range slices.Concat(exactKeys(wanted), looseKeys(wanted)) {
		if name := s.byKey[key]; name != "" && key != "" {
			return name
		}
	}
	return ""
}

func wordsOf(name string) []string { return quantity.Words(words.Narrow(name)) }

// exactKeys are equal for names that differ in case, punctuation, width, or an organisation's prefix.
func exactKeys(name string) []string {
	keys := []string{strings.Join(wordsOf(name), "")}
	if _, rest, hasPrefix := strings.Cut(name, "/"); hasPrefix && !strings.Contains(name, " / ") {
		keys = append(keys, strings.Join(wordsOf(rest), ""))
	}
	return keys
}

// looseKeys are a name without its unit, without one letter of a long word, and each word like the H100 of
// "NVIDIA H100 80GB". Digits and short words stay, since p50 and p95, or ttft and ttfp, are different things.
func looseKeys(name string) []string {
	const shortestMistyped = 5
	parts := wordsOf(name)
	for len(parts) > 1 && isUnitWord(parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	keys := []string{strings.Join(parts, "")}
	for i, part := range parts {
		letters := []rune(part)
		for at, letter := range letters {
			if len(letters) >= shortestMistyped && unicode.IsLetter(letter) {
				shorter := string(letters[:at]) + string(letters[at+1:])
				keys = append(keys, strings.Join(parts[:i], "")+shorter+strings.Join(parts[i+1:], ""))
			}
		}
	}
	for _, field := range strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '-' }) {
		if strings.ContainsFunc(field, unicode.IsDigit) && unicode.IsUpper([]rune(field)[0]) {
			keys = append(keys, strings.ToLower(field))
		}
	}
	return keys
}

func isUnitWord(word string) bool {
	_, isUnit := quantity.UnitOf(word)
	return isUnit || word == "per"
}
