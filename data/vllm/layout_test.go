package vllm

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/baseline/jsonsyntax"
)

// parseEntries reads a file with one test, "t", that has these entries.
func parseEntries(entries ...string) (*baseline.Document, error) {
	text := `[{"test_name": "t", "benchmark_params": [` + "\n{" + strings.Join(entries, "},\n{") + "}]}]"
	known := baseline.Formats{Syntaxes: []baseline.Syntax{jsonsyntax.Syntax{}}, Layouts: []baseline.Layout{Layout{}}}
	return known.Parse("b.json", "b.json", []byte(text))
}

func casesOf(t *testing.T, entries ...string) []*baseline.Case {
	t.Helper()
	document, err := parseEntries(entries...)
	if err != nil {
		t.Fatal(err)
	}
	return document.Cases
}

func TestEachNumberGatesItsLoads(t *testing.T) {
	const twoLoads = `"max_concurrency": [1, 4]`
	for _, c := range []struct{ sweep, block, want string }{
		{twoLoads, `{"ttft": 5}`, "[c=1 c=4]=5"},
		{twoLoads, `{"ttft": [5, null], "note": "x", "tags": ["x"]}`, "[c=1]=5 [c=4]="},
		{twoLoads, `{"ttft": {"4": 6, "8": 7}}`, "[c=4]=6 []=7"},
		{twoLoads + `, "request_rate": [2]`, `{"ttft": [5, 6]}`, "[qps=2 c=1]=5 [c=4]=6"},
		{`"request_rate": [0.5, 2.0]`, `{"ttft": {"2.0": "6"}}`, "[qps=2]=6"},
		{`"num_prompts": [8, 16], "max_concurrency": 1`, `{"ttft": [5, 6]}`, "[c=1 n=8]=5 [c=1 n=16]=6"},
		{`"num_prompts": 8, "max_concurrency": [1, 1]`, `{"ttft": [5, 6]}`, "[c=1 n=8]=5 [c=1 n=8#2]=6"},
		{twoLoads, `{"910": {"ttft": {"1": 5}}, "H200": {"ttft": null}, "L4": null}`, "910[c=1]=5 H200[c=1 c=4]="},
	} {
		one := casesOf(t, c.sweep+`, "baseline": `+c.block)[0]
		var got []string
		for _, number := range one.Numbers {
			var keys []string
			for _, load := range number.Loads {
				keys = append(keys, one.Loads[load].Key)
			}
			got = append(got, fmt.Sprintf("%s%v=%s", number.Bucket, keys, number.Value))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s, %s: got %s, want %s", c.sweep, c.block, strings.Join(got, " "), c.want)
		}
	}
}

func TestFaultsInAnEntry(t *testing.T) {
	for _, c := range []struct{ entry, want string }{
		{`"max_concurrency": [1, 4], "baseline": {"ttft": [5]}`, "line 2, column 50: ttft lists 1 value but its sweep"},
		{`"num_prompts": [1, 2], "max_concurrency": [1, 2, 3]`, "b.json:2:44: cannot read this baseline file"},
		{`"baseline": {"H100": {"ttft": 5, "ttft": 6}}`, `"ttft" is there twice`},
		{`"baseline": {"ttft": 5}, "baseline": {}`, `"baseline" is there twice`},
		{`"max_concurrency": 1, "baseline": {"ttft": {"1": 5, "1.0": 6}}`, "twice for the same load"},
		{`"baseline": {"ttft": NaN}`, "not a finite number"},
		{`"baseline": {"ttft": "1,5"}`, "ttft is 1,5, whose comma may be decimal"},
		{`"baseline": 5`, "baseline must be an object"},
	} {
		if _, err := parseEntries(c.entry); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.entry, err, c.want)
		}
	}
}

func TestTwinsAreKeyedByWhatDiffersOrElseByOrder(t *testing.T) {
	var keys []string
	for _, c := range casesOf(t,
		`"name": "a", "seed": 1`,
		`"name": "a", "seed": 2`,
		`"name": "b"`,
		`"name": "b"`,
		`"name": "c", "max-concurrency": 1`,
		`"name": "c", "max-concurrency": 2`,
	) {
		keys = append(keys, c.Key)
	}
	if got, want := strings.Join(keys, "; "), "a seed=1; a seed=2; b; b #2; c; c"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheWorkloadDigestFollowsOnlyTheWorkload(t *testing.T) {
	digest := func(members string) string {
		return casesOf(t, members+`, "baseline": {"qps": 1}`)[0].Numbers[0].Workload()
	}
	const entry = `"width": 512, "num-prompts": 2`
	for members, same := range map[string]bool{
		`"num-prompts": 2.0, "width": "512"`: true,
		entry + `, "seed": 1`:                true,
		entry + `, "warmup-requests": 1`:     false,
		`"width": 512, "num-prompts": 3`:     false,
	} {
		if (digest(members) == digest(entry)) != same {
			t.Errorf("%s: the digest is %s, beside %s", members, digest(members), digest(entry))
		}
	}
}
