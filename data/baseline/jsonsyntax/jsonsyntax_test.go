package jsonsyntax

import (
	"errors"
	"fmt"
	"slices"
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

func TestAddingAMember(t *testing.T) {
	type member = baseline.NewMember
	for _, c := range []struct {
		text   string
		member member
		want   string
	}{
		{`{"b": 1}`, member{Path: []string{"a"}, Before: []string{"gone", "b"}}, `{"a": null, "b": 1}`},
		{`{"b": 1}`, member{Path: []string{"a", "x"}, Length: 2}, `{"b": 1, "a": {"x": [null, null]}}`},
		{`{"a": null}`, member{Path: []string{"a", "x"}}, `{"a": {"x": null}}`},
		{"{}\r\n", member{Path: []string{"a"}, Length: 1, Hints: []string{"[\nnull]"}}, "{\"a\": [\r\nnull]}\r\n"},
		{`{}`, member{Path: []string{"a"}, Length: 1, Hints: []string{"[7]", `{"x": null}`}}, `{"a": [null]}`},
		{`{}`, member{Path: []string{"a"}, Block: `{ "a" : 7, "evil": 1 }`}, `{ "a" : null }`},
		{`{"a": "note"}`, member{Path: []string{"a", "x"}}, "/a already holds something else; change it by hand"},
	} {
		edits, err := Syntax{}.AddMembers([]byte(c.text), parsed(t, c.text), []member{c.member})
		got := fmt.Sprint(err)
		if err == nil {
			got = spliced(c.text, edits)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func spliced(text string, edits []baseline.Edit) string {
	slices.SortFunc(edits, func(a, b baseline.Edit) int { return b.Start - a.Start })
	for _, edit := range edits {
		text = text[:edit.Start] + edit.Text + text[edit.End:]
	}
	return text
}

func TestRemovingMembers(t *testing.T) {
	const text = `[{"a": 1, "b": { "x": 2 },  "c": 3}]`
	for want, paths := range map[string][][]string{
		`[{"c": 3}]`:         {{"0", "a"}, {"0", "b"}},
		`[{"a": 1}]`:         {{"0", "c"}, {"0", "b"}},
		`[{"b": {}}]`:        {{"0", "a"}, {"0", "b", "x"}, {"0", "c"}},
		`[{"a": 1, "c": 3}]`: {{"0", "b"}, {"0", "gone"}},
	} {
		edits := Syntax{}.RemoveMembers(parsed(t, text), paths)
		if got := spliced(text, edits); got != want {
			t.Errorf("without %v: got %s, want %s", paths, got, want)
		}
	}
}

func parsed(t *testing.T, text string) baseline.Node {
	t.Helper()
	root, err := Syntax{}.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return root
}
