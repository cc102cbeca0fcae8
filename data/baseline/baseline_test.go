package baseline_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"plumbline/data/baseline"
	"plumbline/data/formats"
	"plumbline/model"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

// unconfigured is the naming of a project without a configuration.
type unconfigured struct{}

func (unconfigured) ModelName(modelID string) string         { return modelID }
func (unconfigured) DefaultHardware(string) string           { return "" }
func (unconfigured) Direction(metric string) model.Direction { return model.DirectionOf(metric) }

func (unconfigured) CanonicalHardware(label string) string {
	return cmp.Or(formats.Baselines().HardwareAlias(label), label)
}

func parse(raw []byte) (*baseline.Document, error) {
	return formats.Baselines().Parse("b.json", "b.json", raw)
}

func refsOf(document *baseline.Document) []model.BaselineRef {
	namer := baseline.NewNamer(document.Cases, unconfigured{})
	var refs []model.BaselineRef
	for _, c := range document.Cases {
		for _, number := range c.Numbers {
			refs = append(refs, namer.Ref(number))
		}
	}
	return refs
}

func entry(members string) string {
	return `[{"test_name": "t", "server_params": {"model": "m"}, "benchmark_params": [{"dataset_name": "d", ` + members + `}]}]`
}

func TestShapes(t *testing.T) {
	for text, want := range map[string]string{
		entry(`"max_concurrency": [1, 4], "baseline": {"ttft": 5}`):                                      "H100 c=1,c=4 ttft=5",
		entry(`"max_concurrency": [1, 4], "baseline": {"ttft": [5, null], "note": "x"}`):                 "H100 c=1 ttft=5; H100 c=4 ttft=",
		entry(`"max_concurrency": [1, 4], "baseline": {"ttft": {"4": 6}}`):                               "H100 c=4 ttft=6",
		entry(`"request_rate": [0.5, 2.0], "baseline": {"ttft": {"2.0": "6"}}`):                          "H100 qps=2 ttft=6",
		entry(`"request_rate": [2], "max_concurrency": [1, 4], "baseline": {"ttft": [5, 6]}`):            "H100 c=1,qps=2 ttft=5; H100 c=4 ttft=6",
		entry(`"num_prompts": [8, 16], "max_concurrency": 1, "baseline": {"ttft": [5, 6]}`):              "H100 c=1 n=8 ttft=5; H100 c=1 n=16 ttft=6",
		entry(`"max_concurrency": 1, "baseline": {"910": {"ttft": {"1": 5}}, "H200": {"ttft": null}}`):   "A3 c=1 ttft=5; H200 c=1 ttft=",
		`{"m": {"c": {"ttft": 5, "since": "2026", "A100": {"ttft": 6}}, "n": 1}, "_x": {"a": {"b": 1}}}`: " ttft=5; A100 ttft=6",
		`{"_m": {"c": {"score": null}}}`:                                                                 " score=",
	} {
		document, err := parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, ref := range refsOf(document) {
			got = append(got, strings.Replace(fmt.Sprintf("%s %s %s=%s", ref.Hardware, ref.Step, ref.Metric, ref.Baseline), "  ", " ", 1))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s\ngot  %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		entry(`"max_concurrency": [1, 4], "baseline": {"ttft": [5]}`):           "b.json:1:145: cannot read this baseline file at line 1, column 145: ttft lists 1 value but its sweep has 2 steps",
		entry(`"baseline": {"H100": {"ttft": 5, "ttft": 6}}`):                   `"ttft" is there twice`,
		entry(`"baseline": {"ttft": 5}, "baseline": {}`):                        `"baseline" is there twice`,
		entry(`"max_concurrency": 1, "baseline": {"ttft": {"1": 5, "1.0": 6}}`): "twice for the same step",
		entry(`"num_prompts": [1, 2], "max_concurrency": [1, 2, 3]`):            "give both the same length",
		entry(`"baseline": {"ttft": NaN}`):                                      "not a finite number",
		entry(`"baseline": {"ttft": "1,5"}`):                                    "not a finite number",
		`{"name": "a package"}`:                                                 "not a baseline file",
	} {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %s", text, err, want)
		}
	}
}

