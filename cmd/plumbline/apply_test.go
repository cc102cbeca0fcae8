package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const ttsRTF = "test_tts.json#/0/benchmark_params/0/baseline/median_audio_rtf/0"

func TestApplyFindsNumbersByIdentity(t *testing.T) {
	t.Parallel()
	plain, moved := replayedJune(t), replayedJune(t)
	plain.ok("apply")
	const inserted = `[
  {"test_name": "test_new", "server_params": {"model": "new"},
   "benchmark_params": [{"dataset_name": "seed-tts", "max_concurrency": [1],
     "baseline": {"median_audio_rtf": [0.6]}}]},`
	moved.replace("before/test_tts.json", "[", inserted)
	moved.ok("apply")
	want := strings.Replace(plain.read("before/test_tts.json"), "[", inserted, 1)
	equal(t, "the file", moved.read("before/test_tts.json"), want)
}

func TestApplyRefusesAHandEdit(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	p.replace("before/test_tts.json", " 0.6\n", " 0.55\n")
	before := p.snapshot("before")
	for _, arguments := range [][]string{{"apply"}, {"apply", "--dry-run"}} {
		contains(t, p.exits(exitFinding, arguments...).stderr, ttsRTF, "is 0.55, but the review froze it as 0.6")
	}
	equal(t, "the files are untouched", maps.Equal(p.snapshot("before"), before), true)

	contains(t, p.ok("start", "--refresh"), "reopened 1", "baseline 0.6 → 0.55")
	equal(t, "its decision", p.decision(ttsRTF), "none")
	p.ok("apply")
	contains(t, p.read("before/test_tts.json"), " 0.55\n")
}

func TestApplyTakesBackEveryByte(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	original := p.snapshot("before")
	const sweep = "test_tts.json#/0/benchmark_params/1/baseline/median_audio_rtf/"
	for _, step := range []string{"0", "1", "2"} {
		p.ok("decide", "remove", sweep+step, "--reason", "r")
		p.ok("apply")
		if step == "0" {
			unspaced := strings.Join(strings.Fields(p.read("before/test_tts.json")), "")
			contains(t, unspaced, `"median_audio_rtf":[null,0.3642,1.2282]`)
		}
	}
	lacks(t, p.read("before/test_tts.json"), "null")
	applied := p.snapshot("before")
	contains(t, p.ok("apply"), "already hold")
	equal(t, "a second apply changes nothing", maps.Equal(p.snapshot("before"), applied), true)

	contains(t, p.ok("start", "--refresh"), "Nothing in the window changed", "reopened 0")
	p.ok("decide", "reset", "--all")
	p.ok("apply")
	for name, content := range p.snapshot("before") {
		equal(t, name, content, original[name])
	}
}

func TestApplyKeepsModeLineEndsBOMAndLinks(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	saved := "\ufeff" + strings.ReplaceAll(smallBaselines, "\n", "\r\n")
	p.write("kept/real.json", saved)
	p.must(os.Chmod(p.path("kept/real.json"), 0o640))
	p.must(os.Remove(p.path("baselines.json")))
	p.must(os.Symlink("kept/real.json", p.path("baselines.json")))
	p.ok("start")
	p.ok("decide", "accept", shortLatency)
	diff := p.ok("apply", "--dry-run")
	contains(t, diff, "+++ b/kept/real.json", `+    "short": {"latency_ms": 95, "tokens_per_s": 800},`+"\r\n")
	equal(t, "after a dry run", p.read("kept/real.json"), saved)
	p.ok("apply")
	equal(t, "the file", p.read("kept/real.json"), strings.Replace(saved, "120.0", "95", 1))
	link, _ := os.Lstat(p.path("baselines.json"))
	target, _ := os.Stat(p.path("baselines.json"))
	equal(t, "still a link", link.Mode()&os.ModeSymlink != 0, true)
	equal(t, "mode", target.Mode().Perm(), 0o640)
}

func TestCheckFindsHandEdits(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	p.ok("decide", "reject", shortTokens)
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat", "--model", "draw")
	contains(t, p.exits(exitFinding, "check").stdout, "not-applied: "+shortLatency)
	p.ok("apply")
	p.ok("check")
	applied := p.read("baselines.json")
	for want, edit := range map[string][2]string{
		shortTokens + " (chat short tokens_per_s":           {`"tokens_per_s": 800`, `"tokens_per_s": 700`},
		"is gone from the file":                             {`, "tokens_per_s": 800`, ``},
		"/chat/long/tpot_ms is 9, but is not in the review": {`"long": {`, `"long": {"tpot_ms": 9, `},
		"is 9, but the review froze it as absent":           {`"short": {`, `"short": {"ttft_ms": 9, `},
	} {
		p.write("baselines.json", applied)
		p.replace("baselines.json", edit[0], edit[1])
		contains(t, unwrapped(p.exits(exitFinding, "check").stdout), "hand-edit", want)
	}
}

