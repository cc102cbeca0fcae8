package gobench

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

// testdata/events.jsonl was written by `go test -json -bench . -benchmem`.

func TestEventsGiveWhatTheTextDoes(t *testing.T) {
	sample := resultstest.Sample(t, "events.jsonl")
	const next = `{"Action":"output","Package":"example.com/shop/a","Output":"`
	const other = `{"Action":"output","Package":"example.com/c","Output":"?\n"}`
	split := strings.Replace(sample, `1773 ns/op`, `17"}`+"\n"+other+"\n"+next+`73 ns/op`, 1)
	const a, b = "2026-12-25 example.com/shop/a BenchmarkJoin/", "2026-12-25 example.com/shop/b BenchmarkAdd AMD EPYC "
	for _, content := range []string{sample, split, "go: downloading example.com/x v1.0.0\n" + sample} {
		resultstest.Want(t, Events, "a.json", content,
			a+"short AMD EPYC ns/op=1773", a+"short AMD EPYC B/op=240", a+"short AMD EPYC allocs/op=1",
			a+"long AMD EPYC ns/op=554", a+"long AMD EPYC B/op=144", a+"long AMD EPYC allocs/op=1",
			b+"ns/op=3.2", b+"B/op=0", b+"allocs/op=0")
	}
}

func TestDamagedEventsAreNamedByTheirLine(t *testing.T) {
	sample := resultstest.Sample(t, "events.jsonl")
	cut, _, _ := strings.Cut(sample, "554.0")
	resultstest.Check(t, Events, "a.json", map[string]string{
		cut: "line 16: the JSON ends too early",
		strings.Replace(sample, "554.0 ns/op", "panic", 1): "line 16: BenchmarkJoin/long-2 has no whole result",
	})
	resultstest.Want(t, Events, "a.json", `{"Action":"output","Package":"p","Output":"PASS\n"}`)
}

func FuzzEvents(f *testing.F) {
	resultstest.Fuzz(f, Events, "a.json", resultstest.Sample(f, "events.jsonl"))
}
