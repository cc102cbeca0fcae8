package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestVerifyFindsTheJuneSlips(t *testing.T) {
	t.Parallel()
	p := juneProject(t)
	var overrides []string
	for _, decision := range fixture.CSV(t, "june/decisions.csv") {
		if decision["decision"] == "override" {
			overrides = append(overrides, decision["row"])
		}
	}
	slices.Sort(overrides)
	for side, wantSlips := range map[string]int{"june/merged": 33, "june/corrected": 0} {
		var slips, unchecked int
		var others []string
		for _, change := range p.audit(append(juneWindow, "before", fixture.Path(t, side), "--verify")...).Changes {
			switch {
			case change.Agrees == nil:
				unchecked++
				equal(t, "what has no runs", change.Kind, "removed")
			case *change.Agrees:
			case strings.HasPrefix(change.Message, "7/8 of the candidate, as if the crashed build of Jun 3"):
				slips++
			default:
				others = append(others, change.File+"#"+change.Pointer)
			}
		}
		slices.Sort(others)
		equal(t, side+": slips", slips, wantSlips)
		equal(t, side+": unchecked", unchecked, 1)
		equal(t, side+": other disagreements", strings.Join(others, " "), strings.Join(overrides, " "))
	}
}

func TestVerifyChecksMovedAndAddedNumbersInEveryFormat(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	runs := "date,model,config,latency_ms\n"
	for _, day := range "12345678" {
		runs += "2026-06-0" + string(day) + ",chat,short,40\n2026-06-0" + string(day) + ",draw,short,20\n"
	}
	p.write("runs.csv", runs)
	p.write("old/a.json", latencyOf("chat", 50))
	p.write("new/renamed.json", latencyOf("chat", 38))
	p.write("new/added.json", latencyOf("draw", 21))
	verify := []string{"audit", "old", "new", "--verify", "--results", "runs.csv", "--fail-on", "disagree"}
	for format, want := range map[string]string{
		"table":    "1 agree with the rule, 1 disagree, 0 could not be checked",
		"markdown": "| 21 | 19 | as if the 5% margin had been applied the wrong way |",
		"csv":      ",19,false,as if the 5% margin",
		"json":     `"agrees": false`,
	} {
		result := p.exits(exitFinding, append(verify, "--format", format)...)
		contains(t, result.stdout, want)
		lacks(t, result.stderr, "ignores")
	}
	p.write("new/added.json", latencyOf("draw", 19))
	p.ok(verify...)
	contains(t, p.exits(exitFinding, append(verify, "--min-runs", "9")...).stderr, "2 changes that could not be")
	contains(t, p.exits(exitUnusable, "audit", "old", "new", "--fail-on", "disagree").stderr, "--verify")
	lacks(t, p.ok("audit", "old", "new", "--format", "json"), "expected")
}

func TestAChangeCannotVouchForALooseningByARuleOfItsOwn(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.git("init", "-qb", "main")
	p.commit("before")
	verify := []string{"audit", "HEAD", ".", "--verify", "--fail-on", "disagree"}
	rule := []string{"--margin", "0", "--relax-up-to", "50"}
	p.ok(append([]string{"start"}, rule...)...)
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	contains(t, unwrapped(p.exits(exitFinding, verify...).stdout), "3 agree with the rule", "alters the rule")
	p.ok(append(verify, rule...)...)

	p.must(os.RemoveAll(p.path(".plumbline")))
	p.write("plumbline.toml", p.read("plumbline.toml")+"[rule]\nmargin_pct = 0\nrelax_up_to_pct = 50\n")
	contains(t, unwrapped(p.exits(exitFinding, verify...).stdout), "alters the rule")
}

// withABuildLeftOut has applied 95 on a branch, from a window whose plain mean is 105. Later nights have run since.
func withABuildLeftOut(t *testing.T) *project {
	p := twoModels(t)
	p.write("base/chat.json", latencyOf("chat", 200))
	nights := []float64{100, 100, 100, 140, 100, 100, 100, 100}
	p.write("runs/chat.csv", longHeader+nightlyLines("chat", "short", "latency_ms", nights...))
	p.commit("Measure")
	p.git("switch", "-qc", "pr")
	p.ok("start")
	p.ok("exclude", "104", "--model", "chat", "--reason", "a shared runner")
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	contains(t, p.read("base/chat.json"), "95")
	p.write("runs/july.csv", longHeader+julyLines("short", "latency_ms", 70))
	p.commit("Review")
	return p
}

