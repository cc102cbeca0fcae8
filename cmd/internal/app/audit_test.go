package app

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"plumbline/data/fixture"
	"plumbline/model/audit"
)

const everyLayout = `baselines = ["base"]
[[layout]]
files = "base/{model}.yaml"
numbers = "{config}/limits/{metric}"
[[layout]]
files = "base/{model}.toml"
numbers = "{config}/{metric}"
ignore = "slack"
[[layout]]
files = "base/table.csv"
numbers = "[model={model}]/{metric}"
set = { config = "all" }
ignore = "slack"
`

// everyKindOfFile is synthetic, and has numbers that are baselines, settings, and neither.
var everyKindOfFile = map[string]string{
	"plain.json": `{"_meta": {"tolerance": 0.1, "slack": "5%", "k6": "p(95)<=200"}, "top": 3,
		"chat": {"short": {"latency_ms": 50, "by_load": [7, 8], "H100": {"score": 2, "deep": {"x": 9}}}}}`,
	"h100.json": `{"tolerances": {"pr_test": {"e2e": 0.25}}, "scenarios": {"s": {"stages_ms": {"Denoise": 100.0},
		"denoise_step_ms": {"a": 50.0, "b": 50.0}, "expected_e2e_ms": 200.0, "expected_peak_mb": 12}}}`,
	"test_serve.json": `[{"test_name": "t", "server_params": {"model": "m", "gpus": 2}, "benchmark_params": [
		{"dataset_name": "d", "num_prompts": [10, 20], "max_concurrency": [1, 4], "baseline": {"mean_ttft_ms": [5, 6]}},
		{"dataset_name": "unset", "num_prompts": 10, "max_concurrency": 1, "baseline": {"mean_ttft_ms": null}},
		{"dataset_name": "ungated", "num_prompts": 10, "max_concurrency": 1}]},
		{"test_name": "u", "server_params": {"model": "m", "gpus": 2}, "benchmark_params": [{"num_prompts": 3}]}]`,
	"speak.yaml":      "short:\n  slack: 0.5\n  limits: {latency_ms: 40}\n  runs:\n    - {name: a, most: 3}\n",
	"draw.toml":       "[short]\nlatency_ms = 30\nslack = 0.2\n",
	"table.csv":       "model,latency_ms,slack\nsee,20,0.1\nhear,21,0.1\n",
	"thresholds.json": `{"most_ms": 5}`,
	"other/any.yaml":  "most_ms: 5\n",
}

// valueInText finds a number that is a value, and no part of a name.
var valueInText = regexp.MustCompile(`(?:[:=,\[]\s*"?)(\d+(?:\.\d+)?)(?:%?"|\s*[,\]}\n])`)

func (s *scratch) audit(old, new string) audit.Result {
	s.Helper()
	result, err := New(s.project()).Audits.Audit(s.Context(), []string{old, new}, false)
	s.must(err)
	return result
}

// changeNumbers makes one number after another of the files in new/base differ from old/base's.
func (s *scratch) changeNumbers(random *rand.Rand, files map[string]string, mostPerFile int) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text, path := files[name], filepath.Join("new/base", name)
		var places [][2]int
		for at := 0; valueInText.MatchString(text[at:]); at = places[len(places)-1][1] {
			found := valueInText.FindStringSubmatchIndex(text[at:])
			places = append(places, [2]int{at + found[2], at + found[3]})
		}
		if len(places) == 0 {
			s.Fatalf("%s has no number", name)
		}
		for _, i := range random.Perm(len(places))[:min(len(places), mostPerFile)] {
			from, to := places[i][0], places[i][1]
			value, _ := strconv.ParseFloat(text[from:to], 64)
			s.write(path, text[:from]+fmt.Sprint(int(value)*(2+random.IntN(99))+1)+text[to:])
			if found := s.audit("old", "new"); len(found.Changes)+len(found.Reworked)+found.UnreadChanges() == 0 {
				s.Errorf("%s: audit says nothing of a change to …%s", name, text[max(0, from-60):to])
			}
		}
		s.write(path, text)
	}
}