func TestAReviewCannotLeadApplyAstray(t *testing.T) {
	t.Parallel()
	decided := func() (p *project, victim string) {
		p = startedSmall(t)
		p.ok("decide", "accept", "--all")
		victim = filepath.Join(p.home, "baselines.json")
		p.write(victim, smallBaselines)
		return p, victim
	}
	t.Run("by its remembered path", func(t *testing.T) {
		p, victim := decided()
		p.replace(smallReview+"/review.json", `"../../baselines.json"`, `"../../../home/baselines.json"`)
		contains(t, p.exits(exitUnusable, "apply").stderr, "outside the work tree")
		equal(t, "the file outside", p.read(victim), smallBaselines)
		p.ok("apply", "--baselines", victim)
		contains(t, p.read(victim), `"latency_ms": 95`)
	})
	t.Run("by a symlink among the baselines", func(t *testing.T) {
		p, victim := decided()
		p.write("plumbline.toml", "baselines = [\"folder\"]\n")
		p.must(os.Mkdir(p.path("folder"), 0o777))
		p.must(os.Symlink(victim, p.path("folder/baselines.json")))
		p.replace(smallReview+"/review.json", `"../../baselines.json"`, `"../../folder"`)
		p.exits(exitUnusable, "apply")
		equal(t, "the file outside", p.read(victim), smallBaselines)
	})
	t.Run("by a symlink in the review", func(t *testing.T) {
		p, _ := decided()
		before := p.snapshot(p.home)
		p.must(os.Symlink(p.home, p.path(smallReview+"/written")))
		p.exits(exitUnusable, "apply")
		equal(t, "the folder outside is untouched", maps.Equal(p.snapshot(p.home), before), true)
	})
	t.Run("by a row's file or spelling", func(t *testing.T) {
		p, victim := decided()
		p.ok("apply")
		p.ok("decide", "reset", "--all")
		evidence := p.only(smallReview + "/evidence/chat-*")
		p.replace(evidence, `"spelling":"120.0"`, `"spelling":"120, \"run\": \"evil\""`)
		p.replace(p.only(smallReview+"/evidence/draw-*"), `"file":"baselines.json"`, `"file":"../home/baselines.json"`)
		p.ok("decide", "accept", "--model", "draw")
		// A row's file is never opened by that name: the row is sought among the baselines, as after a rename.
		equal(t, "mentions of the file outside", strings.Count(p.ok("apply"), "home"), 0)
		equal(t, "the file outside", p.read(victim), smallBaselines)
		lacks(t, p.read("baselines.json"), "evil")
	})
}

func TestAReviewCannotNameAnyJSONAsItsBaselines(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	const manifest = `{"jest": {"coverage": {"lines": 90}}}`
	p.write("package.json", manifest)
	p.ok("start", "--baselines", "package.json")
	p.ok("decide", "override", "package.json#/jest/coverage/lines", "1", "--reason", "r")
	contains(t, p.exits(exitUnusable, "apply").stderr, "may not be a baseline file")
	p.must(os.Remove(p.path("plumbline.toml")))
	contains(t, p.exits(exitUnusable, "apply").stderr, "may not be a baseline file")
	equal(t, "package.json", p.read("package.json"), manifest)
}

func TestChangesAroundTheNumbersAreNotMissed(t *testing.T) {
	t.Parallel()
	const file = "before/test_qwen_image_edit_vllm_omni.json"
	const latency = "test_qwen_image_edit_vllm_omni.json#/0/benchmark_params/0/baseline/latency_mean"
	p := startedJune(t)
	edit := []string{"--model", "Qwen Image Edit"}
	p.ok("decide", "override", latency, "99", "--reason", "r")
	p.ok(append([]string{"decide", "accept"}, edit...)...)
	p.ok(append([]string{"sign"}, edit...)...)
	p.ok("apply")
	check := append([]string{"check"}, edit...)
	p.ok(check...)
	applied := p.read(file)
	p.write("applied.json", applied)

	p.replace(file, `"num-prompts": 10`, `"num-prompts": 2`)
	contains(t, p.exits(exitFinding, check...).stdout, "its workload changed")
	contains(t, p.exits(exitFinding, "apply").stderr, "its workload changed")

	// The row's identity changes, and with it the review would forget that it wrote 99.
	p.write(file, strings.Replace(applied, `"max-concurrency": 1`, `"max-concurrency": [1, 2]`, 1))
	contains(t, p.exits(exitUnusable, "start", "--refresh").stderr, "would go unreported")

	skipAssertion := `"skip-performance-assertion": true, "num-prompts": 10`
	disarmed := strings.Replace(applied, `"num-prompts": 10`, skipAssertion, 1)
	p.write(file, disarmed)
	contains(t, unwrapped(p.exits(exitFinding, check...).stdout), "it was switched off")
	audited := p.exits(exitFinding, "audit", "applied.json", file, "--fail-on", "relax")
	contains(t, audited.stdout, "Switched off (4)")
	contains(t, unwrapped(audited.stdout), "; 4 switched off.")
	contains(t, p.ok("start", "--refresh"), "sign-off now stale: Qwen Image Edit")
}
