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
	// namesChoice matches the settings that choose among public things, such as kv_cache_dtype or tokenizer_id.
	namesChoice = regexp.MustCompile(`(?i)(type|precision|quant(ization)?|backend|engine|algorithm|policy|` +
		`mode|profile|scenario|workload|lengths|modalities|dataset|model|tokenizer(_id)?|version|python|runtime|` +
		`compiler|\b(go)?(os|arch)|platform|device|[cg]pu|region|branch)$`)
	smallValue = regexp.MustCompile(`(?i)^(|-?\d{1,5}(\.\d+)?|true|false|on|off)$`)
	userAtHost = regexp.MustCompile(`\S@`)
	// numbersAndSwitches matches "8", "off" and "batch=8 jit=true".
	numbersAndSwitches = regexp.MustCompile(`(?i)^(([\w.-]+=)?(-?[\d.]+(e[+-]?\d+)?|true|false|on|off)( |$))*$`)
	// plainWord is a name, a number or a relative path. It is no address, absolute path or user@host.
	plainWord = regexp.MustCompile(`^(-*|\.)[\pL\pN][\pL\pN._+~%-]*(/[\pL\pN._+~%-]+)*(:\d+)?$`)
)

// Value returns a setting's value if it is a number or a switch, and no secret, or else Hidden. Nothing in a word
// tells a password from a mode, so plain words are shown only under a name that is known to be harmless.
func Value(name, value string) string {
	mayShow := numbersAndSwitches.MatchString(value) || namesChoice.MatchString(name)
	if mayShow && InName(name, value) == value {
		return value
	}
	return Hidden
}

// InName returns what stands for a setting in the name of a series, which has to tell it from others: the value, if
// that is a few plain words and no secret's. A short digest keeps two hidden paths or addresses apart. A secret gets
// none, so that renewing it does not rename the series.
func InName(name, value string) string {
	switch {
	case smallValue.MatchString(value):
		return value
	case namesSecret.MatchString(name + " " + value):
		return Hidden
	case isPlain(value):
		return value
	}
	digest := sha256.Sum256([]byte(value))
	return fmt.Sprintf("(hidden-%x)", digest[:2])
}

func isPlain(value string) bool {
	const longest = 100
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(` ,=()[]"@`, r) })
	isOdd := func(word string) bool { return !plainWord.MatchString(word) || looksGenerated(word) }
	return len(value) <= longest && !slices.ContainsFunc(words, isOdd) && !userAtHost.MatchString(value)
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
	regexp.MustCompile(`(\b(?:(?:mysql\w*|mariadb|sshpass)\b.*? -p|redis-\w+\b.*? -a|curl\b.*? -b) *)` + argument),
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
