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

func TestInitShowsTheShapeOfEveryRealBaselineFile(t *testing.T) {
	for file, shown := range map[string]string{
		"megatron-moe/baseline.json":   "deepseek_a2a_tp1ep8_bf16/forward_ms = ",
		"pytorch/expected_results.csv": "2=compile_time_instruction_count]/3 = ",
		"trtllm/base_perf_pytorch.csv": "[network_name=",
		"tt-metal/model_targets.yaml":  "/skus/",
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			p := newProject(t)
			fixture.Copy(t, "others/baselines", p.dir)
			p.ok("init", "--baselines", file)
			contains(t, p.read("plumbline.toml"), shown, "# [[layout]]")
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

func TestAfterRecordNightlyNeedsNoInit(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.write("results/other.csv", nights("a,b,L4,ms,1"))
	contains(t, p.exits(exitUnusable, "nightly").stderr, "no results are named")
	p.must(os.RemoveAll(p.path("results")))
	p.write("out.txt", "pkg: join\nBenchmarkJoin 10 25 ns/op\n")
	contains(t, p.ok("record", "out.txt"), "Next: `plumbline nightly`")
	contains(t, p.ok("nightly"), "1 series")
}
