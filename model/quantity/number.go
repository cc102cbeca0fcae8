package quantity

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Mark is a decimal mark, '.' or ','. The zero Mark is unknown.
type Mark byte

// ErrAmbiguousNumber marks a number such as 1,234 whose decimal mark is not known.
var ErrAmbiguousNumber = errors.New("could have a decimal mark or a thousands separator")

var (
	// The groups are the number, its exponent, and its unit.
	numberPattern  = regexp.MustCompile(`^([+-]?[0-9.,]*[0-9][0-9.,]*)([eE][+-]?[0-9]+)?\s*([\pL%][\pL/% ]*)?$`)
	spacedGroups   = regexp.MustCompile(`^[+-]?[0-9]{1,3}([ '’_][0-9]{3})+([^0-9]|$)`)
	groupedPattern = map[Mark]*regexp.Regexp{
		'.': regexp.MustCompile(`^[+-]?([0-9]*|[1-9][0-9]{0,2}(,[0-9]{3})+` +
			`|[1-9][0-9]?(,[0-9]{2})+,[0-9]{3}` + // Indian grouping, as 12,34,567
			`)(\.[0-9]*)?$`),
		',': regexp.MustCompile(`^[+-]?([0-9]*|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]*)?$`),
	}
	lookalikes = strings.NewReplacer("\u2212", "-", "\u00a0", " ", "\u202f", " ", "\u2009", " ")
)

// split separates the parts of a written number.
func split(text string) (digits, exponent, unit string, ok bool) {
	text = strings.TrimSpace(lookalikes.Replace(width.Narrow.String(text)))
	text = strings.TrimPrefix(text, "'") // how a spreadsheet keeps a number as text
	if grouped := spacedGroups.FindString(text); grouped != "" {
		end := strings.LastIndexFunc(grouped, unicode.IsDigit) + 1
		text = strings.NewReplacer(" ", "", "'", "", "’", "", "_", "").Replace(text[:end]) + text[end:]
	}
	parts := numberPattern.FindStringSubmatch(text)
	if parts == nil {
		return "", "", "", false
	}
	return parts[1], parts[2], parts[3], true
}

// MarkOf returns the decimal mark that a written number proves, if it proves one.
func MarkOf(text string) Mark {
	if !strings.ContainsAny(text, ".,") {
		return 0
	}
	digits, exponent, _, ok := split(text)
	point, comma := groupedPattern['.'].MatchString(digits), groupedPattern[','].MatchString(digits)
	switch {
	case !ok:
		return 0
	case point && (!comma || exponent != "" && strings.Contains(digits, ".")):
		return '.'
	case comma && (!point || exponent != ""):
		return ','
	}
	return 0
}

// ParseNumber reads a finite number and the unit after it, if any. Without a mark,
// the text itself must settle which is the decimal mark.
func ParseNumber(text string, mark Mark) (v float64, unit string, err error) {
	if mark == '.' && isBare(text) {
		if v, err := strconv.ParseFloat(text, 64); err == nil {
			return v, "", nil
		}
	}
	digits, exponent, unit, ok := split(text)
	if ok && mark == 0 {
		mark = MarkOf(text)
		if mark == 0 {
			if strings.ContainsAny(digits, ".,") && groupedPattern['.'].MatchString(digits) {
				return 0, "", fmt.Errorf("%q %w", text, ErrAmbiguousNumber)
			}
			mark = '.'
		}
	}
	if !ok || !groupedPattern[mark].MatchString(digits) {
		return 0, "", fmt.Errorf("%s is not a number", Quote(text))
	}
	if mark == ',' {
		digits = strings.ReplaceAll(strings.ReplaceAll(digits, ".", ""), ",", ".")
	}
	v, err = strconv.ParseFloat(strings.ReplaceAll(digits, ",", "")+exponent, 64)
	if err != nil {
		return 0, "", fmt.Errorf("%q is out of range", text)
	}
	return v, strings.TrimSpace(unit), nil
}

func isBare(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return (r < '0' || r > '9') && r != '.' })
}

// ParseTyped reads a value that a person typed for a metric, converting a unit to the
// metric's own. A lone point is always a decimal point; 1,234 is refused.
func ParseTyped(text, metric string) (float64, error) {
	var mark Mark
	if strings.Count(text, ".") == 1 && !strings.Contains(text, ",") {
		mark = '.'
	}
	v, unitName, err := ParseNumber(text, mark)
	if errors.Is(err, ErrAmbiguousNumber) {
		typed := strings.TrimSpace(text)
		asDecimal := strings.ReplaceAll(typed, ",", ".")
		asThousands := strings.ReplaceAll(typed, ",", "")
		return 0, fmt.Errorf("%w; type %s or %s", err, asDecimal, asThousands)
	}
	if err != nil || unitName == "" {
		return v, err
	}
	if err := CheckScale(unitName, metric); err != nil {
		return 0, err
	}
	from, known := ReadUnit(unitName)
	to, stated := UnitOf(metric)
	if !known || !stated {
		return 0, fmt.Errorf("%q cannot be converted for %s; type the number alone", text, metric)
	}
	return Convert(v, from, to)
}

var pathOrAddress = regexp.MustCompile(`^\s*(~|\.*)/|\\|://|\S@`)

// Quote spells, for a message, a text that should have been a number or a date. Messages are published, so one that
// is far from either is left out: it may be an error's text, with a token in it.
func Quote(text string) string {
	const longest, mostLetters = 40, 9
	letters := slices.DeleteFunc([]rune(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(text) > longest || len(letters) > mostLetters {
		return "a long text"
	}
	if pathOrAddress.MatchString(text) {
		return "a path or an address"
	}
	return strconv.Quote(text)
}
