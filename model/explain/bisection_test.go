package explain

import (
	"testing"

	"plumbline/model/bisect"
)

func TestAnUnsureSearchNamesACommitOnlyIfItLeads(t *testing.T) {
	for want, odds := range map[string][2]float64{
		"Unsure after 4 runs: aaaaaaa is likeliest, at 60%.":         {0.6, 0.3},
		"Unsure after 4 runs: 2 commits are as likely, at 45% each.": {0.451, 0.45},
	} {
		search := &bisect.Search{Runs: 4, Commits: make([]bisect.Commit, 3)}
		search.Commits[1].SHA, search.Commits[1].Probability = "aaaaaaaaaa", odds[0]
		search.Commits[2].SHA, search.Commits[2].Probability = "bbbbbbbbbb", odds[1]
		search.Likeliest = &search.Commits[1]
		if got := Bisection(search); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
