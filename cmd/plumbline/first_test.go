package main

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

var suggestedFlags = regexp.MustCompile("Next: `plumbline([^`]*)` opens")

// acceptAll starts a review with some flags, accepts every row and writes the files.
func (p *project) acceptAll(flags ...string) {
	p.Helper()
	p.ok(append([]string{"start"}, flags...)...)
	p.ok("decide", "accept", "--all")
	p.ok("apply")
}

// TestEveryRealResultReachesAFirstReview does what init says, and no more.
func TestEveryRealResultReachesAFirstReview(t *testing.T) {
	folders, err := os.ReadDir(fixture.Path(t, "others/results"))
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			fixture.Copy(t, "others/results/"+folder.Name(), p.path(folder.Name()))
			if folder.Name() == "guidellm" {
				contains(t, p.exits(exitUnusable, "init").stderr, "[[source]]")
				p.write("plumbline.toml", manualTables(t, "source"))
			}
			said := p.ok("init")
			flags := []string{"--min-runs", "1", "--from", "2026-06-05"}
			if next := suggestedFlags.FindStringSubmatch(said); next != nil {
				flags = strings.Fields(next[1])
			} else {
				contains(t, said, "as "+folder.Name()+"/YYYY-MM-DD")
				p.must(os.RemoveAll(p.path(folder.Name())))
				fixture.Copy(t, "others/results/"+folder.Name(), p.path(folder.Name()+"/2026-06-05"))
			}
			p.acceptAll(flags...)
			filled := 0
			for _, row := range p.json(append([]string{"plan"}, flags...)...).Rows {
				if row.Baseline != nil {
					filled++
				} else if row.Status != "no-direction" && row.Status != "insufficient" {
					t.Errorf("%s %s is %s, and has no baseline", row.Config, row.Metric, row.Status)
				}
			}
			if filled == 0 {
				t.Errorf("the review set no baseline after:\n%s", said)
			}
		})
	}
}

// TestEveryRealBaselineFileReachesAFirstReview gives each file one synthetic result that is better than its baseline.
func TestEveryRealBaselineFileReachesAFirstReview(t *testing.T) {
	const network = `"llama_v3.1_8b_instruct-bench-_autodeploy-float16-maxbs:512-maxnt:2048-` +
		`input_output_len:128,128-reqs:8192"`
	const fluxTest = "tests/test_diffusers.py,GaudiFluxPipelineTester::test_flux_inference"
	for _, c := range []struct{ file, result, written string }{
		{"habana/test_diffusers.json", fluxTest + ",gaudi2,throughput,2", `"throughput": 2.1`},
		{"megatron-moe/baseline.json", "moe,mixtral_a2a_tp1ep8_fp8,,forward_ms,2", `"forward_ms": 1.9,`},
		{"megatron-perf/gpt_16b_perf/baseline_values.json", "gpt_16b_perf,batch_8,H100,avg_latency_ms,2", ": 1.9,"},
		{"pytorch/expected_results.csv", "compile,symint_sum,,compile_time_instruction_count,200", ",190,0.1"},
		{"sglang/5090.json", "flux_2_klein_base_image_t2i,flux_2_klein_base_image_t2i,5090,e2e_ms,2", ": 1.9,"},
		{"sglang/b200.json", "flux1_modelopt_nvfp4_t2i,flux1_modelopt_nvfp4_t2i,B200,e2e_ms,2", ": 1.9,"},
		{"sglang/h100.json", "qwen_image_t2i,qwen_image_t2i,H100,e2e_ms,2", ": 1.9,"},
		{"trtllm/base_perf_pytorch.csv", "llama," + network + ",H100_NVL,SEQ_THROUGHPUT,101", "106.05,H100_NVL"},
		{"tt-metal/model_targets.yaml", "llama3.2-1b,batch_size=32 seq_len=1024,wh_n150,decode_t/s,4000", "s: 4200"},
	} {
		t.Run(c.file, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			folder, _, _ := strings.Cut(c.file, "/")
			fixture.Copy(t, "others/baselines/"+folder, p.path(folder))
			before := splitLines(p.read(c.file))
			p.write("runs.csv", "date,model,config,hardware,metric,value\n2026-06-01,"+c.result+"\n")
			said := p.ok("init")
			lacks(t, said, "Perhaps", "Wrote baselines.json")
			// These names do not say which way is better, and init leaves that to the user.
			p.write("plumbline.toml", p.read("plumbline.toml")+"[[metric]]\nmatch = 'decode_t/s'\nbetter = 'higher'\n"+
				"[[metric]]\nmatch = '*_instruction_count'\nbetter = 'lower'\n")
			p.acceptAll(strings.Fields(suggestedFlags.FindStringSubmatch(said)[1])...)
			var changed []string
			for i, line := range splitLines(p.read(c.file)) {
				if line != before[i] {
					changed = append(changed, line)
				}
			}
			if len(changed) != 1 || !strings.Contains(changed[0], c.written) {
				t.Errorf("the changed lines are %q, want one with %s", changed, c.written)
			}
		})
	}
}

var recipeCommand = regexp.MustCompile("`plumbline ([^`]*)`")

// recipeFor returns the commands that the manual gives for a kind of file.
func recipeFor(t *testing.T, kind string) (commands []string) {
	t.Helper()
	line := regexp.MustCompile(`(?m)^\| ` + kind + ` \|.*$`).FindString(manualPage(t, "your-own-data.md"))
	for _, found := range recipeCommand.FindAllStringSubmatch(line, -1) {
		commands = append(commands, found[1])
	}
	if len(commands) == 0 {
		t.Fatalf("the manual has no recipe for %s", kind)
	}
	return commands
}

func TestTheManualHasARecipeForEveryRealResult(t *testing.T) {
	kinds := map[string]string{
		"action-custom":    "github-action-benchmark's custom JSON",
		"action-history":   "github-action-benchmark's history",
		"bencher":          "Bencher",
		"benchmarkdotnet":  "BenchmarkDotNet",
		"cargo-bench":      "cargo or criterion",
		"google-benchmark": "Google Benchmark",
		"guidellm":         "guidellm, or any other JSON",
		"hyperfine":        "hyperfine",
		"jmh":              "JMH",
		"pytest-benchmark": "pytest-benchmark",
		"scenarios":        "inference-engine-benchmark-system",
	}
	for folder, kind := range kinds {
		t.Run(folder, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			fixture.Copy(t, "others/results/"+folder, p.dir)
			files := strings.Join(slices.Sorted(maps.Keys(p.snapshot("."))), " ")
			if folder == "guidellm" {
				p.write("plumbline.toml", strings.Replace(manualTables(t, "source"), "guidellm/**/", "bench", 1))
			}
			var said string
			for _, command := range recipeFor(t, kind) {
				said = p.ok(strings.Fields(strings.Replace(command, "FILE", files, 1))...)
			}
			next := suggestedFlags.FindStringSubmatch(said)
			if next == nil {
				t.Fatalf("init gives no command for a review:\n%s", said)
			}
			p.acceptAll(strings.Fields(next[1])...)
			if !regexp.MustCompile(`": \d`).MatchString(p.read("baselines.json")) {
				t.Errorf("the review set no baseline after:\n%s", said)
			}
		})
	}
}
