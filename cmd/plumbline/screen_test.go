//go:build unix

package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestTheAprilReviewOnScreen(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	fixture.Copy(t, "april/baselines", p.path("baselines"))
	before := p.snapshot("baselines")
	const edited = "test_qwen_image_vllm_omni.json"
	inputs := []string{"--baselines", "baselines", "--results", fixture.Path(t, "april/nightly")}
	inputs = append(inputs, "--from", "2026-04-01", "--to", "2026-04-08")

	s := p.onTerminal(80, 24, inputs...).sees("0 of 70 decided", "▸▲ throughput_qps", "a writes 0.3 → 0.4317")
	s.types("a").sees("Accepted single_device 512x512_steps20 throughput_qps: 0.3 → 0.4317")
	s.types("r").sees("Rejected", "▸▲ peak_memory_mb_mean")
	s.types("o70000").sees("loosens by 4.5%", "all 7 nights meet it")
	s.types(enter).sees("needs a reason")
	s.types("room for a larger VAE" + enter).sees("3 of 70 decided")
	s.types("q").ends(exitDone)
	equal(t, "nothing is written before w", p.read("baselines/"+edited), before[edited])

	s = p.onTerminal(80, 24).sees("3 of 70 decided", "▸▲ throughput_qps", "a writes 0.037 →")
	s.types("w").sees("Diff: 2 numbers in 1 file", `"throughput_qps": 0.4317`, "67 undecided rows will not be written")
	s.types(tab).sees("Purpose")
	s.types(enter).sees("Wrote 2 numbers in 1 file", ".plumbline/2026-04-08/out/pr-body.md")
	s.sees("Still undecided, and not written: 67 rows")
	s.types("q").ends(exitDone)

	want := strings.Replace(before[edited], `"throughput_qps": 0.30,`, `"throughput_qps": 0.4317,`, 1)
	equal(t, "the edited file", p.read("baselines/"+edited), strings.Replace(want, "67000", "70000", 1))
	equal(t, "the other file", p.read("baselines/test.json"), before["test.json"])
	body := p.read(".plumbline/2026-04-08/out/pr-body.md")
	equal(t, "the body", body, p.ok("report"))
	parseMarkdown(t, body)
	contains(t, body, "| peak_memory_mb_mean | 67000 | 70000 | +4.5% | room for a larger VAE | lead |")
	contains(t, body, "| latency_mean | rejected by lead |")
}

func TestThePreviewRefusesAChangedWorkload(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	first := p.onTerminal(80, 24, "demo", "--dir", "demo").sees("? help").types("/short c=1 " + enter)
	first.types("oc" + tab + "a reason" + enter).sees("Overridden").types("q").ends(exitDone)
	demo := p.in("demo")
	demo.replace("baselines/test_lyre_tts.json", `"num_prompts": [40]`, `"num_prompts": [2]`)
	s := demo.onTerminal(240, 24, "--as", "@demo/speech").sees("1 of 38 decided")
	s.types("w").sees("Nothing was written", "its workload changed")
}

// TestGoldenScreens walks through the demo, whose data is synthetic and seeded.
func TestGoldenScreens(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{80, 24}, {160, 48}} {
		name := fmt.Sprintf("%dx%d-", size[0], size[1])
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newDemoProject(t).onTerminal(size[0], size[1], "demo", "--dir", "demo")
			s.sees("? help").matches(name + "start")
			s.types("A").sees("dropped build").matches(name + "acknowledge")
			s.types(enter + "/regression" + enter).sees("listed").matches(name + "regressions")
			s.types("o850").sees("850▏").matches(name + "override")
			s.types(enter + "a placeholder" + enter + "a/" + escape + "B").sees("Decide the").matches(name + "bulk")
			s.types(down + enter + "s").sees("Sign off").matches(name + "sign")
			s.types(enter + "m").sees("Awaited").matches(name + "models")
			s.types("t").sees("Triage").matches(name + "triage")
			s.types(enter).sees("incident 11960").matches(name + "incident")
			s.types(enter).sees("earlier build").matches(name + "details")
			s.types("qw").sees("Diff:").matches(name + "preview")
			s.types("q?").sees("Most months").matches(name + "help")
		})
	}
}

func TestUndoRedoRangesAndFilters(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	s := p.onTerminal(120, 30, "--as", "@ana").sees("0 of 4 decided")
	s.types("vGa").sees("Accepted 2 rows. Left 1")
	s.types("u").sees("Undone: Accepted 2 rows", "0 of 4 decided")
	s.types("U").sees("Redone", "2 of 4 decided")
	s.types("*/short lat").sees("2 rows listed")
	s.types(enter + "B" + down + down + enter).sees("Rejected short latency_ms")
	equal(t, "the filtered, undecided row", p.decision(drawLatency), "reject")
	equal(t, "the filtered, decided row", p.decision(shortLatency), "accept")
	s.types(escape + "/short" + enter + "g+gate it" + enter).sees("Added short ttft_ms: none → 19")
	s.types(escape + "/tokens" + enter + "-unused" + enter).sees("Removed short tokens_per_s")
	s.types(escape + "/long" + enter + "cknown" + tab + "https://example.com/1" + enter).sees("Kept the baseline 300")
	s.types("x" + enter + "a hot runner" + enter).sees("1 row judged again, 1 decision reopened")
	s.types("u").sees("Undone")
	s.types("s" + enter).sees("chat: signed by @ana")
	report := p.ok("report")
	contains(t, report, "- 🆗 chat @ana", "known [tracking](https://example.com/1)")
	contains(t, report, "| 800 | removed |", "added with 19")
}

