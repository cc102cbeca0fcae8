// Package meaning reads what the name of a metric or a column says:
// whether it is a measurement, a setting or a remark, and which way is better.
package meaning

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"plumbline/model"
	"plumbline/model/quantity"
)

// IsMetric reports whether a name can only be a measurement's, whichever way that is better.
// A word such as "time" or "runtime" is not enough: it may as well hold a clock reading or a version.
func IsMetric(name string) bool {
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

// Direction reads a direction from the words of a metric's name. A name that
// points both ways, or neither, or that some word casts doubt on, has none.
func Direction(metric string) model.Direction {
	direction, known := directions.Load(metric)
	if !known {
		direction = directionOfName(metric)
		directions.Store(metric, direction)
	}
	return direction.(model.Direction)
}

// directions remembers Direction, since thousands of series share a few names.
var directions sync.Map

var (
	// percentile matches the 95% of latency_95%, which does not make it a share.
	percentile = regexp.MustCompile(`\b\d\d+ ?pct\b|\bpct \d+`)
	// doubtPhrase matches a clock reading, punctuality, a rate of HTTP errors, and a time that is better long.
	doubtPhrase = regexp.MustCompile(`^(start|end) time$|\b(in|on) time$|\b(http|status|code) ?[45](\d\d| ?xx)\b|` +
		`\bto .*\b(fail|error|crash|timeout|oom|live)`)
	// soundPhrase matches where a word of doubt casts none.
	soundPhrase = regexp.MustCompile(`^epoch |between (output )?tokens?`)
)

func directionOfName(metric string) model.Direction {
	name := strings.Join(quantity.Words(strings.ReplaceAll(metric, "%", " pct ")), " ")
	name = soundPhrase.ReplaceAllString(percentile.ReplaceAllString(name, "p"), "p ")
	words := strings.Fields(name)
	what, per := splitAtPer(words)
	switch {
	case doubtWords.hasAny(words) || doubtPhrase.MatchString(name):
		return ""
	case CountsAllocations(metric), metric == "file_size_bytes": // Bencher's; any other file's size may be a setting
		return model.Lower
	case strings.HasSuffix(name, "instruction count"), strings.HasSuffix(name, "cycle count"):
		return model.Lower
	case name == "instructions per cycle":
		return model.Higher
	case len(per) == 0 && isTotal(words):
		return ""
	case len(per) == 0:
		return directionOfAmount(what)
	case quantity.IsTimeUnit(per[0]):
		return directionOfRate(what, per)
	}
	return directionOfQuotient(what, per)
}

// isTotal is true of a cost that adds up over a run, as total_alloc_bytes, gc_time_ms and request_duration_sum do.
// In a run of fixed length it grows with throughput. total_time is the length itself, and gc_pause_ms one pause's.
func isTotal(words []string) bool {
	has := func(some ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(some, word) })
	}
	isTime := has("time", "duration") || delayWords.hasAny(words) || namesTimeUnit(words)
	switch {
	case isAboutHarm(words) || speedWords.hasAny(words) || has("mean", "avg", "average", "median", "med", "max", "p"):
		return false
	case has("sum", "cumulative", "count") && isTime:
		return true
	case has("total", "sum", "cumulative"):
		return accruingWords.hasAny(words)
	}
	return has("gc") && isTime && !has("pause", "latency") && !slices.ContainsFunc(words, isPercentile)
}

func isPercentile(word string) bool {
	return len(word) > 1 && word[0] == 'p' && unicode.IsDigit(rune(word[1]))
}

// splitAtPer parts a name into what is measured and what it is divided by. tokens_s is tokens per second.
func splitAtPer(words []string) (what, per []string) {
	if at := slices.Index(words, "per"); at >= 0 {
		return words[:at], words[at+1:]
	}
	at := slices.IndexFunc(words, secondWords.has)
	isTime := delayWords.hasAny(words) || slices.Contains(words, "time")
	if at > 0 && !isTime && (counted.MatchString(words[at-1]) || isSizeUnit(words[at-1])) {
		return words[:at], words[at:]
	}
	return words, nil
}

// counted matches a plural, or the short name of a thing that is counted.
var counted = regexp.MustCompile(`[^sui]s$|^(tok|req|img|it|msg)$`)

func isSizeUnit(word string) bool {
	unit, _ := quantity.ReadUnit(word)
	return unit.IsSize()
}

// isPlain is true of words such as "mean" and "p99", which never turn a name round.
func isPlain(word string) bool {
	number := strings.TrimLeft(word, "pq")
	return plainWords[word] || number == "" || unicode.IsDigit(rune(number[0]))
}

