package main

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

// near requires got to be the number that want spells, to within tolerance; an empty want is null.
func near(t testing.TB, what string, got *float64, want string, tolerance float64) {
	t.Helper()
	value, err := strconv.ParseFloat(want, 64)
	switch {
	case want == "" && got == nil:
	case err != nil || got == nil:
		t.Fatalf("%s is %v, want %q", what, got, want)
	case math.Abs(*got-value) > tolerance:
		t.Fatalf("%s is %v, want %s", what, *got, want)
	}
}

func april(t testing.TB, more ...string) []string {
	return withInputs(t, "april/baselines", "april/nightly", more...)
}

// withInputs adds the flags that name a fixture's baselines and results.
func withInputs(t testing.TB, baselines, results string, arguments ...string) []string {
	return append(arguments, "--baselines", fixture.Path(t, baselines), "--results", fixture.Path(t, results))
}

func TestPlanMatchesTheSecondImplementation(t *testing.T) {
	t.Parallel()
	for expected, arguments := range map[string][]string{
		"april/expected-04-01-to-04-08.csv": april(t, "--from", "2026-04-01", "--to", "2026-04-08"),
		"april/expected-04-05-to-04-12.csv": april(t),
		"june/expected-06-01-to-06-08.csv":  withInputs(t, "june/before", "june/nightly", "--builds", "10852..11204"),
		"august/expected-08-01-to-08-07.csv": withInputs(t, "august/baselines", "august/nightly",
			"--from", "2026-08-01", "--to", "2026-08-07", "--margin", "0", "--relax-up-to", "7"),
	} {
		t.Run(expected, func(t *testing.T) {
			p := newProject(t)
			plan := p.json(append([]string{"plan", "--strict"}, arguments...)...)
			want := fixture.CSV(t, expected)
			equal(t, "rows", len(plan.Rows), len(want))
			equal(t, "warnings", len(plan.Warnings), 0)
			for i, got := range plan.Rows {
				at := want[i]["file"] + "#" + want[i]["pointer"]
				equal(t, "row", got.location(), at)
				equal(t, at+" n", strconv.Itoa(got.N), want[i]["n"])
				equal(t, at+" drift", slices.Contains(got.Flags, "drift"), false)
				near(t, at+" mean", got.Mean, want[i]["mean"], 1e-6)
				near(t, at+" cv", got.CVPct, want[i]["cv_pct"], 1e-6)
				near(t, at+" baseline", got.Baseline, want[i]["baseline"], 0)
				equal(t, at+" status", got.Status, want[i]["status"])
				if got.Level != nil { // the second implementation always takes the mean
					equal(t, at+" is far from its level", math.Abs(*got.Mean/got.Level.Mean-1) > 0.1, true)
					continue
				}
				near(t, at+" candidate", got.Candidate, want[i]["candidate"], 0)
				near(t, at+" proposed", got.Proposed, want[i]["proposed"], 0)
			}
			equal(t, "files written", len(p.snapshot(".")), 0)
		})
	}
}

func TestAprilsBlowUpLoosensNoProposal(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	window := func(from, to string) []row { return p.json(april(t, "plan", "--from", from, "--to", to)...).Rows }
	healthy, blowUp := window("2026-04-05", "2026-04-11"), window("2026-04-12", "2026-04-12")
	doubled := 0
	for i, got := range window("2026-04-05", "2026-04-12") {
		if blowUp[i].Mean == nil || *blowUp[i].Mean < 2**healthy[i].Mean {
			continue
		}
		doubled++
		if fromHealthy := 0.95 * *healthy[i].Mean; *got.Candidate > 1.1*fromHealthy {
			t.Errorf("%s gets %v, and %v from its healthy nights", got.location(), *got.Candidate, fromHealthy)
		}
		equal(t, got.location()+" says so", slices.Contains(got.Flags, "level"), true)
		equal(t, got.location()+" is a regression", got.Status == "regression", 0.95**got.Mean > *got.Baseline)
	}
	equal(t, "series that doubled", doubled, 17)
}

