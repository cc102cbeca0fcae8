package quantity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	magnitudeWords = strings.Fields(`k m g t mm mn mio mil mln bn bln mrd tsd kilo mega giga ki mi gi ti hundred hundreds
		thousand thousands million millions billion billions trillion trillions lakh lakhs crore 千 万 亿`)
	// otherUnits are never converted, and never scale the number before them.
	otherUnits  = strings.Fields(`x w j hz db count times points`)
	bitsOrBytes = regexp.MustCompile(`\b[KMGT]b\b`)
)

// scales reports whether a unit's word multiplies the number, as in "k tokens", "ktok" and "x1000".
func scales(word string) bool {
	isPrefixedCount := len(word) > 1 && strings.Contains("kmg", word[:1]) && slices.Contains(countWords, word[1:])
	return isPrefixedCount || slices.Contains(magnitudeWords, word) || strings.ContainsAny(word, "0123456789")
}

// CheckScale refuses a unit that changes the size of the number in a way that the metric's name does not repeat.
// Such a unit has several readings: "m" is a million, a thousandth or a minute.
func CheckScale(unit, metric string) error {
	if bitsOrBytes.MatchString(unit) && !strings.Contains(metric, unit) {
		return fmt.Errorf("%q could be bits or bytes; write it as MB or Mbit", unit)
	}
	named := Words(metric)
	for _, word := range Words(unit) {
		if scales(word) && !slices.Contains(named, word) {
			return fmt.Errorf("%q multiplies the number, and is not read; write the number in full", unit)
		}
	}
	return nil
}

// CheckSuffix refuses what follows a number in its cell, unless it is a unit or names what the metric counts.
func CheckSuffix(cell, suffix, metric string) error {
	if err := CheckScale(suffix, metric); err != nil {
		return fmt.Errorf("in %q, %w", cell, err)
	}
	_, isUnit := ReadUnit(suffix)
	if !isUnit && !NamesCount(suffix, metric) && !slices.Contains(otherUnits, strings.ToLower(suffix)) {
		return fmt.Errorf("%q ends in %q, which is no known unit; write the number alone", cell, suffix)
	}
	return nil
}

// NamesCount reports whether a unit only says what is counted, as "tokens" does, or repeats the metric's name.
func NamesCount(unit, metric string) bool {
	named := Words(metric)
	isOther := func(word string) bool { return !slices.Contains(countWords, word) && !slices.Contains(named, word) }
	return len(Words(unit)) > 0 && !slices.ContainsFunc(Words(unit), isOther)
}
