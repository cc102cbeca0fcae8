package baseline_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plumbline/data/baseline"
	"plumbline/model"
)

var emptyBucket = regexp.MustCompile(`"(H100|H200|A3)"\s*:\s*\{\s*\}`)

func TestRemovalsLeaveNoEmptyBucketAndComeBackByteForByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(drawPieces(t), "5.0")
		text = strings.ReplaceAll(text, "{", rapid.SampledFrom([]string{"{", "{ ", "{   "}).Draw(t, "brace"))
		lineEnd := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "line end")
		text = strings.NewReplacer("\r\n", lineEnd, "\n", lineEnd).Replace(text)
		original, err := parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var remove, restore []baseline.Target
		for i, ref := range refsOf(original) {
			restore = append(restore, baseline.Target{Ref: &ref, Value: ref.Baseline})
			marksTheFile := i == 0 && original.Extensible()
			if !marksTheFile && rapid.IntRange(0, 3).Draw(t, "stays") > 0 {
				remove = append(remove, baseline.Target{Ref: &ref, Remove: true})
			}
		}
		removed, err := original.Edited(remove)
		if err != nil || emptyBucket.Match(removed.Raw) {
			t.Fatalf("%v, or an empty bucket is left", err)
		}
		back, err := removed.Edited(restore)
		if err != nil || string(back.Raw) != text {
			t.Fatalf("%v: %q did not come back as %q", err, removed.Raw, text)
		}
	})
}

func TestNoMetricIsPutBesideBuckets(t *testing.T) {
	for _, c := range []struct{ block, bucket, hardware, want string }{
		{`{"A3": {"ttft": 1}}`, "", "H100", `{"A3": {"ttft": 1}, "H100": {"qps": 2}}`},
		{`{"ttft": 1}`, "A3", "A3", "would have metrics beside hardware buckets"},
	} {
		document, err := parse([]byte(entry(`"baseline": ` + c.block)))
		if err != nil {
			t.Fatal(err)
		}
		ref := model.BaselineRef{Address: refsOf(document)[0].Address, Bucket: c.bucket, Addable: true}
		ref.Metric = "qps"
		ref.Hardware = c.hardware
		edited, err := document.Edited([]baseline.Target{{Ref: &ref, Value: model.Some(2)}})
		got := fmt.Sprint(err)
		if err == nil {
			got = string(edited.Raw)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestOnlyABucketThatIsKnownOrInUseMayBeMade(t *testing.T) {
	for text, refused := range map[string]string{
		entry(`"baseline": {"OURS": {"ttft": 1}}`): "A100 h100",
		`{"m": {"c": {"H100": {"ttft": 1}}}}`:      "",
	} {
		document, err := parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, bucket := range []string{"H200", "OURS", "A100", "h100"} {
			if baseline.BucketsOf(document.Cases).CheckNew(document.Cases[0], bucket) != nil {
				got = append(got, bucket)
			}
		}
		if strings.Join(got, " ") != refused {
			t.Errorf("%s refuses %v, want %s", text, got, refused)
		}
	}
}

func TestANewMetricGoesToItsPlaceAndTrustsNoHint(t *testing.T) {
	type hints = model.AsWritten
	for _, c := range []struct {
		block, element string
		hints          hints
		before         []string
		want           string
	}{
		{`{"b": 1}`, "", hints{}, []string{"gone", "b"}, `{"a": 2, "b": 1}`},
		{`{"b": 1}`, "0", hints{}, nil, `{"b": 1, "a": [2, null]}`},
		{`null`, "", hints{}, nil, `{"a": 2}`},
		{"{}\r\n", "0", hints{Blank: "[\nnull,null]"}, nil, "{\"a\": [\r\n2,null]}\r\n"},
		{`{}`, "0", hints{Blank: "[7, 7]"}, nil, `{"a": [2, null]}`},
		{`{}`, "0", hints{Blank: `{"x": null}`}, nil, `{"a": [2, null]}`},
		{`{}`, "", hints{Block: `{ "a" : 7, "evil": 1 }`}, nil, `{ "a" : 2 }`},
		{`{"a": "note"}`, "", hints{}, nil, "/a already holds something else; change it by hand"},
	} {
		document, err := parse([]byte(entry(twoLoads, `"baseline": `+c.block)))
		if err != nil {
			t.Fatal(err)
		}
		ref := model.BaselineRef{Element: c.element, AsWritten: c.hints}
		ref.Address = model.Address{Test: "t", Case: "d", Load: "c=1,c=4", Metric: "a"}
		if c.element != "" {
			ref.Load = "c=1"
		}
		edited, err := document.Edited([]baseline.Target{{Ref: &ref, Value: model.Some(2), Before: c.before}})
		got := fmt.Sprint(err)
		if err == nil {
			got = string(edited.Raw)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.block, got, c.want)
		}
	}
}