func TestAcceptingEverythingWritesNoMisleadingMean(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "baselines = ['base']\nresults = ['runs']\n")
	p.write("base/b.json", `{"chat": {"short": {"latency_ms": 50}}}`)
	p.write("runs/r.csv", longHeader+nightlyLines("chat", "short", "latency_ms", 40, 40, 40, 1, 40, 40, 40, 40))
	p.ok("start")
	contains(t, unwrapped(p.ok("status")), "judged by its current level of 40")
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	contains(t, p.read("base/b.json"), ": 38}")
	contains(t, p.ok("report"), "the candidate comes from the current level", "40 in 7 builds since Jun 1")
}

const crashedRow = "test_tts.json#/1/benchmark_params/6/baseline/audio_throughput/0"

// decideAsInJune makes the six decisions of the real PR that were not plain acceptances.
func decideAsInJune(p *project, only func(row string) bool) {
	for _, d := range fixture.CSV(p, "june/decisions.csv") {
		if only(d["row"]) {
			arguments := []string{"decide", d["decision"], d["row"], d["argument"], "--reason", d["reason"]}
			p.ok(slices.DeleteFunc(arguments, func(s string) bool { return s == "" })...)
		}
	}
}

func replayedJune(t testing.TB) *project {
	p := startedJune(t)
	decideAsInJune(p, func(string) bool { return true })
	p.ok("decide", "accept", "--all")
	return p
}

var jsonNumber = regexp.MustCompile(`-?\d+(\.\d+)?`)

func TestJuneReplay(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	body, before := p.ok("report"), p.snapshot("before")
	p.ok("apply")
	equal(t, "the body after apply", p.ok("report"), body)

	// Every number is compared as plan reads it, by pointer.
	numbers := func(folder string) []row {
		return p.json("plan", "--baselines", folder, "--to", "2026-06-08").Rows
	}
	got, want := numbers("before"), numbers(fixture.Path(t, "june/corrected"))
	equal(t, "numbers", len(got), 298)
	for i := range want {
		equal(t, "pointer", got[i].location(), want[i].location())
		equal(t, got[i].location(), *got[i].Baseline, *want[i].Baseline)
	}

	expect := func(name, old, new string) { before[name] = strings.Replace(before[name], old, new, 1) }
	indent := strings.Repeat(" ", 20)
	expect("test_hunyuan_image3_it2i.json", indent+`"latency_std_dev": 0.5,`+"\n", "")
	expect("test_hunyuan_image_tp4.json", `"latency_p99"`, `"latency_mean": 4.6953,`+"\n"+indent+`"latency_p99"`)
	for name, after := range p.snapshot("before") {
		layout := func(text string) string { return jsonNumber.ReplaceAllString(text, "0") }
		equal(t, name+" without its numbers", layout(after), layout(before[name]))
	}
	audit := p.ok("audit", "before", fixture.Path(t, "june/corrected"))
	equal(t, "audit against the real fix, settings included", audit, "No baseline changed.\n")
	// A number that keeps its value keeps its spelling.
	contains(t, p.read("before/test_tts.json"), `"request_rate": [2.0]`, "30.0")
}

func TestJuneCrashedNight(t *testing.T) {
	t.Parallel()
	plan := juneProject(t).json(append([]string{"plan"}, juneWindow...)...)
	crashed := plan.row(t, crashedRow)
	equal(t, "n", crashed.N, 7)
	equal(t, "status", crashed.Status, "tighten")
	equal(t, "proposed", *crashed.Proposed, 9.6672)
	equal(t, "dropped runs", len(crashed.Dropped), 1)
	equal(t, "its date", crashed.Dropped[0].Date, "2026-06-03")
	contains(t, crashed.Dropped[0].Reason, "crashed")

	for _, published := range fixture.CSV(t, "june/published-weeks.csv") {
		at := published["file"] + "#" + published["pointer"]
		weeks := plan.row(t, at).Weeks
		week := weeks[slices.IndexFunc(weeks, func(w weekOfRow) bool { return w.Week == published["week"] })]
		if at == crashedRow && week.Week == "2026-W23" {
			// The PR counted the crash as a seventh run, of zero.
			equal(t, "n of the crashed week", week.N, 6)
			week.N, week.Mean = 7, week.Mean*6/7
		}
		equal(t, at+" "+week.Week+" n", strconv.Itoa(week.N), published["n"])
		near(t, at+" "+week.Week, &week.Mean, published["average"], 1e-4)
	}
}