// head returns the word that a name is about: its last, but for plain words, units and any of the ignored sets.
// That of peak_memory_mb is "memory", and that of memory_clock is "clock".
func head(words []string, ignored ...wordSet) string {
	for _, word := range slices.Backward(words) {
		isUnit := quantity.IsTimeUnit(word) || isSizeUnit(word) || shareWords[word] || word == "count"
		if !isPlain(word) && !isUnit && !slices.ContainsFunc(ignored, func(set wordSet) bool { return set[word] }) {
			return word
		}
	}
	return ""
}

// isAboutHarm is true of "errors" and "dropped_frames", and not of "error_detection".
func isAboutHarm(words []string) bool {
	word := head(words, workWords, productWords)
	return badWords[word] || badOutcomes[word]
}

// directionOfAmount judges a name that divides by nothing.
func directionOfAmount(words []string) model.Direction {
	isShare := shareWords.hasAny(words)
	gain := speedWords.hasAny(words) || meritWords.hasAny(words) || isShare && goodOutcomes.hasAny(words)
	harm := badWords.hasAny(words) || isShare && badOutcomes.hasAny(words)
	switch {
	case gain && (isUnwanted(words) || isShare && speedWords.hasAny(words)), harm && slices.Contains(words, "score"):
		return ""
	case gain:
		return model.Higher
	case harm && isAboutHarm(words), !isShare && !slices.Contains(words, "timeout") && namesCost(words):
		return model.Lower
	}
	return ""
}

// isUnwanted reports whether any of the words tells of something of which less is wanted.
func isUnwanted(words []string) bool {
	return namesTimeUnit(words) || slices.ContainsFunc(words, func(word string) bool {
		return delayWords[word] || costWords[word] || burdenWords[word] || badWords[word] || badOutcomes[word]
	})
}

// namesCost reports whether the words name time, memory or work that was spent.
func namesCost(words []string) bool {
	hasUnit, about := namesTimeUnit(words), head(words)
	hasLength := slices.Contains(words, "duration") || slices.Contains(words, "length")
	switch {
	case delayWords.hasAny(words):
		return hasUnit || !tallyWords.hasAny(words)
	case mediaWords.hasAny(words) && hasLength, mediaWords[about]:
		return false // an amount of output, though its unit is a time
	case len(words) == 2 && (words[0] == "ops" || secondWords[words[1]] && (productWords[about] || workWords[about])):
		return false // token_s may have lost a "per"
	case hasUnit, costWords[about], artifactWords.hasAny(words) && slices.Contains(words, "size"):
		return true
	}
	isTimeTo := len(words) > 2 && words[0] == "time" && words[1] == "to"
	return isTimeTo || costWords.hasAny(words) && slices.ContainsFunc(words, isSizeUnit)
}

// directionOfRate judges so much of something in a unit of time. It depends on whether that thing is wanted.
func directionOfRate(what, per []string) model.Direction {
	all := slices.Concat(what, per[1:])
	isUnknown := func(word string) bool { return !workWords[word] && !isPlain(word) }
	isWork := workWords.hasAny(what) && !slices.ContainsFunc(what, isUnknown)
	isProduct := productWords[head(what)] && !unwantedProduct.hasAny(what)
	switch {
	case isAboutHarm(what) && !speedWords.hasAny(all):
		return model.Lower
	case !isUnwanted(all) && !shareWords.hasAny(per) && (speedWords.hasAny(what) || isWork || isProduct):
		return model.Higher
	}
	return ""
}

// directionOfQuotient judges so much of something for each of another thing, which is no unit of time.
func directionOfQuotient(what, per []string) model.Direction {
	isCount := len(what) > 0 && counted.MatchString(what[len(what)-1]) || workWords.hasAny(what) ||
		productWords.hasAny(what) || speedWords.hasAny(what) || meritWords.hasAny(what) || mediaWords.hasAny(what)
	switch at := slices.Index(per, "per"); {
	case badWords.hasAny(per), badOutcomes.hasAny(per), shareWords.hasAny(per), costWords[per[0]], per[0] == "cycle":
		return ""
	case len(what) == 1 && quantity.IsTimeUnit(what[0]): // as ms/op
		return model.Lower
	case directionOfAmount(what) != "":
		return directionOfAmount(what)
	case at >= 0 && at+1 < len(per) && quantity.IsTimeUnit(per[at+1]): // as tokens_per_gpu_per_second
		return directionOfRate(what, per[at+1:])
	case isCount, slices.Contains([]string{"hour", "minute", "second"}, per[len(per)-1]):
		return ""
	}
	return directionOfAmount(per) // as decode_per_token_ms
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
