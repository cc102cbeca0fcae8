package formats

import (
	"os"
	"path"
	"strings"
	"testing"

	"plumbline/data/fixture"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/data/results/resultstest"
	"plumbline/model/quantity"
)

// harnessSamples gives, for each real file, how many values it has and one of them.
var harnessSamples = map[string]struct {
	values int
	one    string
}{
	"action-custom/customBiggerIsBetter_output.json": {2, "Free Memory Megabytes=150 higher"},
	"action-history/data.js": {
		348, "[benchmark/300_beziers.svg] iter/s=1.0316861743786325 higher",
	},
	"bencher/report_latency.json": {3, "default tests::benchmark_b latency_ns=3443"},
	"benchmarkdotnet/benchmarkdotnet.json": {
		6, "2020-05-29 Sample.Benchmarks Fib20 Intel Core i7-7820HQ mean_ns=51.52008151549559",
	},
	"cargo-bench/criterion_output.txt":       {4, "default Fibonacci (Execution) ns/iter=1.672496e+06"},
	"cargo-bench/many.txt":                   {5, "default benchmark: name with spaces ns/iter=20.93"},
	"google-benchmark/googlecpp_output.json": {4, "2019-11-29 a.out fib_20 cpu_time_ns=27364.90320427236"},
	"hyperfine/one.json":                     {3, "default sleep 0.01 mean_s=0.013317239025420563"},
	"jmh/jmh_output_2.json": {
		2, "wellHelloThere paramA=17 paramB=33 mode=thrpt ops/s=3.3762388731228185e+09",
	},
	"pytest-benchmark/pytest_several_units.json": {
		12, "2019-12-06 bench.py test_fib_20 Intel(R) Core(TM) i5-5257U CPU @ 2.70GHz mean_s=0.003611916368852473",
	},
}

func harnessSample(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(fixture.Path(t, "others/results/"+name))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestRealFilesOfHarnesses(t *testing.T) {
	for name, want := range harnessSamples {
		found, warnings := results.Read(name, harnessSample(t, name), Results(), results.Options{})
		got := resultstest.Spell(found, warnings)
		if len(warnings) > 0 || strings.Count(got, "\n")+1 != want.values || !strings.Contains(got, want.one) {
			t.Errorf("%s: want %d values, with %s; got\n%.2000s", name, want.values, want.one, got)
		}
	}
}

func TestGoogleBenchmarksRowsWithoutTimesAreRefused(t *testing.T) {
	content := harnessSample(t, "google-benchmark/test4_run.json")
	found, warnings := results.Read("a.json", content, Results(), results.Options{})
	if got := resultstest.Spell(found, warnings); len(found) > 0 || !strings.Contains(got, "no real_time or cpu_time") {
		t.Errorf("got %s", got)
	}
}

func TestACutOffHarnessFileIsNamed(t *testing.T) {
	for name := range harnessSamples {
		if path.Ext(name) == ".txt" {
			continue // a text may end after any line
		}
		content := harnessSample(t, name)
		for _, tenths := range []int{0, 4, 6, 9} {
			found, warnings := results.Read(name, content[:len(content)*tenths/10], Results(), results.Options{})
			if len(found) > 0 || len(warnings) != 1 || !warnings[0].Skipped {
				t.Errorf("%d tenths of %s: %s", tenths, name, resultstest.Spell(found, warnings))
			}
		}
	}
}

// The audit sees only a metric's name.
func TestHarnessMetricsNameTheirDirectionAndUnit(t *testing.T) {
	for metric, want := range map[string]string{
		"mean_s": "lower s", "mean_ns": "lower ns", "real_time_ns": "lower ns", "cpu_time_ns": "lower ns",
		"time_ns": "lower ns", "time_ms": "lower ms", "latency_ns": "lower ns", "build_time_s": "lower s",
		"ns/iter": "lower ns", "ns/op": "lower ns", "p0.99_ns/op": "lower ns", "B/op": "lower bytes",
		"ops/s": "higher 1/s", "iter/s": "higher 1/s", "elem/s": "higher 1/s", "throughput_per_s": "higher 1/s",
		"bytes/s": "higher bytes/s", "bits/s": "higher bits/s", "MB/s": "higher mb/s", "cycles/iter": "lower ",
		"bytes_per_second": "higher bytes/s", "items_per_second": "higher 1/s", "gc.alloc.rate_MB/s": " mb/s",
		"file_size_bytes": "lower bytes",
	} {
		unit, _ := quantity.UnitOf(metric)
		if got := string(meaning.Direction(metric)) + " " + unit.Name; got != want {
			t.Errorf("%s: got %q, want %q", metric, got, want)
		}
	}
}

func TestATableIsNotTakenForCustomJSON(t *testing.T) {
	const table = `[{"name": "x", "unit": "ms", "value": 5, "Metric": "ttft_ms", "Config": "a"}]`
	got := resultstest.Digest("a.json", table, results.Options{}, Results()...)
	if want := "default a ttft_ms=5ms"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
