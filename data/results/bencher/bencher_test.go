package bencher

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// These are synthetic.
const (
	sample = `{"sort": {"latency": {"value": 88, "lower_value": 87, "upper_value": 89}, "Throughput": {"value": 5.5}},
		"app-bencher-ignore": {"file-size": {"value": 42}, "build-time": {"value": 7}, "widgets": {"value": 0}}}`
	version1 = `{"sort": [{"parameters": {"n": 1}, "measures": {"latency": {"value": 2, "p99": 3}}},
		{"parameters": {"n": 2}, "measures": {"latency": {"value": 4}}}]}`
)

func TestWhatIsRead(t *testing.T) {
	resultstest.Want(t, Format, "a.json", sample,
		"default sort latency_ns=88", "default sort throughput_per_s=5.5",
		"default app file_size_bytes=42", "default app build_time_s=7", "default app widgets=0")
	resultstest.Want(t, Format, "a.json", version1,
		"default sort n=1 latency_ns=2", "default sort n=1 latency_p99_ns=3", "default sort n=2 latency_ns=4")
	resultstest.Check(t, Format, "a.json", map[string]string{
		strings.Replace(sample, "88", `"n/a"`, 1): "sort latency_ns=NaN\ndefault sort throughput_per_s=5.5",
		sample[:40]:   "cut short",
		version1[:80]: "cut short",
		strings.Replace(version1, `{"latency": {"value": 4}}`, "{}", 1): "sort n=2: it lacks a name or a measure",
	})
}

func TestAPlainBaselineIsNotTaken(t *testing.T) {
	const either = `{"chat": {"short": {"value": 40}}}`
	resultstest.Want(t, Format, "a.json", `{"chat": {"latency": {"value": 40, "ttft_ms": 3}}}`)
	resultstest.Want(t, Format, "a.json", `{"chat": {"short": {"lower_value": 40}}}`)
	resultstest.Want(t, Format, "baselines/a.json", either)
	resultstest.Want(t, Format, "results/a.json", either, "default chat short=40")
}

func FuzzBencher(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", sample, version1) }