func TestMouseResizeAndNoColour(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	command := p.command(binary, "--as", "lead")
	command.Env = append(command.Env, "NO_COLOR=1")
	s := p.startOnTerminal(command, 120, 30).sees("─ long latency_ms")
	click := func(button, x, y int) string { return fmt.Sprintf("\x1b[<%d;%d;%dM", button, x, y) }
	s.types(click(0, 60, 6)).sees("─ short latency_ms")
	s.types(click(65, 60, 5)).sees("─ short tokens_per_s")
	s.types(click(0, 5, 5)).sees("→ 950")
	s.resize(40, 10).sees("needs at least")
	s.resize(80, 24).sees("▸draw ▲1", "? help")
	if colour := regexp.MustCompile(`\x1b\[[0-9;]*[349][0-9][0-9;]*m`).FindString(s.output()); colour != "" {
		t.Errorf("a colour under NO_COLOR: %q", colour)
	}
}

func TestAnOwnerIsAskedOnceAndLandsOnTheirModel(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("plumbline.toml", p.read("plumbline.toml")+"[[model]]\nname = \"draw\"\nowners = [\"@team/draw\"]\n")
	p.ok("start")
	p.git("init", "-q")
	p.commit("start")
	p.must(os.RemoveAll(p.path("results")))
	s := p.onTerminal(80, 24).sees("Which of these are you?", "▸ None of these")
	s.types("k"+enter).sees("▸draw", "You are @team/draw")
	s.types("q").ends(exitDone)
	lacks(t, p.onTerminal(80, 24).sees("▸draw", "? help").screen(), "Which of these")
	equal(t, "changes to the review", p.git("status", "--short", ".plumbline"), "")
}

func TestAnOpenScreenNoticesTheDisk(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	s := p.onTerminal(100, 24, "--as", "@ana").sees("0 of 4 decided").types("jo110").sees("110▏")
	p.ok("decide", "reject", shortLatency, "--as", "@bo")
	s.sees("1 of 4 decided").types(enter).sees("changed on disk in the meantime")
	equal(t, "the other person's decision", p.decision(shortLatency), "reject")

	decisions := p.only(smallReview + "/decisions/chat-*")
	whole := p.read(decisions)
	p.write(decisions, "<<<<<<< ours\n"+whole)
	s.sees("git conflict markers").types("ja?").sees("Most months").types("q")
	equal(t, "the conflicted file", p.read(decisions), "<<<<<<< ours\n"+whole)
	p.write(decisions, whole)
	s.until("the fault to go", func(screen string) bool { return !strings.Contains(screen, "conflict") })
	s.types("a").sees("2 of 4 decided")
}

func TestAnIncidentOnScreen(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	stepped := nightlyLines("draw", "short", "latency_ms", 1900, 1910, 1890, 2800, 2810, 2790, 2805, 2795)
	p.write("results/draw.csv", longHeader+stepped)
	s := p.onTerminal(80, 24, "--as", "lead").sees("? help").types("t").sees("104 is open")
	s.types("e").sees("Wrote the bug report")
	bugReport := p.read(p.only(smallReview + "/out/incident-*"))
	contains(t, bugReport, "# Performance regression in draw")
	contains(t, bugReport, "plumbline triage --review "+smallReview+" --incident 104")
	s.types("Kbeing fixed" + enter).sees("Kept the baseline 2000").types("u").sees("Undone")
	s.types("Rintended" + tab + "https://example.com/2" + enter).sees("loosens by")
	contains(t, p.ok("report"), "intended [tracking](https://example.com/2)")
}

func TestNamesCannotSteerTheScreen(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	manyRows(p, "\x1b]0;owned\x07\x1b[5m", hostileNames)
	s := p.onTerminal(120, 40).sees("? help").types("*A").sees("Accepted")
	for _, screen := range []struct{ keys, shows string }{
		{enter, "earlier build"},
		{"m", "Awaited"},
		{"t", "Triage"},
		{"w", "Diff:"},
		{"w" + tab, "Purpose"},
	} {
		s.types(screen.keys).sees(screen.shows).types("q").sees("a accept", "A all plain")
	}
	s.types("q").ends(exitDone)
	lacks(t, s.output(), "\x1b]0;", "\x07", "\x1b[5m", "\x1b[31mred", "\u009b", "\u202e")
}

// newDemoProject is for a test of the demo's exact screens, which show suspects and so need git.
func newDemoProject(t *testing.T) *project {
	p := newProject(t)
	p.git("--version")
	return p
}
