package jsonsyntax

import (
	"errors"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/textfile"
	"plumbline/model"
)

func TestNodesKnowTheirKeysAndBytes(t *testing.T) {
	const text = ` {"a\u0062": [1.50, "2"], "c": null}`
	root, err := Syntax{}.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for index, want := range map[string]struct {
		kind    baseline.Kind
		written string
		value   float64
	}{
		"0": {baseline.Numeric, "1.50", 1.5},
		"1": {baseline.String, `"2"`, 2},
	} {
		node := root.At("ab", index)
		if node.Kind != want.kind || text[node.Start:node.End()] != want.written || node.Float != want.value {
			t.Errorf("element %s is %+v, want %+v", index, node, want)
		}
	}
	if node := root.At("c"); node.Kind != baseline.Null || !strings.HasPrefix(text[node.KeyStart:], `"c"`) {
		t.Errorf("c is %+v", node)
	}
}

func TestAFaultHasItsPlace(t *testing.T) {
	_, err := Syntax{}.Parse([]byte("{\n  \"a\": ?}"))
	if fault, ok := errors.AsType[*textfile.Fault](err); !ok || fault.Line != 2 || fault.Column != 8 {
		t.Errorf("got %v, want a fault at line 2, column 8", err)
	}
}

func TestSpellingTrustsAHintOnlyIfItIsTheValue(t *testing.T) {
	for _, c := range []struct {
		value      model.Number
		old        baseline.Kind
		hint, want string
	}{
		{model.Some(10), baseline.Numeric, "", "10"},
		{model.Some(10), baseline.String, "", `"10"`},
		{model.Some(10), baseline.Numeric, "1e1", "1e1"},
		{model.Some(10), baseline.Numeric, "11.0", "10"},
		{model.Some(10), baseline.Numeric, `10, "other": 1`, "10"},
		{model.Number{}, baseline.String, "0", "null"},
	} {
		if got := (Syntax{}).Spell(c.value, baseline.Node{Kind: c.old}, c.hint); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
