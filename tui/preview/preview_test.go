package preview

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"plumbline/model/review"
	"plumbline/tui/share"
	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

type fake struct {
	*shelltest.Loop
	share.Backend
	preview Preview
	fault   error
	written *review.Review
}

func (f *fake) Preview() (Preview, error) { return f.preview, f.fault }

func (f *fake) Write(_ context.Context, previewed *review.Review) (Written, error) {
	f.written = previewed
	return Written{Said: []string{"Wrote it."}}, nil
}

func opened(t *testing.T, preview Preview, fault error) *fake {
	f := &fake{preview: preview, fault: fault}
	f.Loop = shelltest.Open(t, &shelltest.Memory{Saved: shelltest.SmallReview()}, func(sh *shell.Shell) { Open(sh, f) })
	return f
}

const caution = "chat c=1: its workload changed since it was measured"

func TestACautionStaysInSightUntilTheWrite(t *testing.T) {
	diff := "+++ b/a.json\n@@ -0,0 +1,101 @@\n" + strings.Repeat("+a line\n", 100) + "+the end\n"
	f := opened(t, Preview{Diff: diff, Body: []string{"## Purpose"}, Cautions: []string{caution}}, nil)
	f.Shows("⚠ " + caution)
	f.Types("G").Shows("⚠ "+caution, "the end")
	f.Types("tab").Shows("⚠ "+caution, " Purpose")
	f.Types("enter").Shows("Wrote it.")
	if f.written != f.Review {
		t.Error("it did not write the review that it previewed")
	}
}

func TestCautionsThatCannotAllBePinnedAreListed(t *testing.T) {
	cautions := append(slices.Repeat([]string{caution}, 30), "the last one")
	f := opened(t, Preview{Diff: "+++ b/a.json\n@@ -0,0 +1 @@\n+a line", Cautions: cautions}, nil)
	f.Shows("⚠ 31 cautions to read")
	f.Types("G").Shows("31 cautions", "⚠ the last one", "+ a line")
}

func TestNothingIsWrittenWithoutAPreview(t *testing.T) {
	f := opened(t, Preview{}, errors.New("the file is gone"))
	f.Types("enter").Shows("The file is gone.", "Nothing is written")
	if f.written != nil {
		t.Error("it wrote what it could not show")
	}
}

func TestTheBodyOpensItsFoldsAndTurnsItsParts(t *testing.T) {
	body := []string{"<details><summary>Weeks</summary>\n\nW13\n\n</details>", "_Continued_"}
	f := opened(t, Preview{Body: body}, nil)
	f.Types("tab").Shows("part 1 of 2", "▸ Weeks")
	f.Types("z").Shows("▾ Weeks", "W13")
	f.Types("n").Shows("part 2 of 2", " Continued")
	f.Types("n").Shows("part 1 of 2")
}
