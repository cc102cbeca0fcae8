package gobench

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

const sample = "date: 2026-06-01\ngoos: linux\npkg: example.com/p\ncpu: Zen\n" +
	"BenchmarkA/n=1-8 \t 100\t 12.5 ns/op\t 0 B/op\nPASS\n"

func TestWhatIsRead(t *testing.T) {
	const run = "2026-06-01 example.com/p BenchmarkA/n=1 Zen "
	resultstest.Check(t, Format, "a.log", map[string]string{
		sample:                                     run + "ns/op=12.5\n" + run + "B/op=0",
		sample + "--- FAIL: BenchmarkA/n=1-8\n":    "ns/op=12.5 the benchmark failed",
		"goos: linux\nPASS\n":                      "no whole benchmark line",
		"date: 03/04/2026\nBenchmarkA 1 4 ns/op\n": "give --date-order",
	})
}

func TestSuffixesThatDifferStayInTheName(t *testing.T) {
	const content = "BenchmarkA 1 4 ns/op\nBenchmarkA-2 1 2 ns/op\nBenchmarkA-4 1 1"
	const want = "2026-06-05 default BenchmarkA ns/op=4\n2026-06-05 default BenchmarkA-2 ns/op=2\n! skipped 1 line"
	resultstest.Check(t, Format, "2026-06-05.txt", map[string]string{content: want})
}

func FuzzGoBench(f *testing.F) { resultstest.Fuzz(f, Format, "a.txt", sample, noisy) }

func TestASuffixIsLeftOutOnlyIfItIsTheCPUs(t *testing.T) {
	lines := func(names ...string) string { return strings.Join(names, " 1 2 ns/op\n") + " 1 2 ns/op\n" }
	resultstest.Check(t, Format, "a.txt", map[string]string{
		lines("BenchmarkA/size-64"):                         "BenchmarkA/size-64 ns",
		lines("BenchmarkA/sha-256", "BenchmarkB/sha-256"):   "BenchmarkA/sha-256 ns",
		lines("BenchmarkA/size-64", "BenchmarkA/len-64"):    "BenchmarkA/size-64 ns",
		lines("BenchmarkA/get-4096", "BenchmarkA/put-4096"): "BenchmarkA/get-4096 ns",
		lines("BenchmarkA/size-64-8"):                       "BenchmarkA/size-64 ns",
		lines("BenchmarkA/size-8", "BenchmarkB-8"):          "BenchmarkA/size ns",
		lines("BenchmarkA/small-8", "BenchmarkA/large-8"):   "BenchmarkA/small ns",
		"BenchmarkA/size\n" + lines("BenchmarkA/size-8"):    "BenchmarkA/size ns",
		"BenchmarkA/v2-64\n" + lines("BenchmarkA/v2-64"):    "BenchmarkA/v2-64 ns",
	})
}

// noisy has the shapes that go1.26 writes for benchmarks that log, print, fail, skip and panic.
const noisy = "goos: linux\npkg: m/a\n" +
	"BenchmarkLog-2   \t     100\t       1 ns/op\n--- BENCH: BenchmarkLog-2\n" +
	"    a_test.go:6: hello\n        BenchmarkFake \t1\t 2 ns/op\n" +
	"date: whenever\npkg: loaded\nBenchmarkPrint-2 \tcpu: 45%\n3 4 items\n     100\t       2 ns/op\t       0 B/op\n" +
	"step 1BenchmarkNoBreak-2 \tstep 1     100\t       3 ns/op\n" +
	"BenchmarkOpen-2  \t2026/12/25 11:26:08 opened\n     100\t       4 ns/op\n" +
	"BenchmarkFatal-2 \t--- FAIL: BenchmarkFatal-2\n    a_test.go:10: no\n" +
	"BenchmarkSkip-2  \t       0\t       NaN ns/op\t       0 B/op\n" +
	"FAIL\nexit status 1\nFAIL\tm/a\t0.215s\n" +
	"--- FAIL: BenchmarkLog\ngoos: linux\npkg: m/b\n" +
	"BenchmarkFatal-2 \t     100\t       5 ns/op\n" +
	"BenchmarkPanic-2 \tpanic: x\n\ngoroutine 5 [running]:\nexit status 2\nFAIL\tm/b\t0.031s\n"

func TestWhatBenchmarksPrintCostsNoResultAndAFailureStaysInItsPackage(t *testing.T) {
	const want = `m/a BenchmarkLog ns/op=1
m/a BenchmarkPrint ns/op=2
m/a BenchmarkPrint B/op=0
m/a BenchmarkNoBreak ns/op=3
m/a BenchmarkOpen ns/op=4
m/a BenchmarkSkip ns/op=NaN the benchmark was skipped or did not finish
m/a BenchmarkSkip B/op=0 the benchmark was skipped or did not finish
m/b BenchmarkFatal ns/op=5
! skipped 1 line (line 25: BenchmarkPanic-2 has no whole result`
	resultstest.Check(t, Format, "a.txt", map[string]string{
		noisy: want,
		"pkg: m\nBenchmarkSum-2 \t100 4950 true\n     100\t 400 ns/op\n": "m BenchmarkSum ns/op=400",
		strings.ReplaceAll(noisy, "\n", "\r\n"):                          want,
	})
}

func TestUnitLinesHoldForTheWholeFile(t *testing.T) {
	const result = "BenchmarkA 1 2 x/s\n"
	resultstest.Check(t, Format, "a.txt", map[string]string{
		result + "Unit x/s assume=exact better=lower\n":            "x/s=2 lower",
		"Unit x/s better=lower\nUnit x/s better=higher\n" + result: "x/s=2 disputed",
	})
}

func TestBenchmarksAreFoundAfterALongListOfTests(t *testing.T) {
	tests := strings.Repeat("=== RUN   TestA\n--- PASS: TestA (0.00s)\n", 10_000)
	if got := resultstest.Scan(t, Format, "a.log", tests+sample); !strings.Contains(got, "ns/op=12.5") {
		t.Errorf("the folder gives %q", got)
	}
}

func TestATestsOutcomeIsNoConfigurationLine(t *testing.T) {
	for _, l := range new(output).scan("--- PASS: TestA (0.00s)\n--- SKIP: TestB (0.00s)\n").lines {
		if l.kind == configLine {
			t.Errorf("%s is taken for a setting", l.name)
		}
	}
}

func TestResultsMayComeLateInALog(t *testing.T) {
	log := strings.Repeat("go: downloading example.com/mod v1.0.0\n", 8000) + "BenchmarkA-8 \t100\t300 ns/op\n"
	if got := resultstest.Scan(t, Format, "a.log", log); got != "default BenchmarkA ns/op=300" {
		t.Error(got)
	}
}

func TestAPrintedLineIsNotTheResult(t *testing.T) {
	const output = "BenchmarkA-8 \t1 9000 ns/op\n1 8000 ns/op\n     100\t  12 ns/op\n"
	resultstest.Want(t, Format, "a.txt", output, "default BenchmarkA ns/op=12")
}
