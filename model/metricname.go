package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"plumbline/model/quantity"
)

// NamesMetric reports whether a name can only be a measurement's, whichever way that is better.
// A word such as "time" or "runtime" is not enough: it may as well hold a clock reading or a version.
func NamesMetric(name string) bool {
	words := quantity.Words(name)
	unit, _ := quantity.UnitOf(name)
	hasTellingWord := speedWords.hasAny(words) || delayWords.hasAny(words) || slices.Contains(words, "memory")
	return hasTellingWord || unit.IsRate() || namesTimeUnit(words) || CountsAllocations(name)
}

// CountsAllocations is true of Go's B/op and allocs/op, for which 0 is the best result and not a crash.
func CountsAllocations(metric string) bool {
	name := strings.Join(quantity.Words(metric), " ")
	return name == "b per op" || name == "bytes per op" || name == "allocs per op"
}

// DirectionOf reads a direction from the words of a metric's name. A name that
// points both ways, or neither, or that some word casts doubt on, has none.
func DirectionOf(metric string) Direction {
	direction, known := directions.Load(metric)
	if !known {
		direction = directionOfName(metric)
		directions.Store(metric, direction)
	}
	return direction.(Direction)
}

// directions remembers DirectionOf, since thousands of series share a few names.
var directions sync.Map

func directionOfName(metric string) Direction {
	words := quantity.Words(strings.ReplaceAll(metric, "%", " pct "))
	if isDoubtful(words) {
		return ""
	}
	what, per := splitAtPer(words)
	switch {
	case CountsAllocations(metric):
		return Lower
	case metric == "file_size_bytes": // Bencher's measure; spelled otherwise, a file's size may be a setting
		return Lower
	case len(per) == 0:
		return directionOfAmount(what)
	case quantity.IsTimeUnit(per[0]):
		return directionOfRate(what, per)
	}
	return directionOfQuotient(what, per)
}

// countsErrorStatus matches a rate of HTTP errors, such as http_500_rps, which reads like a rate of work.
var countsErrorStatus = regexp.MustCompile(`\b(http|status|code) ?[45](\d\d| ?xx)\b`)

func isDoubtful(words []string) bool {
	name := strings.Join(words, " ")
	isPunctual := strings.HasSuffix(name, " in time") || strings.HasSuffix(name, " on time")
	if name == "start time" || name == "end time" || isPunctual || countsErrorStatus.MatchString(name) {
		return true
	}
	for i, word := range words {
		rest := words[i+1:]
		switch {
		case word == "between" && productWords.hasAny(rest), word == "epoch" && i == 0:
		case doubtWords[word]:
			return true
		case word == "to" && (badWords.hasAny(rest) || badOutcomes.hasAny(rest) || slices.Contains(rest, "live")):
			return true // a long time to failure is good
		}
	}
	return false
}

// splitAtPer parts a name into what is measured and what it is divided by. tokens_s is tokens per second.
func splitAtPer(words []string) (what, per []string) {
	for i, word := range words {
		isSecond := word == "s" || word == "sec" || word == "second"
		switch {
		case word == "per":
			return words[:i], words[i+1:]
		case i > 0 && isSecond && isCounted(words[:i]):
			return words[:i], words[i:]
		}
	}
	return words, nil
}

// isCounted reports whether the words end in something that may be counted by the second.
func isCounted(words []string) bool {
	last := words[len(words)-1]
	if delayWords.hasAny(words) || slices.Contains(words, "time") {
		return false
	}
	return isPlural(last) || slices.Contains([]string{"tok", "req", "img", "it", "msg"}, last) || isSizeUnit(last)
}

func isPlural(word string) bool {
	isSingular := strings.HasSuffix(word, "ss") || strings.HasSuffix(word, "us") || strings.HasSuffix(word, "is")
	return strings.HasSuffix(word, "s") && !isSingular
}

func isSizeUnit(word string) bool {
	unit, _ := quantity.ReadUnit(word)
	return unit.IsSize()
}

// directionOfAmount judges a name that divides by nothing.
func directionOfAmount(words []string) Direction {
	isShare := shareWords.hasAny(words)
	gain := speedWords.hasAny(words) || meritWords.hasAny(words) || isShare && goodOutcomes.hasAny(words)
	harm := badWords.hasAny(words) || isShare && badOutcomes.hasAny(words)
	switch {
	case gain && (harm || isBurdened(words)), gain && isShare && speedWords.hasAny(words):
		return ""
	case gain:
		return Higher
	case harm && (slices.Contains(words, "score") || !endsInHarm(words) && !namesCost(words)):
		return ""
	case harm:
		return Lower
	case isShare, slices.Contains(words, "timeout"), !namesCost(words):
		return ""
	}
	return Lower
}

// isBurdened reports whether a name that tells of a gain also tells of something unwanted.
func isBurdened(words []string) bool {
	return delayWords.hasAny(words) || costWords.hasAny(words) || burdenWords.hasAny(words) ||
		badOutcomes.hasAny(words) || namesTimeUnit(words)
}

