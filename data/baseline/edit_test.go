package baseline_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"slices"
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

func (unconfigured) ModelName(modelID string) string { return modelID }
func (unconfigured) DefaultHardware(string) string   { return "" }

func (unconfigured) CanonicalHardware(label string) string { return label }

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

// entry spells a vllm-omni file with one entry.
func entry(members ...string) string {
	const test = `[{"test_name": "t", "benchmark_params": [{"dataset_name": "d", %s}]}]`
	return fmt.Sprintf(test, strings.Join(members, ", "))
}

const twoLoads = `"num_prompts": [10, 20], "max_concurrency": [1, 4]`

// drawPieces draws a file of some shape and spacing, as the pieces between its numbers.
func drawPieces(t *rapid.T) []string {
	shape := rapid.SampledFrom([]string{
		entry(twoLoads, `"baseline": {"ttft": [#, #], "rtf": #, "itl": {"1": #, "4": #}}`),
		entry(twoLoads, `"baseline": {"H100": {"ttft": [#, #]}, "A3": {"ttft": [#, #]}}`, `"note": "10"`),
		`{"modèle": {"a/b": {"ttft": #, "note": "10"}, "c~d": {"H200": {"ttft": #, "qps": #}}}, "why": [10]}`,
	}).Draw(t, "shape")
	space := rapid.SampledFrom([]string{"", " ", "\n    ", "\r\n\t"})
	comma := "," + space.Draw(t, "after commas")
	colon := space.Draw(t, "before colons") + ":"
	return strings.Split(strings.NewReplacer(", ", comma, ": ", colon).Replace(shape), "#")
}

var encodings = []func(string) string{
	func(text string) string { return text },
	func(text string) string { return "\ufeff" + text },
	func(text string) string {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return wide
	},
}

// TestAnEditChangesOnlyItsNumber draws files of every shape, spacing and encoding. The file is
// kept as the pieces between its numbers, so the expected bytes do not come from the editor.
func TestAnEditChangesOnlyItsNumber(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := drawPieces(t)
		encode := rapid.SampledFrom(encodings).Draw(t, "encoding")
		spelling := rapid.SampledFrom([]string{"10", "10.0", "1e1", "0.50", "null", "0"})
		numbers := rapid.SliceOfN(spelling, len(pieces)-1, len(pieces)-1).Draw(t, "numbers")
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
		at := rapid.IntRange(0, len(numbers)-1).Draw(t, "which")
		ref := &refsOf(original)[at]
		value := model.Some(model.Round(rapid.Float64Range(11, 1e6).Draw(t, "value"), 4))
		numbers[at] = value.String()
		edited, err := original.Edited([]baseline.Target{{Ref: ref, Value: value}})
		if err != nil || !bytes.Equal(edited.Raw, file()) {
			t.Fatalf("%v: want %q", err, file())
		}
		back, err := edited.Edited([]baseline.Target{{Ref: ref, Value: ref.Baseline}})
		if err != nil || !bytes.Equal(back.Raw, original.Raw) {
			t.Fatalf("%v: it did not come back as %q", err, original.Raw)
		}
	})
}

func TestARemovedMetricComesBackAsItWas(t *testing.T) {
	original, err := parse([]byte(entry(twoLoads, `"baseline": {"ttft": [ 5.0,6 ], "rtf": 1}`)))
	if err != nil {
		t.Fatal(err)
	}
	var remove, restore []baseline.Target
	for _, ref := range refsOf(original)[:2] {
		remove = append(remove, baseline.Target{Ref: &ref, Remove: true})
		restore = append(restore, baseline.Target{Ref: &ref, Value: ref.Baseline, Before: []string{ref.NextMetric}})
	}
	removed, err := original.Edited(remove)
	if want := entry(twoLoads, `"baseline": {"rtf": 1}`); err != nil || string(removed.Raw) != want {
		t.Fatalf("%v: want %s", err, want)
	}
	if back, err := removed.Edited(restore); err != nil || !bytes.Equal(back.Raw, original.Raw) {
		t.Errorf("%v: it did not come back as %s", err, original.Raw)
	}
}

func TestAHardwareWithoutANameIsRefused(t *testing.T) {
	_, err := parse([]byte(entry(twoLoads, `"baseline": {"": {"ttft": 5}}`)))
	if err == nil || !strings.Contains(err.Error(), "this hardware has no name") {
		t.Errorf("got %v", err)
	}
}

func TestARemovalDoesNotTurnAHardwareIntoAMetric(t *testing.T) {
	document, err := parse([]byte(entry(twoLoads, `"baseline": {"H100": {"rtf": 1, "1": 5}}`)))
	if err != nil {
		t.Fatal(err)
	}
	refs := refsOf(document)
	at := slices.IndexFunc(refs, func(ref model.BaselineRef) bool { return ref.Metric == "rtf" })
	_, err = document.Edited([]baseline.Target{{Ref: &refs[at], Remove: true}})
	if err == nil || !strings.Contains(err.Error(), "would change what") {
		t.Errorf("got %v", err)
	}
}

// FuzzBaselineEditor parses anything, and then changes, or removes, one number and no other.
func FuzzBaselineEditor(f *testing.F) {
	for i, seed := range []string{
		entry(twoLoads, `"baseline": {"H100": {"ttft": [5, 6], "rtf": {"1": "0.5"}, "itl": 3}}`),
		`[{"test_name": "t", "benchmark_params": [
			{"name": "a", "dataset": "r", "baseline": {"qps": 1}},
			{"name": "a", "dataset": "r", "seed": 1, "baseline": {"qps": 2}}]}]`,
		entry(twoLoads, `"baseline": {"": {"ttft": 5, "rtf": 1}}`),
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
