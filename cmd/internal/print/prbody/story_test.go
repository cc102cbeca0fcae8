package prbody

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/modeltest"
	"plumbline/model/review"
)

// stepped is a regression that began with build 105.
func stepped(config string) *model.Row {
	return modeltest.Row(config, 100, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150)
}

func reviewOf(rows ...*model.Row) *review.Review {
	evidence := &review.Evidence{Name: "chat", Owners: []string{"@ana"}, Frozen: rows}
	return &review.Review{Models: []*review.ModelReview{review.NewModelReview(evidence, review.Answers{})}}
}

func pagesOf(t testing.TB, current *review.Review) []string {
	t.Helper()
	pages, err := Body(current, Base{})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestAnIncidentHasItsRowsAndEveryCommit(t *testing.T) {
	current := reviewOf(stepped("a"), stepped("b"), modeltest.Steady("old", 80, 100))
	suspects := model.CommitRange{Between: [2]string{"104", "105"}, By: model.ByCommit}
	for i := range 5 {
		commit := model.Commit{SHA: "abc", Title: fmt.Sprint("Fixes #", i), Author: "@bo"}
		suspects.List = append(suspects.List, commit)
	}
	current.Commits = []model.CommitRange{suspects}
	body := pagesOf(t, current)[0]
	for part, want := range map[string]int{
		"**1 incident open**: chat at build 105 (+50.0%, open).":            1,
		"Nothing is loosened or removed.":                                   1,
		"### 105 (open): 2 series worse by up to 50.0% since Jun 5 in chat": 1,
		"- **Owner:** `@ana`":                                               1,
		"- **Baselines:** 2 undecided":                                      1,
		"- **Commits:** 5 commits":                                          1,
		"ixes #":                                                            5,
		"Fixes #":                                                           0,
		"Besides the 2 under _Incidents_":                                   1,
		"| Week | n |":                                                      3,
	} {
		if got := strings.Count(body, part); got != want {
			t.Errorf("%q is there %d times, want %d, in:\n%s", part, got, want, body)
		}
	}
}

func TestRowsThatAreAsBeforeAreCountedAndNotListed(t *testing.T) {
	same := modeltest.Remembering(modeltest.Steady("quiet", 95, 100), 100)
	body := pagesOf(t, reviewOf(same, modeltest.Steady("better", 120, 100)))[0]
	counted := strings.Contains(body, "1 baseline measured the same") && strings.Contains(body, "1 as before")
	if strings.Contains(body, "quiet") || !counted || !strings.Contains(body, "No incident is open.") {
		t.Error(body)
	}
}

func TestAHugeIncidentIsPagedWithEveryFoldClosed(t *testing.T) {
	var rows []*model.Row
	for i := range 1000 {
		rows = append(rows, stepped(fmt.Sprint("config-", i)))
	}
	pages := pagesOf(t, reviewOf(rows...))
	for i, page := range pages {
		if len(page) > md.Limit || strings.Count(page, "<details>") != strings.Count(page, "</details>") {
			t.Errorf("page %d, of %d bytes, is too long or leaves a fold open", i, len(page))
		}
	}
	if got := strings.Count(strings.Join(pages, ""), "| Week | n |"); got != len(rows) {
		t.Errorf("%d weekly tables", got)
	}
}

// BenchmarkBody builds the body of 10,000 rows with 12 weeks each, a twentieth of them in one incident.
// The reference is the triage of the same rows, which the body includes.
func BenchmarkBody(b *testing.B) {
	var rows []*model.Row
	for i := range 10_000 {
		values := slices.Repeat([]float64{100, 101, 99}, 28)
		for night := 4; i%20 == 0 && night < len(values); night++ {
			values[night] *= 2
		}
		rows = append(rows, modeltest.Row(fmt.Sprint("config-", i), 120, values...))
	}
	current := reviewOf(rows...)
	b.Run("body", func(b *testing.B) {
		for b.Loop() {
			pagesOf(b, current)
		}
	})
	b.Run("triage", func(b *testing.B) {
		for b.Loop() {
			current.Judge()
		}
	})
}

func TestRowsOfTwoModelsInOneFileAreToldApart(t *testing.T) {
	chat, draw := reviewOf(stepped("a")), stepped("b")
	if body := pagesOf(t, chat)[0]; strings.Contains(body, "| File | Model |") {
		t.Errorf("one model needs no column:\n%s", body)
	}
	draw.Model = "draw"
	evidence := &review.Evidence{Name: "draw", Frozen: []*model.Row{draw}}
	chat.Models = append(chat.Models, review.NewModelReview(evidence, review.Answers{}))
	if body := pagesOf(t, chat)[0]; !strings.Contains(body, "| draw | b | latency_ms |") {
		t.Errorf("the table does not say whose row b is:\n%s", body)
	}
}

func TestTheBodyNamesARenameAndWhatHasRecovered(t *testing.T) {
	row := modeltest.Row("a", 100, 100, 100.1, 99.9, 100, 150, 150.1, 149.9, 150, 100, 100.1, 99.9, 100)
	row.Test, row.Case, row.OtherNames = "chat", "a", []model.Name{{Test: "chat", Case: "b"}}
	current := reviewOf(row)
	current.Window = row.Window
	const recovered = "1 recovered: 1 series back to normal in chat, after a peak of 50.1% on Jun 5."
	body := pagesOf(t, current)[0]
	if !strings.Contains(body, recovered) || !strings.Contains(body, `judged as one test: "a" and "b" in chat.`) {
		t.Errorf("one is missing from:\n%s", body)
	}
	current.Window.To += monthDays
	if body := pagesOf(t, current)[0]; strings.Contains(body, "1 recovered") {
		t.Errorf("a month later it is still in:\n%s", body)
	}
}