// TestAnEditChangesOnlyItsNumber draws files of every shape, layout and encoding. The file is
// kept as the pieces between its numbers, so the expected bytes do not come from the editor.
func TestAnEditChangesOnlyItsNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		shape := rapid.SampledFrom([]string{
			entry(`"num_prompts": [10, 20], "max_concurrency": [1, 4], "baseline": {"ttft": [#, #], "rtf": #, "itl": {"1": #, "4": #}}`),
			entry(`"max_concurrency": [1, 4], "baseline": {"H100": {"ttft": [#, #]}, "A3": {"ttft": [#, #]}}, "note": "10"`),
			`{"modèle": {"a/b": {"ttft": #, "note": "10"}, "c~d": {"H200": {"ttft": #, "qps": #}}}, "why": [10]}`,
		}).Draw(t, "shape")
		space := rapid.SampledFrom([]string{"", " ", "\n    ", "\r\n\t"})
		pieces := strings.Split(strings.NewReplacer(", ", ","+space.Draw(t, "after commas"), ": ", space.Draw(t, "before colons")+":").Replace(shape), "#")
		encode := rapid.SampledFrom([]func(string) string{
			func(text string) string { return text },
			func(text string) string { return "\ufeff" + text },
			func(text string) string {
				wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
				return wide
			},
		}).Draw(t, "encoding")
		numbers := rapid.SliceOfN(rapid.SampledFrom([]string{"10", "10.0", "1e1", "0.50", "null", "0"}), len(pieces)-1, len(pieces)-1).Draw(t, "numbers")
		file := func() []byte {
			text := pieces[0]
			for i, number := range numbers {
				text += number + pieces[i+1]
			}
			return []byte(encode(text))
		}
		original, err := parse(file())
		if err != nil {
			t.Fatal(err)
		}
		refs := refsOf(original)
		at := rapid.IntRange(0, len(numbers)-1).Draw(t, "which")
		value := model.Some(model.Round(rapid.Float64Range(11, 1e6).Draw(t, "value"), 4))
		edited, err := original.Edited([]baseline.Target{{Ref: &refs[at], Value: value}})
		if numbers[at] = value.String(); err != nil || !bytes.Equal(edited.Raw, file()) {
			t.Fatalf("%v: want %q", err, file())
		}
		if back, err := edited.Edited([]baseline.Target{{Ref: &refs[at], Value: refs[at].Baseline}}); err != nil || !bytes.Equal(back.Raw, original.Raw) {
			t.Fatalf("%v: it did not come back as %q", err, original.Raw)
		}
	})
}

// FuzzBaselineEditor parses anything, and then changes, or removes, one number and no other.
func FuzzBaselineEditor(f *testing.F) {
	for i, seed := range []string{
		entry(`"max_concurrency": [1, 4], "baseline": {"H100": {"ttft": [5, 6], "rtf": {"1": "0.5"}, "itl": 3}}`),
		`[{"test_name": "t", "benchmark_params": [{"name": "a", "dataset": "r", "baseline": {"qps": 1}}, {"name": "a", "dataset": "r", "seed": 1, "baseline": {"qps": 2}}]}]`,
		"\ufeff{\"m\": {\"c\": {\"ttft\": 5,\r\n \"A100\": {\"qps\": null}}}}",
	} {
		f.Add([]byte(seed), uint8(i), false)
		f.Add([]byte(seed), uint8(i), true)
	}
	f.Fuzz(func(t *testing.T, raw []byte, which uint8, remove bool) {
		document, err := parse(raw)
		if err != nil || len(refsOf(document)) == 0 {
			return
		}
		refs := refsOf(document)
		target := baseline.Target{Ref: &refs[int(which)%len(refs)], Value: model.Some(123.5)}
		if remove {
			target = baseline.Target{Ref: target.Ref, Remove: true}
		}
		edited, err := document.Edited([]baseline.Target{target})
		if err != nil {
			return // refusing is safe
		}
		for i := range refs {
			if &refs[i] != target.Ref && !edited.Holds(baseline.Target{Ref: &refs[i], Value: refs[i].Baseline}) {
				t.Fatalf("editing %s of %q also changed %s: %q", target.Ref.Pointer, raw, refs[i].Pointer, edited.Raw)
			}
		}
	})
}
