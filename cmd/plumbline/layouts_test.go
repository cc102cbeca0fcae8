//go:build unix

package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

// nights is a synthetic table of eight nights. Each line is model,config,hardware,metric,value and may have a unit.
func nights(lines ...string) string {
	text := "date,model,config,hardware,metric,value,unit\n"
	for day := 1; day <= 8; day++ {
		for _, line := range lines {
			cells, _ := csv.NewReader(strings.NewReader(line)).Read()
			text += fmt.Sprintf("2026-06-%02d,%s%s\n", day, line, strings.Repeat(",", 6-len(cells)))
		}
	}
	return text
}

// nightsWithoutHardware is nights for lines whose hardware is a hyphen, and has no such column.
func nightsWithoutHardware(lines ...string) string {
	return strings.NewReplacer(",hardware,", ",", ",-,", ",").Replace(nights(lines...))
}

func kindsOf(d document) string {
	var kinds []string
	for _, change := range d.Changes {
		kinds = append(kinds, change.Metric+" "+change.Kind)
	}
	return strings.Join(kinds, ", ")
}

const (
	yamlLayout = "[[layout]]\nfiles = 'perf/{model}/targets.yaml'\nnumbers = '{hardware}/{config}/{metric}'\n" +
		"ignore = 'batch'\nbetter = 'lower'\nunit = 'ms'\n"
	yamlTargets = "# targets\nl4:\n  short: {batch: 8, wait: 200.0, calls: 1000}  # since May\n"
	targetsFile = "perf/chat/targets.yaml"
)

func yamlProject(t *testing.T) *project {
	p := newProject(t)
	p.write("plumbline.toml", "results = 'runs'\n"+yamlLayout)
	p.write(targetsFile, yamlTargets)
	p.write("runs/a.csv", nights("chat,short,L4,wait,0.1,s", "chat,short,l4,calls,333", "chat,short,L4,other,1"))
	p.git("init", "-qb", "main")
	p.commit("start")
	return p
}

func TestAReviewGoesThroughALayout(t *testing.T) {
	t.Parallel()
	p := yamlProject(t)
	p.git("checkout", "-qb", "review")
	p.ok("start")
	const wait, calls = targetsFile + "#/l4/short/wait", targetsFile + "#/l4/short/calls"
	contains(t, p.exits(2, "decide", "remove", wait, "--reason", "r").stderr, "cannot be removed", "by hand")
	contains(t, p.exits(2, "decide", "add", wait, "other", "--reason", "r").stderr, "cannot be added", "by hand")
	contains(t, p.exits(2, "decide", "override", calls, "300.5").stderr, "has a whole number")
	p.ok("decide", "accept", "--all")
	p.ok("apply")
	equal(t, "applied", p.read(targetsFile), strings.NewReplacer("200.0", "95.0", "1000", "316").Replace(yamlTargets))
	p.ok("start", "--refresh")
	p.ok("sign", "--model", "chat", "--as", "lead")
	p.ok("check")
	contains(t, p.ok("nightly"), "Jun 8")

	const tightened = "wait tighten, calls tighten"
	equal(t, "work tree", kindsOf(p.json("audit", "HEAD", ".")), tightened)
	p.write("old/perf/chat/targets.yaml", yamlTargets)
	for _, sides := range [][2]string{{"old", "."}, {"old/perf", "perf"}, {"old/" + targetsFile, targetsFile}} {
		equal(t, sides[0], kindsOf(p.json("audit", sides[0], sides[1])), tightened)
	}
	equal(t, "from below", kindsOf(p.in("perf").json("audit", "HEAD", ".")), tightened)

	p.ok("decide", "reset", wait, calls)
	p.ok("apply")
	equal(t, "taken back", p.read(targetsFile), yamlTargets)
}

func TestASmallWholeNumberHidesNeitherTheMeanNorARegression(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "results = 'runs'\n"+yamlLayout)
	p.write(targetsFile, "l4:\n  short: {wait: 2, calls: 50}\n  long: {wait: 9}\n")
	p.write("runs/a.csv", nights("chat,short,L4,wait,2.4", "chat,short,L4,calls,40.28", "chat,long,L4,wait,7.8"))
	p.ok("start")
	equal(t, "20% worse", p.json("status").row(p, targetsFile+"#/l4/short/wait").Status, "regression")
	p.ok("decide", "accept", "--all")
	contains(t, p.ok("report"), "| 50 | 40.28 | 38 |", "| 9 | 7.8 | 7.41 |")
	contains(t, p.ok("decide", "override", targetsFile+"#/l4/short/calls", "mean"), "50 → 40,")
}

