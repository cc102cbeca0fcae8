// Package private keeps secrets out of the texts that a review, a PR body or an issue takes from results.
package private

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Hidden stands for a value that is not shown.
const Hidden = "(hidden)"

// secretWord ends the name of a secret, or a word of it: api_key and HF_TOKEN have one, and max_tokens has none.
const secretWord = `(key|token|secret|passw(or)?d|pass|pwd|auth|authorization|credentials?|cookie|bearer|` +
	`sig|signature|session|headers?|dsn)`

var (
	namesSecret = regexp.MustCompile(`(?i)` + secretWord + `([^a-z]|$)`)
	smallValue  = regexp.MustCompile(`(?i)^(|-?\d{1,5}(\.\d+)?|true|false)$`)
	userAtHost  = regexp.MustCompile(`\S@`)
	// plainWord is a name, a number or a relative path. It is no address, absolute path or user@host.
	plainWord = regexp.MustCompile(`^(-*|\.)[\pL\pN][\pL\pN._+~%-]*(/[\pL\pN._+~%-]+)*(:\d+)?$`)
)

// Value returns a setting's value if it is plainly harmless, and else Hidden. It is harmless if it is a small number,
// or a few plain words of which none looks generated, and none, nor the setting's name, speaks of a secret.
func Value(name, value string) string {
	const longest = 100
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` ,=()[]"@`, r) })
	isOdd := func(word string) bool { return !plainWord.MatchString(word) || looksGenerated(word) }
	isPlain := len(value) <= longest && !slices.ContainsFunc(words, isOdd) && !userAtHost.MatchString(value)
	if smallValue.MatchString(value) || isPlain && !namesSecret.MatchString(name+" "+value) {
		return value
	}
	return Hidden
}

// InName is Value for a setting that is part of a series' name. A short digest keeps two hidden paths or addresses
// apart. A secret gets none, so that renewing it does not rename the series.
func InName(name, value string) string {
	if shown := Value(name, value); shown != Hidden || namesSecret.MatchString(name+" "+value) {
		return shown
	}
	digest := sha256.Sum256([]byte(value))
	return fmt.Sprintf("(hidden-%x)", digest[:2])
}

// looksGenerated is true of a text with a long run of letters and digits, as tokens have and words do not.
func looksGenerated(text string) bool {
	const longestMixed, longestWord = 11, 40
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return slices.ContainsFunc(strings.FieldsFunc(text, isBreak), func(run string) bool {
		isMixed := strings.ContainsFunc(run, unicode.IsDigit) && strings.ContainsFunc(run, unicode.IsLetter)
		return len(run) > longestWord || isMixed && len(run) > longestMixed
	})
}

// argument is a shell word, or the rest of one.
const argument = `('[^']*'|"[^"]*"|[^\s'"&,}]+)`

// inCommands are the places for a secret in a command. What the first group matches stays.
var inCommands = []*regexp.Regexp{
	regexp.MustCompile(`(://)[^\s/]*@`),
	regexp.MustCompile(`(://[^\s?'"]*\?)[^\s'"]+`),
	regexp.MustCompile(`((?:^|\s)(?:-H|--header)[ =]*['"][\w-]+: *)[^'"]+`),
	regexp.MustCompile(`((?:^|\s)(?:-u|--user|-a)[ =]*)['"]?[^\s:]*:\S+`),
	regexp.MustCompile(`(?i)(` + secretWord + `\\?['"]?(?:=|: *))(?:(?:bearer|basic|token)\\? +)?` + argument),
	regexp.MustCompile(`(?i)((?:\s--?[\w-]*` + secretWord + `|\bbearer) +)` + argument),
	regexp.MustCompile(`(^|[\s='"<>])(?:(?:/[\w/.-]*)?/(?:home|Users)|/root|\w:\\Users)[/\\](?:[^\s'"]*[/\\])?`),
}

var longRun = regexp.MustCompile(`[\w+-]{24,}`)

// Command returns a command line, to name a series by, with "…" for its passwords, queries, headers, tokens and home
// folders. The name is then the same after a token is renewed.
func Command(line string) string {
	for _, place := range inCommands {
		line = place.ReplaceAllString(line, "${1}…")
	}
	return longRun.ReplaceAllStringFunc(line, func(word string) string {
		if looksGenerated(word) {
			return "…"
		}
		return word
	})
}