func TestAuditOfTheJunePR(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	tally := func(old, new string) (kinds map[string]int, order []string) {
		kinds = map[string]int{}
		for _, change := range p.json("audit", fixture.Path(t, old), fixture.Path(t, new)).Changes {
			kinds[change.Kind]++
			order = append(order, change.Kind)
			if change.Kind == "relax" && !change.Asserted {
				contains(t, change.File, "hunyuan")
				kinds["unasserted relax"]++
			}
		}
		return kinds, slices.Compact(order)
	}
	kinds, order := tally("june/before", "june/merged")
	counts := map[string]int{"tighten": 217, "relax": 4, "unasserted relax": 2, "added": 1, "removed": 1}
	for kind, want := range counts {
		equal(t, kind, kinds[kind], want)
	}
	equal(t, "order", strings.Join(order, " "), "relax removed added tighten")
	kinds, order = tally("june/merged", "june/corrected")
	equal(t, "kinds", len(order), 2)
	equal(t, "tightened", kinds["tighten"], 8)
	equal(t, "relaxed", kinds["relax"], 26)
	merged, corrected := fixture.Path(t, "june/merged"), fixture.Path(t, "june/corrected")
	p.exits(exitFinding, "audit", merged, corrected, "--fail-on", "relax,removed")
	p.ok("audit", merged, corrected, "--fail-on", "removed")
}

// TestEvaluationOnApril sets baselines from Apr 1–8 and tries them on the nights after. With -v it prints the figures.
func TestEvaluationOnApril(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	night := func(day string) []row {
		return p.json(april(t, "plan", "--from", "2026-04-"+day, "--to", "2026-04-"+day)...).Rows
	}
	healthy, blowUp := [][]row{night("09"), night("10"), night("11")}, night("12")
	for policy, mostMissed := range map[string]int{"ratchet": 96, "guard": 5} {
		var later, missed, doubled, caught int
		var distances []float64
		plan := p.json(april(t, "plan", "--policy", policy, "--from", "2026-04-01", "--to", "2026-04-08")...)
		for i, r := range plan.Rows {
			misses := func(value float64) bool {
				return value != *r.Candidate && value > *r.Candidate != (r.Metric == "throughput_qps")
			}
			distances = append(distances, 100*math.Abs(*r.Candidate / *r.Mean - 1))
			for _, rows := range healthy {
				if rows[i].N == 1 {
					later++
					if misses(*rows[i].Mean) {
						missed++
					}
				}
			}
			if *blowUp[i].Mean > 2**r.Mean {
				doubled++
				if misses(*blowUp[i].Mean) {
					caught++
				}
			}
		}
		slices.Sort(distances)
		median := (distances[len(distances)/2-1] + distances[len(distances)/2]) / 2
		t.Logf("%s: missed by %d of %d; catches %d of %d; median distance %.1f%%",
			policy, missed, later, caught, doubled, median)
		equal(t, "later measurements", later, 158)
		equal(t, "doubled", doubled, 17)
		equal(t, "caught", caught, 17)
		if missed > mostMissed || policy == "ratchet" && missed != mostMissed || median > 25 {
			t.Errorf("%s: missed by %d, median distance %.1f%%", policy, missed, median)
		}
	}
}

func TestTriageOfApril(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	incidents := p.json(april(t, "triage")...).Incidents
	equal(t, "the gravest", incidents[0].Date+" "+incidents[0].Kind, "2026-04-12 one build so far")
	next := incidents[1].Date + " " + incidents[1].PreviousBuild + " " + incidents[1].Build
	equal(t, "the next", next, "2026-04-04 5819 5860")
	if len(incidents[0].Rows) < 17 {
		t.Errorf("the blow-up has %d rows", len(incidents[0].Rows))
	}
	p.exits(exitFinding, april(t, "triage", "--fail-on", "step")...)

	var dates []string
	for _, incident := range p.json("triage", "--results", fixture.Path(t, "april/nightly")).Incidents {
		dates = append(dates, incident.Date)
	}
	contains(t, strings.Join(dates, " "), "2026-04-12", "2026-04-04")
}

