package sglangdump

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/jsontree"
)

const separators = "_-. "

var (
	// stamp is a date with an optional time, or Unix time.
	stamp = regexp.MustCompile(`(^|[_. -])(20\d\d[-_.]?[01]\d[-_.]?[0-3]\d` +
		`([T_ -]\d\d[-_:.]?\d\d([-_:.]?\d\d)?Z?)?|1\d{9})($|[_. -])`)
	start      = regexp.MustCompile(`(?i)(^|[_. -])(cold|warm|no[_-]?warmup)([_-]?start)?($|[_. -])`)
	secondCopy = regexp.MustCompile(` \(\d+\)$`)
)

// scenarioOf takes from a file's stem any date, and any word that says how it started.
func scenarioOf(file string) (scenario string, cold bool) {
	stem := path.Base(file)
	stem = secondCopy.ReplaceAllString(strings.TrimSuffix(stem, path.Ext(stem)), "")
	scenario = start.ReplaceAllString(stamp.ReplaceAllString(stem, "$1"), "$1")
	return strings.Trim(scenario, separators), saysCold(stem)
}

func saysCold(text string) bool {
	found := start.FindStringSubmatch(text)
	return found != nil && !strings.EqualFold(found[2], "warm")
}

var noWords = []string{"false", "no", "0", "off", "none"}

// isCold reads the tag and the notes, but for the prompt, which may say anything.
func isCold(dump jsontree.Value) bool {
	for key, value := range dump.Get("meta").Members() {
		name, text := strings.ToLower(key.Text()), strings.ToLower(value.Canonical())
		isNo := slices.Contains(noWords, text)
		switch {
		case strings.Contains(name, "prompt"):
		case text == "cold" || text == "cold_start",
			saysCold(name) && (text == "true" || text == "1" || text == "yes"),
			slices.Contains([]string{"warm", "warmup", "warmed_up"}, name) && isNo:
			return true
		}
	}
	return saysCold(dump.Get("tag").Text())
}