// namesCost reports whether the words name time, memory or work that was spent.
func namesCost(words []string) bool {
	hasUnit := namesTimeUnit(words)
	hasLength := slices.Contains(words, "duration") || slices.Contains(words, "length")
	switch {
	case delayWords.hasAny(words):
		return hasUnit || !tallyWords.hasAny(words)
	case mediaWords.hasAny(words) && (hasLength || hasUnit && endsAfter(words, mediaWords)):
		return false // an amount of output, though its unit is a time
	case hasUnit:
		return costWords.hasAny(words) || !mayBeRate(words)
	case artifactWords.hasAny(words) && slices.Contains(words, "size"):
		return true
	case len(words) > 2 && words[0] == "time" && words[1] == "to":
		return true
	}
	return endsAfter(words, costWords) || costWords.hasAny(words) && slices.ContainsFunc(words, isSizeUnit)
}

// mayBeRate is true of names such as token_s and ops_ms, which may have lost a "per".
func mayBeRate(words []string) bool {
	if len(words) != 2 {
		return false
	}
	isSecond := words[1] == "s" || words[1] == "sec"
	return words[0] == "ops" || isSecond && (productWords[words[0]] || workWords[words[0]])
}

// endsAfter reports whether a word of the sets is followed by nothing that could change its meaning.
func endsAfter(words []string, sets ...wordSet) bool {
	for _, word := range slices.Backward(words) {
		if slices.ContainsFunc(sets, func(set wordSet) bool { return set[word] }) {
			return true
		}
		isUnit := quantity.IsTimeUnit(word) || isSizeUnit(word) || shareWords[word] || word == "count"
		if !isPlain(word) && !isUnit {
			return false
		}
	}
	return false
}

// endsInHarm is true of "errors" and "dropped_frames", and not of "error_detection".
func endsInHarm(words []string) bool {
	isThing := func(word string) bool { return workWords[word] || productWords[word] }
	return endsAfter(slices.DeleteFunc(slices.Clone(words), isThing), badWords, badOutcomes)
}

// isPlain is true of words such as "mean" and "p99".
func isPlain(word string) bool {
	number := strings.TrimPrefix(word, "p")
	return plainWords[word] || number != "" && unicode.IsDigit(rune(number[0]))
}

// directionOfRate judges so much of something in a unit of time. It depends on whether that thing is wanted.
func directionOfRate(what, per []string) Direction {
	all := slices.Concat(what, per[1:])
	harm := badWords.hasAny(all) || badOutcomes.hasAny(all)
	switch {
	case len(what) == 0:
		return ""
	case harm && !speedWords.hasAny(all) && endsInHarm(what):
		return Lower
	case harm, isBurdened(all), shareWords.hasAny(per):
		return ""
	case speedWords.hasAny(what), isWork(what):
		return Higher
	}
	return ""
}

// isWork reports whether the words name something of which more is wanted.
func isWork(words []string) bool {
	isKnown := func(word string) bool { return workWords[word] || isPlain(word) }
	if slices.ContainsFunc(words, func(word string) bool { return !isKnown(word) }) {
		return endsAfter(words, productWords) && !slices.ContainsFunc(words, unwantedProduct.has)
	}
	return workWords.hasAny(words)
}

// directionOfQuotient judges so much of something for each of another thing, which is no unit of time.
func directionOfQuotient(what, per []string) Direction {
	switch {
	case slices.Equal(what, []string{"instructions"}) && per[0] == "cycle":
		return Higher
	case badWords.hasAny(per), badOutcomes.hasAny(per), shareWords.hasAny(per), costWords[per[0]], per[0] == "cycle":
		return ""
	case len(what) == 1 && quantity.IsTimeUnit(what[0]):
		return directionOfAmount([]string{"time", what[0]})
	}
	if direction := directionOfAmount(what); direction != "" {
		return direction
	}
	// The measurement may come last, as in per_token_latency, or the time, as in tokens_per_gpu_per_second.
	if at := slices.Index(per, "per"); at >= 0 && at+1 < len(per) && quantity.IsTimeUnit(per[at+1]) {
		return directionOfRate(what, per[at+1:])
	}
	isCount := len(what) > 0 && (isPlural(what[len(what)-1]) || workWords.hasAny(what) || productWords.hasAny(what))
	if isCount || speedWords.hasAny(what) || meritWords.hasAny(what) || mediaWords.hasAny(what) {
		return ""
	}
	if last := per[len(per)-1]; last == "hour" || last == "minute" || last == "second" {
		return ""
	}
	return directionOfAmount(per)
}

// namesTimeUnit reports whether the words of a metric's name hold a unit of time. "min" is taken for a minimum,
// and the first word is a unit only alone or in such as ns/op.
func namesTimeUnit(words []string) bool {
	for i, word := range words {
		mayBeUnit := i > 0 || len(words) == 1 || words[1] == "per"
		isRegion := word == "us" && i+1 < len(words) && !isPlain(words[i+1])
		if mayBeUnit && word != "min" && !isRegion && quantity.IsTimeUnit(word) {
			return true
		}
	}
	return false
}
