package words

import (
	"slices"
	"strings"
	"testing"
)

func TestSpelling(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Count(1, "row"), "1 row"},
		{Count(0, "row"), "0 rows"},
		{Count(2, "series"), "2 series"},
		{Join(", ", Nonzero(0, "worse"), Nonzero(2, "better"), "same"), "2 better, same"},
		{Some([]string{"a", "b"}, 2, ", "), "a, b"},
		{Some([]string{"a", "b", "c"}, 2, ", "), "a, b and 1 more"},
		{Nearest("Baselnes", []string{"results", "baselines"}), "baselines"},
		{Nearest("margin", []string{"match", "margin_pct"}), "margin_pct"},
		{Clean("a\nb\x1b[0m\u202e\xff 模型"), "a b\ufffd[0m\ufffd\ufffd 模型"},
		{ShellQuote("a/b.json"), "a/b.json"},
		{ShellQuote(""), "''"},
		{ShellQuote("it's $HOME"), `'it'\''s $HOME'`},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestNumbersSortByValue(t *testing.T) {
	names := []string{"c=16 b", "d", "c=4", "c=128", "c=16 a"}
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(NaturalKey(a), NaturalKey(b)) })
	if want := []string{"c=4", "c=16 a", "c=16 b", "c=128", "d"}; !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}