func TestTriageOfTigerBeetle(t *testing.T) {
	t.Parallel()
	var large []string
	findings := newProject(t).json("triage", "--results", fixture.Path(t, "series"), "--history-weeks", "0")
	for _, step := range findings.Series[0].Steps {
		if math.Abs(step.ChangePct) > 5 {
			large = append(large, step.Date+" "+strconv.FormatBool(step.Worse))
		}
	}
	equal(t, "steps above 5%", strings.Join(large, ", "), "2025-01-16 true, 2025-03-13 false")
}

func TestTriageOfJune(t *testing.T) {
	t.Parallel()
	found := startedJune(t).json("triage")
	bagel := found.Incidents[0]
	equal(t, "the gravest", bagel.PreviousBuild+" "+bagel.Build+" "+bagel.Kind, "10958 11012 step")
	equal(t, "its rows", len(bagel.Rows), 16)
	equal(t, "series", len(found.Series), 298)
	causes := map[string]string{}
	for _, s := range found.Series {
		causes[s.File+"#"+s.Pointer] = s.Cause
		equal(t, s.Model+" is in the incident", slices.Contains(bagel.Rows, s.ID), s.Model == "BAGEL")
		if s.Model == "BAGEL" {
			equal(t, "BAGEL's cause", s.Cause, "step")
		}
	}
	equal(t, "ttfp", causes["test_tts.json#/1/benchmark_params/1/baseline/median_audio_ttfp_ms/2"], "never-met")
	equal(t, "rtf", causes["test_tts.json#/1/benchmark_params/1/baseline/median_audio_rtf/2"], "never-met")
	equal(t, "the crashed row", causes[crashedRow], "none")
}

func TestCompareOfTheMatrix(t *testing.T) {
	t.Parallel()
	p, matrix := newProject(t), fixture.Path(t, "matrix")
	cells := p.json("compare", "--results", matrix, "--metric", "images_per_minute").Cells
	equal(t, "cells", len(cells), 42)
	failed := 0
	for _, cell := range cells {
		if cell.Status == "FAIL" {
			failed++
			if cell.Mean != nil || cell.Ratio != nil || cell.Best {
				t.Errorf("a failure has a number or wins: %+v", cell)
			}
		}
		if cell.Within == "vae-tiling" && cell.Config == "edit-ref1-2048" && cell.Variant != "SGLang" {
			near(t, "ratio", cell.Ratio, "1.114", 0.001)
			equal(t, "best", cell.Best, true)
		}
	}
	equal(t, "failures", failed, 18)
	compared := p.ok("compare", "--results", matrix)
	contains(t, compared, "· default · images_per_minute", "· vae-tiling · p50_seconds", "FAIL 2/3", "not run")
	contains(t, p.ok("compare", "--results", matrix, "--by", "profile"), "· SGLang ·", "vae-tiling ÷ default")
}

func TestHardwareNeverMixes(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	fixture.Copy(t, "august/baselines", p.path("baselines"))
	inputs := []string{"--baselines", "baselines", "--results", fixture.Path(t, "august/nightly"), "--margin", "0"}
	rows := p.json(append([]string{"plan", "--hardware", "910"}, inputs...)...).Rows
	if len(rows) == 0 || slices.ContainsFunc(rows, func(r row) bool { return r.Hardware != "A3" }) {
		t.Fatalf("--hardware 910 gives %v", rows)
	}
	p.ok(append([]string{"start"}, inputs...)...)
	p.ok("decide", "accept", "--all")
	contains(t, p.exits(exitUnusable, "sign", "--model", "MiniCPM", "--hardware", "A3").stderr, "on every hardware")
	p.ok("exclude", "20260803", "--hardware", "H100", "--reason", "r")
	p.ok("apply", "--hardware", "A3")
	changes := p.json("audit", fixture.Path(t, "august/baselines"), "baselines").Changes
	equal(t, "A3's tightenings", len(changes), 4)
	for _, change := range changes {
		contains(t, change.Pointer, "/A3/")
	}
	contains(t, p.ok("compare", "--results", fixture.Path(t, "august/nightly")), "H100 ÷ A3")
}

func TestLeavingOutAllBeforeACrashedNight(t *testing.T) {
	t.Parallel()
	p := startedJune(t)
	p.ok("exclude", "--before", "10958", "--reason", "r")
	equal(t, "n", p.json("status").row(t, crashedRow).N, 5)
}
