package main

import (
	"strings"
	"testing"
)

func TestJunesBodyTellsOfASkippedModelsIncident(t *testing.T) {
	t.Parallel()
	skip := []string{"sign", "--model", "BAGEL", "--skip", "--reason", "next month"}
	for name, commands := range map[string][][]string{
		"kept first":          {{"decide", "keep", "--incident", "11012", "--link", issueLink}, skip},
		"skipped with a link": {append(skip, "--link", issueLink)},
		"skipped":             {skip},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := replayedJune(t)
			p.ok("decide", "reset", "--model", "BAGEL")
			for _, command := range commands {
				p.ok(command...)
			}
			body := p.ok("report")
			contains(t, strings.Join(strings.Split(body, "\n")[:20], "\n"),
				"**224 of 299 baselines changed**",
				"17 regressions with the baseline kept (16 by skipping a model)",
				"**5 loosened or removed**: Qwen3 TTS (2 by up to 18.8%); "+
					"Hunyuan Image 3 (2 by up to 129.1%, 1 removed)",
				"BAGEL at build 11012 (+40.4%, known)",
				"For Hunyuan Image 3, the hardware is H200; the results are its own, in local-h200;")
			lacks(t, body, "continued in the comments", "## Known regressions")
			if folds := strings.Count(body, "<details>"); folds > 25 {
				t.Errorf("%d folds", folds)
			}

			const title = "### 11012 (known): 16 series worse by up to 40.4% since Jun 4 in BAGEL"
			equal(t, "titles", strings.Count(body, title), 1)
			_, incident, _ := strings.Cut(body, title)
			incident, _, _ = strings.Cut(incident, "</details>")
			facts, fold, _ := strings.Cut(incident, "<details>")
			contains(t, facts, "builds/11012", "builds/10958", "@example/bagel", "16 kept (BAGEL was skipped)")
			equal(t, "the link is there", strings.Contains(facts, issueLink), name != "skipped")
			equal(t, "its rows", strings.Count(fold, "| test_bagel_vllm_omni.json |"), 16)
			equal(t, "its rows in all", strings.Count(body, "| test_bagel_vllm_omni.json |"), 16)
			equal(t, "its weekly tables", strings.Count(fold, "| Week | n |"), 16)
			contains(t, fold, "| latency_mean | 8 | 2.691 | 3.3624 | 3.5719 | 2.691 | `───▀▀▀▀▀` |")

			p.ok("apply")
			equal(t, "the body after apply", p.ok("report"), body)
		})
	}
}
