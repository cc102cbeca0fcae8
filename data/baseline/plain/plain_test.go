package plain

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/baseline/jsonsyntax"
)

func parse(text string) (*baseline.Document, error) {
	known := baseline.Formats{Syntaxes: []baseline.Syntax{jsonsyntax.Syntax{}}, Layouts: []baseline.Layout{Layout{}}}
	return known.Parse("b", "b.json", []byte(text))
}

func TestNumbersAreToldFromNotes(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{`{"m": {"c": {"ttft": 5, "A100": {"ttft": 6}}}}`, "b#/m/c/ttft=5 b#/m/c/A100/ttft=6"},
		{`{"m": {"c": {"ttft": "5", "since": "2026"}, "n": 1}, "_x": {"a": {"b": 1}}}`, "b#/m/c/ttft=5"},
		{`{"_m": {"c": {"score": null}}}`, "b#/_m/c/score="},
		{`{"a/b": {"c~d": {"qps": 1}}}`, "b#/a~1b/c~0d/qps=1"},
		{`{"m": {"c": {}}}`, ""},
	} {
		document, err := parse(c.text)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, one := range document.Cases {
			for _, number := range one.Numbers {
				got = append(got, fmt.Sprintf("%s=%s", number.Location(), number.Value))
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.text, got, c.want)
		}
	}
}

func TestOtherFilesAreNotBaselines(t *testing.T) {
	for _, text := range []string{
		`[]`,
		`{"name": "a package", "name": "twice"}`,
		`{"completed": 4, "baseline": {"H100": {"qps": 1}}}`,
	} {
		if _, err := parse(text); !errors.Is(err, baseline.ErrNotBaseline) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestARepeatedKeyIsAFaultAtItsPlace(t *testing.T) {
	_, err := parse("{\"m\": {\"c\": {\"qps\": 1},\n \"c\": {\"qps\": 2}}}")
	const want = `b.json:2:2: cannot read this baseline file at line 2, column 2: the key "c" is there twice`
	if err == nil || !strings.HasPrefix(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}
