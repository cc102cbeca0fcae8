package match

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/words"
)

// nameNearest tells each row without any run of the nearest name that has some. The used hardware feeds a bucket.
func (b *caseBuilder) nameNearest(runs hardwareRuns, used map[string]bool) {
	metricsOn := map[string]*spareNames{} // by hardware
	hasValues := func(own model.Series) bool { return len(own.Values) > 0 }
	for _, row := range b.rows {
		if len(runs) == 0 || row.Addable || slices.ContainsFunc(row.AllSeries, hasValues) {
			continue
		}
		var isLikely bool
		if label := b.hardwareFor(row.Bucket, runs); runs[label] == nil && label != "" {
			others := slices.DeleteFunc(runs.labels(), func(label string) bool { return used[label] })
			row.Nearest = b.adviceOnHardware(label, others)
			isLikely = row.Nearest != ""
		} else if !hasMetric(runs[label], row.Metric) {
			if metricsOn[label] == nil {
				metricsOn[label] = b.spareMetrics(runs[label])
			}
			row.Nearest, isLikely = b.adviceOnMetric(row.Metric, metricsOn[label])
		}
		if isLikely {
			b.notes = append(b.notes, model.Warning{File: row.File, Message: row.Nearest})
		}
	}
}

const nearestAdvice = "no result has the %s %q; the nearest is %q; if they are the same%s, %s"

// adviceOnHardware ends with a line for the configuration. It is "" if no other label is likely to be meant.
func (b *caseBuilder) adviceOnHardware(wanted string, others []string) string {
	const kind = series.HardwareName
	if nearest := newSpareNames(others).nearest(wanted); nearest != "" {
		return fmt.Sprintf(nearestAdvice, kind, wanted, nearest, "", kind.AliasSetting(nearest, wanted, b.Config))
	}
	if !slices.Contains(others, "") {
		return ""
	}
	const unnamed = "no result has the hardware %q, and some name none; if they ran on it, " +
		"add under [hardware] in plumbline.toml: default = %s"
	return fmt.Sprintf(unnamed, wanted, jsontree.Quote(wanted))
}

// adviceOnMetric names the nearest metric that could be converted, or else lists those without a baseline.
func (b *caseBuilder) adviceOnMetric(wanted string, spare *spareNames) (advice string, isLikely bool) {
	const kind, mostListed = series.MetricName, 5
	nearest := spare.nearest(wanted)
	if _, err := b.Config.Rescale(1, nearest, wanted); nearest != "" && err == nil {
		unit, isKnown := b.Config.Unit(wanted)
		proviso := ""
		if other, otherIsKnown := b.Config.Unit(nearest); isKnown != otherIsKnown {
			proviso = " and both in " + cmp.Or(unit.Name, other.Name)
		}
		setting := kind.AliasSetting(nearest, wanted, b.Config)
		return fmt.Sprintf(nearestAdvice, kind, wanted, nearest, proviso, setting), true
	}
	if len(spare.names) == 0 {
		return "", false
	}
	const others = `no run has the metric %s; without a baseline are %s; ` +
		`if one is the same, join it under [aliases] in plumbline.toml, as metric."ITS NAME" = %[1]s`
	return fmt.Sprintf(others, jsontree.Quote(wanted), words.Some(spare.names, mostListed, ", ")), false
}

func hasMetric(loads [][]*results.Result, metric string) bool {
	has := func(result *results.Result) bool { return slices.Contains(result.Metrics, metric) }
	return slices.ContainsFunc(loads, func(found []*results.Result) bool { return slices.ContainsFunc(found, has) })
}

// spareMetrics returns the metrics of some runs that the case has no baseline for.
// It offers none from a harness whose own gate needs the exact name, which an alias would hide.
func (b *caseBuilder) spareMetrics(loads [][]*results.Result) *spareNames {
	measured := map[string]bool{}
	for _, result := range slices.Concat(loads...) {
		for _, metric := range result.Metrics {
			if !result.Subject.ExactMetrics {
				measured[metric] = true
			}
		}
	}
	for _, metric := range b.baselineCase.Metrics() {
		delete(measured, metric)
	}
	return newSpareNames(sortedKeys(measured))
}

// spareNames are names that results have, and no baseline. Looking one up is for advice: nothing is joined by it.
type spareNames struct {
	names []string          // quoted
	byKey map[string]string // the first name with each of its keys
}

func newSpareNames(sorted []string) *spareNames {
	s := &spareNames{names: words.Each(sorted, strconv.Quote), byKey: map[string]string{}}
	for _, keysOf := range []func(string) []string{looseKeys, exactKeys} { // an exact key wins
		for _, name := range slices.Backward(sorted) {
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
