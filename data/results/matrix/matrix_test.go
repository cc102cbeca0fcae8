package matrix

import (
	"strings"
	"testing"

	"plumbline/data/results/resultstest"
)

const sample = `{"schema": 1, "model": "m", "results": [
	{"engine": "e", "profile": "p", "case": "a", "status": "FAIL", "attempted": 3, "succeeded": 2,
	 "warmup_succeeded": 0, "p50_seconds": 9},
	{"engine": "e", "profile": "p", "case": "b", "status": "PASS", "warmup_succeeded": 0, "p50_seconds": 8}]}`

func TestWhatIsRead(t *testing.T) {
	changed := func(from, to string) string { return strings.Replace(sample, from, to, 1) }
	resultstest.Check(t, Format, "m.json", map[string]string{
		sample:                                "m a / e / p p50_seconds=9 FAIL 2/3\nm b / e / p / cold p50_seconds=8",
		"// a remark\n" + sample:              "other text before its JSON",
		changed(`"schema": 1`, `"schema": 2`): "of schema 2, and this plumbline reads schema 1",
		changed(`"case": "a"`, `"case": ""`):  "p50_seconds=8\n! skipped: result 1 has no case",
		changed(`"model"`, `"date": "20260601-120000", "model"`): "2026-06-01 m a",
		changed(`"model"`, `"date": "01/07/2026", "model"`):      "month-first; give --date-order",
		changed(`"model"`, `"date": "unknown", "model"`):         "m a / e / p p50_seconds=9",
		changed(`"model"`, `"date": "tonight", "model"`):         "m a / e / p p50_seconds=9",
	})
}

func TestThePathsDateStandsInOnlyForWhatIsNoDate(t *testing.T) {
	dated := func(date string) string { return strings.Replace(sample, `"model"`, `"date": "`+date+`", "model"`, 1) }
	resultstest.Check(t, Format, "2026-06-02.json", map[string]string{
		dated("tonight"):    "2026-06-02 m a",
		dated("01/07/2026"): "give --date-order",
	})
}

func FuzzMatrix(f *testing.F) { resultstest.Fuzz(f, Format, "m.json", sample) }
