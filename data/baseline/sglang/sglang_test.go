package sglang

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/baseline"
	"plumbline/data/baseline/jsonsyntax"
)

func TestScenariosAreRowsOnTheFilesHardware(t *testing.T) {
	const text = `{"tolerances": {"pr_test": {"e2e": 0.25}}, "scenarios": {"cat": {
		"stages_ms": {"Decode": 2.5}, "denoise_step_ms": {"0": 9},
		"expected_e2e_ms": 40.0, "expected_avg_denoise_ms": 0.0, "estimated_full_test_time_s": 7}}}`
	known := baseline.Formats{Syntaxes: []baseline.Syntax{jsonsyntax.Syntax{}}, Layouts: []baseline.Layout{Layout{}}}
	files := map[string]string{"a/h100.json": "h100", "perf_baselines.json": "", "5090.json": "5090"}
	for name, hardware := range files {
		document, err := known.Parse(name, name, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range document.Cases {
			for _, n := range c.Numbers {
				got = append(got, fmt.Sprintf("%s %s %s %s=%s", c.ModelID, c.Key, n.Bucket, n.Metric, n.Value))
			}
		}
		want := fmt.Sprintf("cat cat %s Decode=2.5, cat cat %[1]s e2e_ms=40, cat cat %[1]s avg_denoise_ms=", hardware)
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", name, got, want)
		}
	}
}