func TestVerifyGoesByTheReviewThatTheChangeBrings(t *testing.T) {
	p := withABuildLeftOut(t)
	verify := []string{"audit", "main...HEAD", "--verify", "--fail-on", "disagree"}
	contains(t, unwrapped(p.ok(verify...)), "2 agree with the rule", "leaves out chat 104 (a shared runner)")
	p.ok("decide", "override", "draw.json#/draw/short/latency_ms", "45", "--reason", "room to grow")
	p.ok("apply")
	p.commit("Override")
	told := unwrapped(p.exits(exitFinding, verify...).stdout)
	contains(t, told, "Overridden in the review (1)", "by lead: room to grow", "1 overridden with a reason, 0 disagree")

	p.replace("base/draw.json", "45", "46")
	p.commit("Edit by hand")
	contains(t, unwrapped(p.exits(exitFinding, verify...).stdout), "Not what the rule gives (1)", "1 disagree")
}

func TestTheBodysCommandsGiveItsNumbers(t *testing.T) {
	p := withABuildLeftOut(t)
	p.write("own/draw.csv", longHeader+nightlyLines("draw", "short", "latency_ms", steady(20)...))
	p.ok("start", "--refresh", "--model", "draw", "--results", "own", "--to", "2026-06-08")
	_, section, _ := strings.Cut(p.ok("report"), "## Reproduce")
	var proposals []string
	for line := range strings.Lines(section) {
		if arguments, isCommand := strings.CutPrefix(line, "plumbline "); isCommand {
			first := p.json(strings.Fields(arguments)...).Rows[0]
			proposals = append(proposals, fmt.Sprint(first.Model, " ", *first.Baseline, " to ", *first.Proposed))
		}
	}
	equal(t, "proposals", strings.Join(proposals, ", "), "chat 200 to 95, draw 50 to 19")
}

func TestLaterBuildsDoNotChangeWhatAReviewIsReplayedTo(t *testing.T) {
	p := twoModels(t)
	nights := []float64{40, 40, 40, 40, 40, 40, 40, 90}
	p.write("runs/chat.csv", longHeader+nightlyLines("chat", "short", "latency_ms", nights...))
	p.ok("start")
	p.write("runs/chat.csv", longHeader+nightlyLines("chat", "short", "latency_ms", append(nights, steady(90)...)...))
	equal(t, "afresh", p.json("plan", "--to", "2026-06-08").Rows[0].Status, "regression")
	equal(t, "replayed", *p.json("plan", "--to", "2026-06-08", "--review", smallReview).Rows[0].Proposed, 38)
}

func TestAReviewRemembersTheRepositoryThatOrdersItsBuilds(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("engine/README", "")
	engine := p.in("engine")
	engine.git("init", "-q")
	runs := "date,commit,model,config,latency_ms\n"
	for day := 1; day <= 12; day++ {
		engine.git("commit", "-q", "--allow-empty", "-m", fmt.Sprint(day))
		date, value := fmt.Sprintf("2026-06-%02d", day+10), 100
		if day == 1 { // an old commit, measured late
			date, value = "2026-06-21", 104
		}
		runs += fmt.Sprintf("%s,%.12s,chat,short,%d\n", date, engine.git("rev-parse", "HEAD"), value)
	}
	p.write("runs.csv", runs)
	p.write("b.json", latencyOf("chat", 200))
	p.write("plumbline.toml", "baselines = 'b.json'\nresults = 'runs.csv'\n")
	p.ok("start", "--repo", "engine")
	p.ok("start", "--refresh")
	proposed := *p.json("status").Rows[0].Proposed
	equal(t, "the order matters", *p.json("plan").Rows[0].Proposed != proposed, true)
	_, command, _ := strings.Cut(p.ok("report"), "```sh\nplumbline ")
	command, _, _ = strings.Cut(command, "\n")
	contains(t, command, "--repo engine")
	equal(t, "the command's proposal", *p.json(strings.Fields(command)...).Rows[0].Proposed, proposed)

	p.must(os.RemoveAll(engine.dir))
	contains(t, p.exits(exitDone, "start", "--refresh").stderr, "give --repo again")
}
