package message

import (
	"slices"
	"testing"

	"plumbline/cmd/internal/app"
)

func TestTheHandoverQuotesPathsAndPostsContinuations(t *testing.T) {
	_, got := Handover(app.Handover{
		InRepository: true,
		NewBranch:    "baselines-june",
		Paths:        []string{"perf tests/a.json", ".plumbline"},
		BodyFiles:    []string{"body.md", "body-2.md"},
	})
	want := []string{
		"git switch -c baselines-june",
		"git add -- 'perf tests/a.json' .plumbline",
		`git commit -m "Update the performance baselines"`,
		"git push -u origin HEAD",
		`gh pr create --title "Update the performance baselines" --body-file body.md`,
		"gh pr comment --body-file body-2.md",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
