package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func stay(value float64, builds int) []float64 { return slices.Repeat([]float64{value}, builds) }

func TestARegressionIsOverOnlyWhenItIsBackWithinAQuarter(t *testing.T) {
	t.Parallel()
	for level, cause := range map[float64]string{190: "step", 140: "step", 115: "none"} {
		p := steppedProject(t)
		p.write("baselines.json", `{"chat": {"short": {"latency_ms": 300}}}`)
		p.nightsOfChat(slices.Concat(stay(200, 10), stay(level, 10))...)
		equal(t, "the cause", p.json("triage").Series[0].Cause, cause)
	}
}

func TestAKnownRegressionIsNewsOnceItIsFivePercentWorse(t *testing.T) {
	t.Parallel()
	for level, state := range map[float64]string{134: "known", 139: "worse since"} {
		p := steppedProject(t)
		p.ok("track", shortLatency, "--link", issueLink)
		p.nightsOfChat(slices.Concat(stay(130, 8), stay(level, 8))...)
		equal(t, "the state", p.json("track", "--list").Known[0].State, state)
	}
}

func TestALateRunNarrowsAnIncidentAndLeavesItTheSame(t *testing.T) {
	t.Parallel()
	w := newWorld(t, 1)
	w.night(quietNight)
	guilty := len(w.commits) - 2
	w.table, _, _ = strings.Cut(w.table, "2026-03-09")
	w.builds--
	for _, commit := range []int{guilty, guilty + 1} {
		w.commits[commit].levels[0] = 150
	}
	w.measure(guilty+1, 0)
	w.night(quietNight)
	equal(t, "before", fmt.Sprint(w.morning().states(), len(w.morning().Findings[0].Commits)), "109 new3")
	w.night(quietNight)
	w.ok("track", "109", "--link", issueLink)

	w.measure(guilty, 8*time.Hour)
	w.measure(guilty-1, 9*time.Hour)
	today := w.morning()
	equal(t, "after", fmt.Sprint(today.states(), today.Findings[0].Commits), "112 known[{change 26 []}]")
	equal(t, "by its old id", w.morning("--finding", "109").states(), "112 known")
	contains(t, w.ok("track", "112", "--link", issueLink), "Already tracking")
	w.ok("untrack", "112")
	equal(t, "untracked", w.morning().states(), "112 open")
	w.ok("track", w.commits[guilty].sha, "--link", issueLink)
	w.ok("untrack", w.commits[guilty].sha)
	equal(t, "untracked by its commit", w.morning().states(), "112 open")
}

func TestOnlyAReasonMakesAReviewAcceptAnIncident(t *testing.T) {
	t.Parallel()
	for reason, state := range map[string]string{"": "open", "slower on purpose": "accepted"} {
		p := steppedProject(t)
		p.write("baselines.json", `{"chat": {"short": {"latency_ms": 500}, "long": {"latency_ms": 500}}}`)
		p.ok("start")
		p.ok("decide", "accept", "--all", "--reason", reason)
		contains(t, p.ok("report"), "### 105 ("+state+")")
		p.ok("apply")
		p.nightsOfChat(slices.Concat(stay(130, 8), stay(120, 10))...)
		p.ok("start")
		p.ok("decide", "accept", "--all")
		p.ok("apply")
		equal(t, "a review later", p.json("triage", "--fresh", "--incident", "105").Incidents[0].State, state)
	}
}

func TestEachModelsShareIsTrackedAndUntrackedByItself(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.write("results/draw.csv", strings.ReplaceAll(p.read("results/chat.csv"), "chat", "draw"))
	p.ok("track", "105", "--model", "chat", "--link", issueLink)
	equal(t, "with one share tracked", p.morning().states(), "105 open")
	equal(t, "for that model", p.morning("--model", "chat").states(), "105 known")
	p.ok("track", "105", "--model", "draw", "--link", issueLink+"7", "--owner", "@bo")
	equal(t, "with both", p.morning().states(), "105 known")
	contains(t, p.ok("track", "--list"), issueLink+" (@ana)", issueLink+"7 (@bo)")
	p.ok("untrack", "105", "--model", "draw")
	equal(t, "what is left", fmt.Sprint(len(p.json("track", "--list").Known), p.knownLink("plan")), "1"+issueLink)

	p.nightsOfChat(append(stay(130, 8), 100)...)
	contains(t, p.ok("nightly"), "RECOVERED 105", "@ana "+issueLink)
	contains(t, p.ok("track", "--list"), ": recovered")
}

