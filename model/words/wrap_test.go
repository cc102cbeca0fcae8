package words

import (
	"strings"
	"testing"
)

func TestWrapBreaksNoFlagOrCommand(t *testing.T) {
	fits := func(line string) bool { return len(line) <= 20 }
	for text, want := range map[string]string{
		"fetch it, or check --repo":       "fetch it, or check|--repo",
		"then try it --dry-run first":     "then try it|--dry-run first",
		"see (`plumbline watch`) for it":  "see|(`plumbline watch`)|for it",
		"`plumbline track 1058 --link U`": "`plumbline track|1058 --link U`",
		"one ` alone,  and two spaces":    "one ` alone,  and|two spaces",
		"a a-word-longer-than-a-line b":   "a|a-word-longer-than-a-line|b",
	} {
		if got := strings.Join(Wrap(text, fits), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
