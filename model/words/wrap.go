package words

import (
	"regexp"
	"strings"
)

// piece is a word, or a command in backticks with whatever touches it. It is empty between two spaces.
var piece = regexp.MustCompile("(?:`[^`]*`|[^ ])*")

// pieces splits text where a line may break: at its spaces, but not inside a command in backticks that fits a line.
// A hyphen is no such place, since it may belong to a flag, a name or a negative number.
func pieces(text string, fits func(string) bool) (all []string) {
	for _, one := range piece.FindAllString(text, -1) {
		if strings.Contains(one, " ") && !fits(one) {
			all = append(all, strings.Split(one, " ")...)
		} else {
			all = append(all, one)
		}
	}
	return all
}

// Wrap fills lines with the pieces of a text. A word that is too long for any line gets one to itself.
func Wrap(text string, fits func(line string) bool) []string {
	var lines []string
	for _, next := range pieces(text, fits) {
		switch last := len(lines) - 1; {
		case last >= 0 && fits(lines[last]+" "+next):
			lines[last] += " " + next
		case last < 0 || next != "":
			lines = append(lines, next)
		}
	}
	return lines
}
