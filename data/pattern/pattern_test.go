package pattern

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"plumbline/data/jsontree"
)

func isNumber(value jsontree.Value) bool { return value.Kind() == jsontree.Number }

// spell gives each number that a spec finds as MODEL|CONFIG|HARDWARE|METRIC=VALUE, or else the error.
func spell(spec Spec, text string) string {
	m, err := spec.Compile()
	if err != nil {
		return err.Error()
	}
	root, _ := jsontree.Parse([]byte(text))
	matches, err := Find(m.NumberPatterns[0], JSON{}, root, isNumber)
	if err != nil {
		return err.Error()
	}
	var found []string
	for _, match := range matches {
		id := m.Name(match.Captures).Identity()
		name := strings.Join([]string{id.Model, id.Config, id.Hardware, id.Metric}, "|")
		found = append(found, fmt.Sprintf("%s=%s", name, match.Node.Raw()))
	}
	return strings.Join(found, "; ")
}

func TestPatternsNameNumbers(t *testing.T) {
	const list = `[{"name": "a", "size": 32, "ms": 1}, {"name": "b", "ms": 2, "on": {"gpu": "L4"}}]`
	for _, c := range []struct{ pattern, text, want string }{
		{"{hardware}/{config}/{metric}", `{"L4": {"a.b": {"t/s": 1, "note": "x"}}}`, "default|a.b|L4|t/s=1"},
		{"{model}/expected_{metric}", `{"m": {"expected_ms": 1, "other": 2, "expected_": 3}}`, "m|default||ms=1"},
		{"{model}::{config}/{metric}", `{"é::b::c": {"ms": 1}}`, "é|b::c||ms=1"},
		{`a\/b/*/{metric}`, `{"a/b": {"x": {"ms": 1}}}`, "default|default||ms=1"},
		{"{metric}/ok/{metric}", `{"ms": {"ok": {"p50": 1}}}`, "default|default||ms_p50=1"},
		{"[name={config},size={size}]/{metric}", list, "default|a size=32||ms=1; default|b||ms=2"},
		{"[name=a, size={n}]/{metric}", list, "default|n=32||ms=1"},
		{"[on/gpu={hardware},name=b]/{metric}", list, "default|default|L4|ms=2"},
		{"1/{metric}", list, "default|default||ms=2"},
		{"[]/m{metric}", list, "default|default||s=1; default|default||s=2"},
	} {
		if got := spell(Spec{Numbers: []string{c.pattern}}, c.text); got != c.want {
			t.Errorf("%s: got %s, want %s", c.pattern, got, c.want)
		}
	}
}

func TestSetGivesWhatIsNotCaptured(t *testing.T) {
	set := map[string]string{"model": "unused", "config": "{model}-{n}", "hardware": "L4", "metric": "ms"}
	got := spell(Spec{Numbers: []string{"{model}/{n}"}, Set: set}, `{"m": {"8": 1}}`)
	if got != "m|m-8|L4|ms=1" {
		t.Error(got)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	const text = `{"runs": [{"name": "a", "stats": {"ms": "fast"}}], "n": "one"}`
	for pattern, want := range map[string]string{
		"run/{metric}":                  "at the top, it looks for run and finds the keys runs, n",
		"runs/[id={config}]/{metric}":   "a list, whose first element has the keys name, stats, and none has id",
		"runs/[]/stat/{metric}":         "at runs/0, it looks for stat and finds the keys name, stats",
		"runs/[]/stats/{metric}":        `at runs/0/stats/ms, it ends on the value "fast"`,
		"runs/{config":                  "a { is not closed; add }",
		"runs/config}":                  "a } has no {",
		"runs/{}/{metric}":              "{} is no capture",
		"runs//{metric}":                "a segment is empty",
		"**/{metric}":                   "** is for files alone",
		"{config}{metric}":              "put text between them",
		"[name={config}/{metric}":       "must end with ]",
		"[name]/{metric}":               "write it like [name={config}]",
		"[{config}=name]/{metric}":      "write it like [name={config}]",
		"runs/[name={config}]/stats/ms": "names no metric; put {metric} in it",
	} {
		if got := spell(Spec{Numbers: []string{pattern}}, text); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func FuzzAnEscapedKeyMatchesItself(f *testing.F) {
	special := regexp.MustCompile(`[\\/{}\[\]*,=]`)
	f.Add(`[a={b},c]/*\`)
	f.Fuzz(func(t *testing.T, key string) {
		_, _ = Parse(key) // for a panic alone
		_, _ = ParseFiles(key)
		p, err := Parse("k" + special.ReplaceAllString(key, `\$0`))
		if err != nil || len(p.segments) != 1 || p.segments[0].key.literals[0] != "k"+key {
			t.Errorf("%q: %v, %v", key, p, err)
		}
	})
}