func TestWhatTheRuleProposesForAWholeNumberCanBeWritten(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "results = 'runs'\n"+yamlLayout)
	p.write(targetsFile, "l4:\n  short: {wait: 100}\n")
	p.write("runs/a.csv", nights("chat,short,L4,wait,80.5"))
	p.acceptAll("--policy", "guard")
	contains(t, p.read(targetsFile), "wait: 82.11")
}

func TestANewLayoutAuditsTheRevisionBeforeIt(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write(targetsFile, yamlTargets)
	p.git("init", "-qb", "main")
	p.commit("before")
	p.write("plumbline.toml", yamlLayout)
	p.replace(targetsFile, "200.0", "300.0")
	p.commit("after")
	equal(t, "changes", kindsOf(p.json("audit", "HEAD~1", "HEAD")), "wait relax")
}

func TestAuditConvertsANumberWhoseUnitChanged(t *testing.T) {
	t.Parallel()
	p := yamlProject(t)
	p.replace("plumbline.toml", "unit = 'ms'", "unit = 's'")
	p.replace(targetsFile, "200.0", "0.5")
	p.replace(targetsFile, "1000", "1")
	equal(t, "0.2 s to 0.5 s, and 1 s as it was", kindsOf(p.json("audit", "HEAD", ".")), "wait relax")
}

func TestOnlyTheUsersOwnLayoutWrites(t *testing.T) {
	t.Parallel()
	p := yamlProject(t)
	p.must(os.Rename(p.path("plumbline.toml"), p.path("theirs.toml")))
	p.ok("start", "--config", "theirs.toml")
	p.ok("decide", "accept", "--all")
	contains(t, p.exits(2, "apply").stderr, "your configuration has none")
	p.write("plumbline.toml", "[[layout]]\nfiles = 'mine.yaml'\nnumbers = '{metric}'\n")
	p.write("mine.yaml", "ms: 1\n")
	contains(t, p.execute(p.command(binary, "apply")).stderr, "nothing was written")
	equal(t, "untouched", p.read(targetsFile), yamlTargets)
	p.ok("apply", "--config", "theirs.toml")
	contains(t, p.read(targetsFile), "95.0")
}

func TestLayoutsThatDoNotFitSayWhy(t *testing.T) {
	t.Parallel()
	p := yamlProject(t)
	p.write(targetsFile, "l4:\n  short: &s {wait: 200.0}\n  long: *s\n  own: {wait: 1.0}\n")
	contains(t, p.exits(0, "plan").stderr, "#/l4/short/wait is used again through a YAML alias")
	equal(t, "rows", len(p.json("plan").Rows), 1)
	p.replace("plumbline.toml", "'{hardware}/{config}/{metric}'", "['{hardware}/{config}/{metric}', 'x/{metric}']")
	contains(t, p.exits(0, "plan").stderr, "it looks for x and finds the keys l4")
	p.write("perf/code/targets.yaml", "L4: {own: {wait: 1.0}}")
	p.replace("plumbline.toml", "{model}", "*")
	contains(t, p.exits(2, "plan").stderr, "chat/targets.yaml#/l4/own/wait and perf/code/targets.yaml#/L4/own/wait")
	p.replace("plumbline.toml", "targets.yaml", "goals.yaml")
	contains(t, p.exits(2, "plan").stderr, "at perf/chat/, it finds only targets.yaml")
	contains(t, p.exits(2, "plan", "--baselines", targetsFile).stderr, "needs a [[layout]]")
}

func scenario(e2e string) string {
	return `{"tolerances": {"pr_test": {"e2e": 0.25}}, "scenarios": {"cat": {
  "stages_ms": {
    "Decode" : 0.0
  },
  "expected_e2e_ms": ` + e2e + "}}}\n"
}

