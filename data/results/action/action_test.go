package action

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// history makes a synthetic data.js of one entry. Each bench is "name|value|unit".
func history(tool string, benches ...string) string {
	return "window.BENCHMARK_DATA = " + `{"lastUpdate": 1, "repoUrl": "", "entries": {"S": [{"commit": {"id": "abc"},` +
		"\n" + `"date": 1780315200000, "tool": "` + tool + `", "benches": ` + custom(benches...) + `}]}}`
}

func custom(benches ...string) string {
	var objects []string
	for _, bench := range benches {
		parts := strings.Split(bench, "|")
		objects = append(objects, `{"name": "`+parts[0]+`", "value": `+parts[1]+`, "unit": "`+parts[2]+`"}`)
	}
	return "[" + strings.Join(objects, ", ") + "]"
}

func TestEachToolsHistory(t *testing.T) {
	check := func(content string, lines ...string) {
		t.Helper()
		for i := range lines {
			lines[i] = "2026-06-01 S " + lines[i]
		}
		resultstest.Want(t, History, "data.js", content, lines...)
	}
	check(history("pytest", "a|2|iter/sec")+";\n", "a iter/s=2 higher")
	check(history("catch2", "a|1.01|us", "b|990|ns"), "a time_ns=1010", "b time_ns=990")
	check(history("jmh", "a|2|ops/ms", "a|3|us/op"), "a ops/s=2000", "a ns/op=3000")
	check(history("customSmallerIsBetter", "a|2|s", "b|3|req/s"), "a time_ms=2000 lower", "b req/s=3 lower")
	check(history("go", `A|5|ns/op\t 8 MB/s`, "A - ns/op|5|ns/op", "A - MB/s|8|MB/s"), "A ns/op=5", "A MB/s=8")
	check(
		history("googlecpp", "a|1|us/iter", "a|2|us/iter", "a_mean|9|us/iter", "a_stddev|9|us/iter",
			"b_mean|4|ns/iter", "b_stddev|9|ns/iter", "b_BigO|null|ns/iter"),
		"a ns/iter=1500", "b ns/iter=4")
	check(strings.TrimPrefix(history("cargo", "a|2|ns/iter"), "window.BENCHMARK_DATA = "), "a ns/iter=2")
}

func TestGoBenchmarksOfOneName(t *testing.T) {
	const fourProcs = `", "extra": "9 times\n4 procs`
	resultstest.Want(t, History, "data.js",
		history("go", "A|8|ns/op", "A|2|ns/op"+fourProcs, "A|4|ns/op"+fourProcs, "B|1|ns/op"+fourProcs),
		"2026-06-01 S A ns/op=8", "2026-06-01 S A-4 ns/op=3", "2026-06-01 S B ns/op=1")
	resultstest.Check(t, History, "data.js", map[string]string{
		history("go", "A|8|ns/op", "B|1|ns/op", "A|2|ns/op"): "S A #2 ns/op=2",
	})
}

func TestADamagedHistory(t *testing.T) {
	whole := history("cargo", "a|2|ns/iter")
	resultstest.Check(t, History, "data.js", map[string]string{
		"":         "the file is empty",
		whole[:50]: "line 1, column 51: the JSON ends too early",
		strings.Replace(whole, `"date"`, `"when"`, 1): "an entry lacks its date or its benches",
		history("cargo"): "it holds no measurement",
		history("cargo", "a|2|ns/iter", "a|4|ns/iter"): "a #2 ns/iter=4",
	})
}

func TestCustomJSON(t *testing.T) {
	content := custom("a|150|Megabytes", `b|"0.5"|seconds`, "c|1|")
	resultstest.Want(t, Custom, "a.json", content,
		"default a Megabytes=150", "default b time_ms=500", "default c value=1")
	resultstest.Check(t, Custom, "smaller-is-better.json", map[string]string{
		content:           "default a Megabytes=150 lower",
		custom(" a |1|x"): "default a x=1",
		strings.Replace(content, `"name"`, `"n"`, 1): "1 benchmark cannot be read (it lacks a name",
		content[:60]: "cut short",
	})
	resultstest.Want(t, Custom, "a.json", `[{"date": "2026-06-01", "name": "a", "value": 1, "unit": "ms"}]`)
}

func FuzzHistory(f *testing.F) {
	resultstest.Fuzz(f, History, "data.js", history("go", `A|5|ns/op\t 8 MB/s`), history("googlecpp", "a_mean|1|s"))
}

func FuzzCustom(f *testing.F) {
	resultstest.Fuzz(f, Custom, "a.json", custom("a|1|ms", "b|2|ops/min"))
}
