// Package baselinetest helps to test a baseline.Syntax.
package baselinetest

import (
	"slices"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/model"
)

// CheckNumbers parses a text, and compares its numbers with want. Each is spelled "PATH=VALUE:BYTES",
// and then " whole" or " aliased" where it is so.
func CheckNumbers(t *testing.T, syntax baseline.Syntax, text string, want ...string) {
	t.Helper()
	root, err := syntax.Parse([]byte(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	if got := numbers(root, "", text); !slices.Equal(got, want) {
		t.Errorf("%q:\ngot  %q\nwant %q", text, got, want)
	}
}

func numbers(node baseline.Node, path, text string) []string {
	if node.Kind == baseline.Numeric {
		spelled := strings.TrimPrefix(path, "/") + "=" + model.Spell(node.Float) + ":" + text[node.Start:node.End()]
		if node.Whole {
			spelled += " whole"
		}
		if node.Aliased {
			spelled += " aliased"
		}
		return []string{spelled}
	}
	var all []string
	for _, child := range node.Children {
		all = append(all, numbers(child, path+"/"+child.Key, text)...)
	}
	return all
}