func TestSGLangRunsStayOnTheirHardware(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "baselines = 'perf'\nresults = 'runs'\n")
	p.write("perf/h100.json", scenario("200.0"))
	p.write("perf/b200.json", scenario("0.0"))
	p.write("runs/a.csv", nights("cat,cat,B200,e2e_ms,100", "cat,cat,B200,Encode,10", "cat,cat,L4,e2e_ms,50"))
	p.write("runs/b.csv", nightsWithoutHardware("cat,cat,-,e2e_ms,20"))
	contains(t, p.exits(0, "start").stderr, "cat ran on L4", "cat ran on unnamed hardware")
	const e2e, decode = "b200.json#/scenarios/cat/expected_e2e_ms", "b200.json#/scenarios/cat/stages_ms/Decode"
	equal(t, "runs on h100", p.json("plan").row(t, "h100"+e2e[4:]).N, 0)
	contains(t, p.exits(2, "decide", "remove", e2e, "--reason", "r").stderr, "cannot be removed")
	p.ok("decide", "accept", e2e)
	p.ok("decide", "remove", decode, "--reason", "r")
	p.ok("apply")
	contains(t, p.read("perf/b200.json"), `"stages_ms": {}`, `"expected_e2e_ms": 95}`)
	equal(t, "h100", p.read("perf/h100.json"), scenario("200.0"))
	p.ok("decide", "reset", e2e, decode)
	p.ok("apply")
	equal(t, "taken back", p.read("perf/b200.json"), scenario("0.0"))
	p.ok("decide", "add", e2e, "Encode", "--reason", "r")
	p.ok("apply")
	contains(t, p.read("perf/b200.json"), `"Encode" : 9.5`)
}

func TestNoSGLangFileTakesRunsThatMayBeAnotherHardwares(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("perf/h100.json", scenario("200.0"))
	p.write("runs/a.csv", nights("cat,cat,H100,e2e_ms,100"))
	p.write("runs/b.csv", nightsWithoutHardware("cat,cat,-,e2e_ms,900"))
	alone := p.json("plan", "--baselines", "perf", "--results", "runs")
	equal(t, "the mean of the only file", *alone.row(t, "h100.json#/scenarios/cat/expected_e2e_ms").Mean, 100)

	p.write("perf/perf_baselines.json", strings.Replace(scenario("200.0"), "cat", "dog", 1))
	p.write("dog.csv", nights("dog,dog,H100,e2e_ms,100"))
	beside := p.json("plan", "--baselines", "perf", "--results", "dog.csv")
	equal(t, "runs in the older file", beside.row(t, "perf_baselines.json#/scenarios/dog/expected_e2e_ms").N, 0)
}

// manualTables returns the tables of one kind in the manual's page, with their files below a folder.
func manualTables(t *testing.T, kind string) string {
	tables := regexp.MustCompile(`(?s)\[\[` + kind + `\]\]\n.*?\n(\n|` + "```)")
	return strings.ReplaceAll(strings.Join(tables.FindAllString(manualPage(t, "layouts.md"), -1), "\n"), "```", "")
}

var numeral = regexp.MustCompile(`\d+(\.\d+)?|null`)

