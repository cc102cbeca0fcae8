package prbody

import (
	"fmt"
	"strings"
	"testing"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

// overridden is a review whose rows, but for the last, are overridden with 110.
func overridden(t *testing.T, reason string, rows ...*model.Row) *review.Review {
	t.Helper()
	chat := review.NewModelReview(&review.Evidence{Name: "chat", Frozen: rows}, review.Answers{})
	current := &review.Review{Models: []*review.ModelReview{chat}}
	patch, err := current.Override(rows[:len(rows)-1], "110", review.Note{Reason: reason, By: "@ana"})
	if err == nil {
		current, err = current.Apply(patch)
	}
	if err != nil {
		t.Fatal(err)
	}
	return current
}

func TestTheBodyCountsChangesAndEscapesReasons(t *testing.T) {
	tightened, loosened := modeltest.Steady("a", 120, 100), modeltest.Steady("b", 80, 100)
	pages, err := Body(overridden(t, "a|b @all", tightened, loosened, modeltest.Steady("c", 120, 100)), Base{})
	if err != nil || len(pages) != 1 {
		t.Fatalf("%d pages, %v", len(pages), err)
	}
	for _, want := range []string{
		"**2 of 3 baselines changed**: 1 tightened, 1 loosened; 1 undecided and not written.",
		`a\|b @&#8203;all`,
		"`@ana`",
	} {
		if !strings.Contains(pages[0], want) {
			t.Errorf("want %q in:\n%s", want, pages[0])
		}
	}
}

func TestALongBodyIsPagedWithTheTemplateAroundTheFirstPage(t *testing.T) {
	var rows []*model.Row
	for i := range 100 {
		rows = append(rows, modeltest.Steady(fmt.Sprint("config-", i), 80, 100))
	}
	current := overridden(t, strings.Repeat("why ", 250), rows...)
	current.Template = "Above.\n{report}\n" + strings.Repeat("Below.", 2000)
	pages, err := Body(current, Base{})
	if err != nil || len(pages) < 2 {
		t.Fatalf("%d pages, %v", len(pages), err)
	}
	if !strings.HasPrefix(pages[0], "Above.\n\n") || !strings.HasSuffix(pages[0], "Below.\n") {
		t.Error("the template is not around the first page")
	}
	for i, page := range pages {
		if len(page) > md.Limit || IsContinuation([]byte(page)) != (i > 0) {
			t.Errorf("page %d, of %d bytes, starts %.40q", i, len(page), page)
		}
	}
}

func TestLaterPagesAreNumberedBeforeTheExtension(t *testing.T) {
	for path, want := range map[string]string{"body.md": "body-2.md", "a.b/body": "a.b/body-2", ".body": ".body-2"} {
		if got := PartName(path, 1); got != want {
			t.Errorf("%s: %s, want %s", path, got, want)
		}
	}
}

func TestTheBacktestStatesTheTolerancesThatItUsed(t *testing.T) {
	strict, lenient := modeltest.Steady("a", 120, 100), modeltest.Steady("b", 120, 100)
	unchanged := modeltest.Steady("c", 120, 100)
	lenient.Rule.TolerancePct = 10
	unchanged.Rule.TolerancePct = 20
	for want, rows := range map[string][]*model.Row{
		"of 10%.":       {lenient, unchanged},
		"of 0% to 10%.": {strict, lenient, unchanged},
	} {
		if got := pagesOf(t, overridden(t, "a reason", rows...))[0]; !strings.Contains(got, "a tolerance "+want) {
			t.Errorf("got %q, want a tolerance %s", got, want)
		}
	}
}