func TestAnIncidentIsNotForgottenWhileItsSeriesMissesItsBaseline(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "baselines = [\"b.json\"]\nresults = [\"r.csv\"]\n")
	table := "date,build,model,config,latency_ms\n"
	for day, level := range slices.Concat(stay(40, 20), stay(60, 130)) {
		date := time.Date(2026, time.January, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		table += fmt.Sprintf("%s,%d,chat,short,%.1f\n", date, 100+day, level+float64(day%3)/10)
	}
	p.write("r.csv", table)
	p.write("b.json", `{"chat": {"short": {"latency_ms": 45}}}`)
	equal(t, "while it misses", p.morning().states(), "120 open")
	p.ok("start")
	contains(t, p.ok("report"), "### 120 (open)")
	p.write("b.json", `{"chat": {"short": {"latency_ms": 65}}}`)
	contains(t, p.ok("nightly"), "nothing new", "looked back to Mar")
}

func TestAProjectThatMeasuresOftenHasEachIncidentNewOnOneMorning(t *testing.T) {
	t.Parallel()
	gaps := map[string]time.Duration{"four a day": 6 * time.Hour, "nightly": 23*time.Hour + 30*time.Minute}
	for name, gap := range gaps {
		p := newProject(t)
		table, mornings := "date,build,model,config,latency_ms\n", 0
		buildsADay := int((24*time.Hour + gap/2) / gap)
		for n, level := range slices.Concat(stay(40, 20), stay(60, 12)) {
			at := time.Date(2026, time.June, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(n) * gap)
			table += fmt.Sprintf("%s,%d,chat,short,%.1f\n", at.Format(time.RFC3339), 100+n, level+float64(n%3)/10)
			if n >= 19 && (n+1)%buildsADay == 0 {
				p.write("r.csv", table)
				mornings += strings.Count(p.morning("--results", "r.csv").states(), "120 new")
			}
		}
		equal(t, name, mornings, 1)
	}
}

func TestFailOnDoesNotPassWhatWasNotChecked(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/2026-06-02.csv", "")
	p.ok("nightly", "--fail-on", "new")
	p.write("results/2026-06-09.csv", "")
	contains(t, p.exits(exitFinding, "nightly", "--fail-on", "new").stderr, "not checked", "2026-06-09.csv")
	lacks(t, p.ok("nightly"), "nothing new", "No regression is open")
}

func TestARevertedCommitComesFirstAndOneForDocsLast(t *testing.T) {
	t.Parallel()
	p := steppedProject(t)
	p.nightsOfChat(130, 130, 100)
	p.git("init", "-q")
	p.commitOn("03T12:00:00Z", "a.go", "first")
	p.commitOn("04T10:00:00Z", "b.go", "Batch the requests (#12)")
	p.commitOn("04T11:00:00Z", "c.go", "Tidy up")
	p.commitOn("04T12:00:00Z", "docs/guide.md", "Explain batching")
	p.commitOn("06T10:00:00Z", "b.go", `Revert "Batch the requests" (#13)`)
	p.commitOn("06T11:00:00Z", "c.go", "Tidy again")
	p.commitOn("08T11:00:00Z", "c.go", "later")
	equal(t, "the commits", fmt.Sprint(p.morning().Findings[0].Commits),
		"[{Batch the requests (#12) []} {Tidy up []} {Explain batching []}]")
	digest := p.ok("nightly")
	contains(t, digest, "RECOVERED 105", "back after 2 commits")
	if revert := strings.Index(digest, "Revert"); revert < 0 || revert > strings.Index(digest, "Tidy again") {
		t.Errorf("the revert does not lead the recovery:\n%s", digest)
	}
}
