package quantity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	magnitudeWords = strings.Fields(`k m g t mm mn mio mil mln bn bln mrd tsd kilo mega giga ki mi gi ti
		hundred hundreds thousand thousands million millions billion billions trillion trillions
		lakh lakhs crore 千 万 亿`)
	// otherUnits are never converted: all of a metric's values must have the same one.
	otherUnits  = strings.Fields(`x w kw j kj wh kwh hz khz mhz ghz db count times points`)
	otherCounts = strings.Fields(`op token qps rps tps iops pps msg msgs messages queries elem elems elements events
		packets records txn iter lines`)
	factor      = regexp.MustCompile(`^x?(\d*0|\d+[km]|\d+e\d+)[sx]?$`)
	bitsOrBytes = regexp.MustCompile(`\b[KMGT]b\b`)
)

// isPrefixedCount is true of words such as "ktok" and "mops".
func isPrefixedCount(word string) bool {
	isCount := slices.Contains(countWords, word[1:]) || slices.Contains(otherCounts, word[1:])
	return isCount && (word[0] == 'k' || word[0] == 'm' || word[0] == 'g')
}

// scales reports whether a unit's word multiplies the number, as in "k tokens", "ktok" and "x1000".
func scales(word string) bool {
	return isPrefixedCount(word) || slices.Contains(magnitudeWords, word) || factor.MatchString(word)
}

// unitWordsOf returns the words of a metric's name that may be part of its unit. A lone k, m or b counts only at either
// end, since those of top_k_qps and q4_k_m_qps multiply nothing.
func unitWordsOf(metric string) []string {
	words := Words(metric)
	var kept []string
	for i, word := range words {
		isLast := i == len(words)-1 && i > 0 && !slices.Contains([]string{"top", "at", "k"}, words[i-1])
		isMultiplier := len(word) == 1 && (scales(word) || word == "b")
		if !isMultiplier || i == 0 || isLast {
			kept = append(kept, word)
		}
	}
	return kept
}

// CheckScale refuses a unit with a multiplier, such as "k tokens/s", unless the metric's name has it too. A multiplier
// has several readings: "m" is a million, a thousandth or a minute.
func CheckScale(unit, metric string) error {
	if bitsOrBytes.MatchString(unit) && !strings.Contains(metric, unit) {
		return fmt.Errorf("%q could be bits or bytes; write it as MB or Mbit", unit)
	}
	named := unitWordsOf(metric)
	written := Words(strings.TrimPrefix(strings.ToLower(unit), "t/")) // t/s is tokens a second
	for _, word := range named {
		if isPrefixedCount(word) && !slices.Contains(written, word) {
			return fmt.Errorf("%q is not the %s of the name; correct the unit", unit, word)
		}
	}
	for _, word := range written {
		if scales(word) && !slices.Contains(named, word) {
			return fmt.Errorf("%s multiplies the number, and is not read; write the number in full", Quote(unit))
		}
	}
	return nil
}

// CheckSuffix refuses what follows a number in its cell, unless it is a unit or names what the metric counts.
func CheckSuffix(cell, suffix, metric string) error {
	if err := CheckScale(suffix, metric); err != nil {
		return fmt.Errorf("in %s, %w", Quote(cell), err)
	}
	_, isUnit := ReadUnit(suffix)
	if !isUnit && !NamesCount(suffix, metric) && !slices.Contains(otherUnits, strings.ToLower(suffix)) {
		return fmt.Errorf("%s ends in no known unit; write the number alone", Quote(cell))
	}
	return nil
}

// NamesCount reports whether a unit only says what is counted, as "tokens" does, or repeats the metric's name.
func NamesCount(unit, metric string) bool {
	named := unitWordsOf(metric)
	isOther := func(word string) bool { return !slices.Contains(countWords, word) && !slices.Contains(named, word) }
	return len(Words(unit)) > 0 && !slices.ContainsFunc(Words(unit), isOther)
}