// The real files are read by the manual's own layouts, and get synthetic runs that are 20% better.
func TestOtherProjectsBaselinesGoThroughAReview(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	fixture.Copy(t, "others/baselines", p.path("perf"))
	p.write("plumbline.toml", "baselines = 'perf/sglang'\nresults = 'runs'\n"+manualTables(t, "layout")+
		"[[metric]]\nmatch = '*'\nbetter = 'lower'\n")
	p.write("runs/a.csv", nights("default,default,L4,ms,1"))
	before := p.snapshot("perf")
	p.git("init", "-qb", "main")
	p.commit("start")

	var named, unnamed []string
	for _, r := range p.json("plan").Rows {
		value := 1000.0
		if r.Baseline != nil {
			value = *r.Baseline * 0.8
		}
		name, _, _ := strings.Cut(r.Config, " · ") // the hardware may follow
		line := fmt.Sprintf(`"%s","%s",%s,%s,%v`, r.Model, name, cmp.Or(r.Hardware, "-"), r.Metric, value)
		if r.Hardware == "" {
			unnamed = append(unnamed, line)
		} else {
			named = append(named, line)
		}
	}
	p.write("runs/a.csv", nights(named...))
	p.write("runs/b.csv", nightsWithoutHardware(unnamed...))
	p.ok("start")
	p.ok("decide", "accept", "--all")
	p.ok("apply")

	decided := map[string]int{}
	finals := map[float64]bool{}
	for _, r := range p.json("status").Rows {
		if r.N != 8 {
			t.Fatalf("%s has %d runs", r.location(), r.N)
		}
		if r.Baseline != nil && math.Abs(*r.Final / *r.Baseline - 0.76) > 0.01 {
			t.Errorf("%s goes from %v to %v", r.location(), *r.Baseline, *r.Final)
		}
		decided[r.File]++
		finals[*r.Final] = true
	}
	changed := 0
	for name, text := range p.snapshot("perf") {
		if numeral.ReplaceAllString(text, "N") != numeral.ReplaceAllString(before[name], "N") {
			t.Fatalf("more than numbers changed in %s", name)
		}
		old := numeral.FindAllString(before[name], -1)
		for i, number := range numeral.FindAllString(text, -1) {
			value, _ := strconv.ParseFloat(number, 64)
			if number != old[i] && !finals[value] {
				t.Errorf("%s: %s became %s, which nobody decided", name, old[i], number)
			} else if number != old[i] {
				changed++
			}
		}
	}
	t.Log(decided)
	equal(t, "files with rows", len(decided), len(before))
	equal(t, "numbers changed", changed, len(named)+len(unnamed))
	equal(t, "changes in the audit", len(p.json("audit", "HEAD", ".").Changes), changed)
	lacks(t, strings.ReplaceAll(p.read("perf/pytorch/expected_results.csv"), ",0.", ""), ".")
}

func TestGuidellmIsReadThroughTheManualsSource(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	fixture.Copy(t, "others/results/guidellm", p.path("guidellm"))
	p.write("plumbline.toml", manualTables(t, "source"))
	found := p.json("variance").Series
	equal(t, "series", len(found), 7)
	for _, s := range found {
		equal(t, "case", s.Model+" "+s.Config, "example_model synchronous step=0")
		if s.Metric == "requests_per_second" && math.Abs(*s.Mean-1.5481806532737452) > 1e-4 {
			t.Errorf("the rate is %v", *s.Mean)
		}
	}
}

func TestASourceReadsAnyJSON(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("plumbline.toml", "[[source]]\nfiles = 'load/{date}/*.json'\nnumbers = 'metrics/{config}/{metric}'\n"+
		"fields = { model = 'options/target', commit = 'git/sha', failed = 'errors' }\nunit = 'ms'\nunset = -1\n")
	const run = `{"options": {"target": "chat"}, "git": {"sha": "abc123%d"}, "errors": %d, "metrics": {%s}}`
	for day, wait := range []string{"10", `"20"`, "-1", "null"} {
		p.write(fmt.Sprintf("load/2026-06-0%d/a.json", day+1), fmt.Sprintf(run, day, 0, `"short": {"wait": `+wait+"}"))
	}
	p.write("load/2026-06-05/a.json", fmt.Sprintf(run, 5, 3, `"short": {"wait": 900}`))
	p.write("load/2026-06-01/build.json", `{"build": 7}`)
	p.write("load/2026-06-01/other.csv", nights("not,named,L4,ms,1"))
	bad := map[string]string{
		"":                                "the file is empty",
		`{"metrics": {"short"`:            "line 1, column",
		`{"stats": 1}`:                    "the pattern \"metrics/{config}/{metric}\" matches nothing",
		`{"metrics": {"a": {"wait": 1}}}`: "it has no model",
		fmt.Sprintf(run, 1, 0, `"a": {"x": 1, "x": 2}`): "/metrics/a/x and /metrics/a/x are both chat a x",
	}
	var wanted []string
	for text, cause := range bad {
		name := fmt.Sprintf("load/2026-06-02/bad%d.json", len(wanted))
		p.write(name, text)
		wanted = append(wanted, name+": skipped: "+cause)
	}
	warnings := p.exits(0, "variance").stderr
	contains(t, warnings, wanted...)
	lacks(t, warnings, "build.json")
	for _, arguments := range [][]string{{"variance"}, {"variance", "--results", "load", "--model", "chat"}} {
		found := p.json(arguments...).Series
		if len(found) != 1 || found[0].N != 2 || *found[0].Mean != 15 || found[0].Unit != "ms" {
			t.Errorf("%v gives %+v", arguments, found)
		}
	}
}
