package gobench

import (
	"testing"

	"plumbline/data/results/resultstest"
)

const sample = "date: 2026-06-01\ngoos: linux\npkg: example.com/p\ncpu: Zen\n" +
	"BenchmarkA/n=1-8 \t 100\t 12.5 ns/op\t 0 B/op\nPASS\n"

func TestWhatIsRead(t *testing.T) {
	const run = "2026-06-01 example.com/p BenchmarkA/n=1 Zen "
	resultstest.Check(t, Format{}, "a.log", map[string]string{
		sample:                                     run + "ns/op=12.5\n" + run + "B/op=0",
		sample + "--- FAIL: BenchmarkA/n=1-8\n":    "ns/op=12.5 the benchmark failed",
		"goos: linux\nPASS\n":                      "no whole benchmark line",
		"date: 03/04/2026\nBenchmarkA 1 4 ns/op\n": "give --date-order",
	})
}

func TestSuffixesThatDifferStayInTheName(t *testing.T) {
	const content = "BenchmarkA 1 4 ns/op\nBenchmarkA-2 1 2 ns/op\nBenchmarkA-4 1 1"
	const want = "2026-06-05 default BenchmarkA ns/op=4\n2026-06-05 default BenchmarkA-2 ns/op=2\n! skipped 1 line"
	resultstest.Check(t, Format{}, "2026-06-05.txt", map[string]string{content: want})
}

func FuzzGoBench(f *testing.F) { resultstest.Fuzz(f, Format{}, "a.txt", sample) }
