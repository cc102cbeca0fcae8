package dotnet

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// sample is synthetic.
const sample = `{"Title": "Shop.Cart-20260601-120000", "HostEnvironmentInfo": {"ProcessorName": "Ryzen 5 2.45GHz"},
"Benchmarks": [
{"DisplayInfo": "Cart.Add: DefaultJob [Size=1.5]", "FullName": "Shop.Cart.Add(Size: 1.5)", "Statistics": {"Mean": 20.5},
 "Memory": {"TotalOperations": 8, "BytesAllocatedPerOperation": 0}},
{"DisplayInfo": "Cart.Add: .NET 9.0(Runtime=.NET 9.0) [Size=1.5]", "FullName": "Shop.Cart.Add(Size: 1.5)",
 "Statistics": {"Mean": 18}, "Memory": {"TotalOperations": 0, "BytesAllocatedPerOperation": 0}},
{"DisplayInfo": "Cart.Pay: DefaultJob", "FullName": "Shop.Cart.Pay", "Statistics": null}]}`

func TestWhatIsRead(t *testing.T) {
	const run = "2026-06-01 Shop.Cart "
	resultstest.Want(t, Format, "a.json", sample,
		run+"Add(Size: 1.5) Ryzen 5 mean_ns=20.5",
		run+"Add(Size: 1.5) Ryzen 5 B/op=0",
		run+"Add(Size: 1.5) / .NET 9.0 Ryzen 5 mean_ns=18",
		run+"Pay Ryzen 5 mean_ns=NaN the benchmark failed")
	changed := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	resultstest.Check(t, Format, "a.json", map[string]string{
		changed("20260601-120000", "joined-2026-06-02-12-00-00"): "2026-06-02 Shop.Cart Add",
		changed(" 2.45GHz", " CPU 2.90GHz (Max: 2.79GHz) (Zen)"): "Ryzen 5 mean_ns",
		changed(`"Mean"`, `"Centre"`):                            "it lacks FullName or Statistics.Mean",
		sample[:200]:                                             "cut short",
	})
}

func TestAJobKeepsItsNameFromRunToRun(t *testing.T) {
	for info, want := range map[string]string{
		"A.B: Job-QWERTY(IterationCount=3, WarmupCount=1) [N=1]":   "",
		"A.B: Job-ASDFGH(Runtime=.NET 8.0, Server=True) [N=(1)]":   "Runtime=.NET 8.0 Server=True",
		"A.'old: by hand': ShortRun(IterationCount=3) [Text=a: b]": "ShortRun",
		"A.B: DefaultJob [Text='x': y]":                            "",
	} {
		if got := jobOf(info); got != want {
			t.Errorf("%s: got %q, want %q", info, got, want)
		}
	}
}

func FuzzBenchmarkDotNet(f *testing.F) { resultstest.Fuzz(f, Format, "a.json", sample) }