func twoCheckouts(t *testing.T, settings string, files map[string]string) *scratch {
	s := newScratch(t)
	for _, side := range []string{"old", "new"} {
		s.write(side+"/plumbline.toml", settings)
		for name, text := range files {
			s.write(filepath.Join(side, "base", name), text)
		}
	}
	return s
}

func TestAuditListsEveryChangedNumberOrSaysThatItCannotReadIt(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	twoCheckouts(t, everyLayout, everyKindOfFile).changeNumbers(random, everyKindOfFile, 100)
}

func TestAuditListsEveryChangedNumberOfRealFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 2))
	for _, folder := range []string{"august/baselines", "others/baselines/sglang"} {
		paths, _ := filepath.Glob(filepath.Join(fixture.Path(t, folder), "*.json"))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			files := map[string]string{filepath.Base(path): string(text)}
			s := twoCheckouts(t, `baselines = ["base"]`, files)
			s.must(err)
			s.changeNumbers(random, files, 4)
		}
	}
}

func TestAuditReadsAllOfAChangeThatOnlyMovesOrAddsCases(t *testing.T) {
	for name, c := range map[string]struct{ file, old, new, renamed string }{
		"a renamed file": {file: "h100.json", renamed: "perf_baselines_h100.json"},
		"a new scenario": {"h100.json", `"scenarios": {`,
			`"scenarios": {"t": {"denoise_step_ms": {"a": 1}, "expected_e2e_ms": 2}, `, ""},
		"a new line":       {"table.csv", "see,", "feel,9,0.7\nsee,", ""},
		"reordered lines":  {"table.csv", "see,20,0.1\nhear,21,0.1", "hear,21,0.1\nsee,20,0.1", ""},
		"a first baseline": {"test_serve.json", `1}]},`, `1, "baseline": {"mean_ttft_ms": 4}}]},`, ""},
		"a new test":       {"test_serve.json", `[{"test_name"`, `[{"test_name": "new", "gpus": 8}, {"test_name"`, ""},
		"a setting":        {"test_serve.json", `"gpus": 2`, `"gpus": 4`, ""},
		"another spelling": {"draw.toml", "0.2", "2e-1", ""},
	} {
		s := twoCheckouts(t, everyLayout, everyKindOfFile)
		s.contains(everyKindOfFile[c.file], c.old)
		s.must(os.Remove("new/base/" + c.file))
		s.write("new/base/"+cmp.Or(c.renamed, c.file), strings.Replace(everyKindOfFile[c.file], c.old, c.new, 1))
		if found := s.audit("old", "new"); len(found.Unread) > 0 {
			t.Errorf("%s: %v", name, found.Unread)
		}
	}
}

func TestAuditCannotReadAToleranceThatComesGoesOrMovesWithItsFile(t *testing.T) {
	for name, c := range map[string]struct{ file, old, new string }{
		"added":   {"h100.json", `"s": {`, `"s": {"tolerance": 9, `},
		"removed": {"h100.json", `"e2e": 0.25`, ``},
		"renamed": {"baselines_h100.json", "0.25", "25"},
	} {
		s := twoCheckouts(t, everyLayout, everyKindOfFile)
		s.must(os.Remove("new/base/h100.json"))
		s.write("new/base/"+c.file, strings.Replace(everyKindOfFile["h100.json"], c.old, c.new, 1))
		if found := s.audit("old", "new"); !strings.Contains(fmt.Sprint(found.Unread), "toleranc") {
			t.Errorf("%s: %v", name, found.Unread)
		}
	}
}

func TestAFolderWithoutBaselinesIsNothingToCompareWith(t *testing.T) {
	s := newScratch(t)
	s.write("empty/notes.md", "")
	if found := s.audit("empty", "base"); found.UnreadChanges() != 1 {
		t.Errorf("unread: %v", found.Unread)
	}
}
