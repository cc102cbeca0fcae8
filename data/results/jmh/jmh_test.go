package jmh

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// sample is synthetic.
const sample = `[
{"jmhVersion": "1.37", "benchmark": "org.shop.Cart.add", "mode": "thrpt", "threads": 4,
 "params": {"size": "10", "kind": "list"}, "primaryMetric": {"score": 1.5, "scoreError": "NaN", "scoreUnit": "ops/ms"}},
{"benchmark": "org.shop.Cart.add", "mode": "sample", "threads": 1,
 "primaryMetric": {"score": 2.01, "scoreUnit": "us/op"}, "secondaryMetrics": {
  "add·p0.99": {"score": 3, "scoreUnit": "us/op"}, "·gc.alloc.rate.norm": {"score": 0, "scoreUnit": "B/op"},
  "gc.alloc.rate": {"score": 5, "scoreUnit": "MB/sec"}, "·gc.count": {"score": 2, "scoreUnit": "counts"},
  "cycles": {"score": 70, "scoreUnit": "#/op"}, "·stack": {"score": "NaN", "scoreUnit": "---"}}}]`

func TestWhatIsRead(t *testing.T) {
	const run = "org.shop.Cart add mode=sample "
	resultstest.Want(t, Format, "a.json", sample,
		"org.shop.Cart add kind=list size=10 threads=4 mode=thrpt ops/s=1500",
		run+"ns/op=2010", run+"p0.99_ns/op=3000", run+"B/op=0", run+"gc.alloc.rate_MB/s=5", run+"gc.count=2",
		run+"cycles/op=70")
	changed := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		changed(`"thrpt"`, `"warp"`): `the mode "warp" with the unit "ops/ms" is unknown`,
		changed(`1.5`, `"NaN"`):      "ops/s=NaN",
		changed(`ops/ms`, `ops/day`): "ops/s=1.73611111111111e-05",
		changed(`us/op`, `day/op`):   "ns/op=1.73664e+14",
		sample[:90]:                  "cut short",
	})
}

func FuzzJMH(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", sample) }

func TestATotalOverATimedRunHasNoDirection(t *testing.T) {
	const result = `[{"benchmark": "A.b", "mode": "avgt",
		"primaryMetric": {"score": 3, "scoreUnit": "us/op", "scorePercentiles": {"50.0": 2}},
		"secondaryMetrics": {"safepoints.pause": {"score": 9, "scoreUnit": "ms"}}}]`
	resultstest.Want(t, Format, "a.json", result,
		"A b mode=avgt ns/op=3000", "A b mode=avgt median_ns/op=2000", "A b mode=avgt safepoints.pause_ms=9 undirected")
	got := resultstest.Digest("a.json", strings.Replace(result, "avgt", "ss", 1), results.Options{}, Format)
	if !strings.HasSuffix(got, "=9") {
		t.Errorf("a single shot does a fixed amount of work, but gives %s", got)
	}
}
