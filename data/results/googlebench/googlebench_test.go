package googlebench

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// testdata/sums.json was written by Google Benchmark 1.9.5. This one is synthetic, as versions before 1.5 wrote.
const early = `{"context": {"date": "03/04/19 10:00:00", "executable": "C:\\out\\b.exe", "mhz_per_cpu": 1},
	"benchmarks": [{"name": "a", "real_time": 1, "time_unit": "ms"}, {"name": "a", "real_time": 2, "time_unit": "ms"},
	{"name": "a_mean", "real_time": 9}, {"name": "a_stddev", "real_time": 9}, {"name": "a_BigO", "real_time": 9},
	{"name": "a_RMS", "real_time": 9}, {"name": "BM_mean", "real_time": 7}]}`

func TestTheHarnessesOwnFile(t *testing.T) {
	const run = "2026-12-25 sums "
	resultstest.Want(t, Format, "a.json", resultstest.Sample(t, "sums.json"),
		run+"BM_Sum/64 real_time_ns=20.4591393998225",
		run+"BM_Sum/64 cpu_time_ns=20.4598338498557",
		run+"BM_Sum/64 bytes_per_second=1.2512320573014109e+10",
		run+"BM_Sum/4096 real_time_ns=1335.63500943606",
		run+"BM_Sum/4096 cpu_time_ns=1334.83937381404",
		run+"BM_Sum/4096 bytes_per_second=1.227413599074916e+10",
		run+"BM_Count/repeats:2 real_time_ns=0.277551411850124",
		run+"BM_Count/repeats:2 cpu_time_ns=0.27755415628684044",
		run+"BM_Count/repeats:2 misses=0",
		run+"BM_Count/repeats:2 ratio=NaN",
		run+"BM_Count/repeats:2 median_real_time_ns=0.27755141185012405",
		run+"BM_Count/repeats:2 median_cpu_time_ns=0.2775541562868405",
		run+"BM_Summary/repeats:2/threads:2 real_time_ns=0.3867151527849682",
		run+"BM_Summary/repeats:2/threads:2 cpu_time_ns=0.38498975605307556",
		run+"BM_Summary/repeats:2/threads:2 misses=0",
		run+"BM_Summary/repeats:2/threads:2 ratio=NaN",
		run+"BM_Summary/repeats:2/threads:2 median_real_time_ns=0.3867151527849682",
		run+"BM_Summary/repeats:2/threads:2 median_cpu_time_ns=0.38498975605307556",
		run+"BM_Error real_time_ns=0 the benchmark failed",
		run+"BM_Error cpu_time_ns=0 the benchmark failed",
		run+"BM_Skip real_time_ns=0 the benchmark was skipped",
		run+"BM_Skip cpu_time_ns=0 the benchmark was skipped")
}

func TestOtherVersionsAndDamage(t *testing.T) {
	resultstest.Want(t, Format, "a.json", early,
		"2019-03-04 b a real_time_ns=1.5e+06", "2019-03-04 b BM_mean real_time_ns=7")
	changed := func(from, to string) string { return strings.Replace(early, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		changed("03/04/19 ", "2015/03/17-"):                   "2015-03-17 b a",
		changed(`"ms"`, `"ticks"`):                            `a: its time_unit "ticks" is unknown`,
		changed(`"date"`, `"json_schema_version": 2, "date"`): "version 2 of its format (Google Benchmark)",
		changed("03/04/19", "soon"):                           "is not a date",
		early[:150]:                                           "cut short",
	})
}

func TestTwoBenchmarksOfOneNameAreNotAveraged(t *testing.T) {
	const shuffled = `{"benchmarks": [{"name": "a", "family_index": 3, "real_time": 300},
		{"name": "a", "family_index": 1, "real_time": 1}, {"name": "a", "family_index": 1, "real_time": 3}]}`
	resultstest.Want(t, Format, "a.json", shuffled, "default a #2 real_time_ns=300", "default a real_time_ns=2")
}

func FuzzGoogleBenchmark(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", early) }
