package sglangdump

import (
	"strings"
	"testing"

	"plumbline/data/results"
	"plumbline/data/results/resultstest"
)

// sample is synthetic, with the keys that PerformanceLogger.dump_benchmark_report writes.
const sample = `{
  "timestamp": "2026-06-01T03:00:00.123456+00:00",
  "request_id": "r1",
  "commit_hash": "N/A",
  "tag": "cli_generate",
  "total_duration_ms": 1500.5,
  "steps": [{"name": "DenoisingStage", "duration_ms": 1200}],
  "denoise_steps_ms": [{"step": 0, "duration_ms": 700}, {"step": 1, "duration_ms": 100},
    {"step": 2, "duration_ms": 250}, {"step": 3, "duration_ms": 150}],
  "meta": {"prompt": "cold", "model": "a/b"}
}`

func changed(from, to string) string { return strings.Replace(sample, from, to, 1) }

func TestMetrics(t *testing.T) {
	var want []string
	readings := []string{"e2e_ms=1500.5", "avg_denoise_ms=300", "median_denoise_ms=200", "DenoisingStage=1200"}
	for _, reading := range readings {
		want = append(want, "2026-06-01 flux flux "+reading+"ms lower")
	}
	if got := resultstest.Digest("flux.json", sample, results.Options{}, Format); got != strings.Join(want, "\n") {
		t.Errorf("got\n%s", got)
	}
}

func TestWhatIsRead(t *testing.T) {
	const cold, warm = "flux flux / cold e2e_ms", "flux flux e2e_ms"
	resultstest.Check(t, Format, "flux.json", map[string]string{
		changed(`cli_generate`, `cold_start`):          cold,
		changed(`"model"`, `"warmup": false, "model"`): cold,
		changed(`"model"`, `"cold": true, "model"`):    cold,
		changed(`"model"`, `"start": "cold", "model"`): cold,
		changed(`"model"`, `"cold": false, "model"`):   warm,
		changed(`"model"`, `"warmup": true, "model"`):  warm,
		changed(`: 100}`, `: null}`):                   "median_denoise_ms=NaN",
		changed(`"total_duration_ms"`, `"total_s"`):    "! skipped: it is an SGLang dump without",
		changed(`"tag"`, `"schema_version": 2, "tag"`): "! skipped: it is version 2 of its format",
		changed(`DenoisingStage`, ` SecondPassStage `): "flux SecondPassStage=1200 lower",
		sample[:140]: "the JSON ends too early",
		sample[:300]: "the JSON ends too early",
	})
}

func TestTheStemNamesTheScenario(t *testing.T) {
	for stem, want := range map[string]string{
		"wan2_1_t2v_1.3b":                 "wan2_1_t2v_1.3b",
		"qwen_image_2512_t2i_2026-06-01":  "qwen_image_2512_t2i",
		"20260601-120000_flux_warm":       "flux",
		"flux_2026-06-01T12-00-00Z_2gpus": "flux_2gpus",
		"flux-cold-1780000000 (1)":        "flux cold",
		"flux_20260601_no_warmup":         "flux cold",
		"coldplay":                        "coldplay",
	} {
		got, cold := scenarioOf("runs/" + stem + ".json")
		if cold {
			got += " cold"
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", stem, got, want)
		}
	}
}

func FuzzDump(f *testing.F) { resultstest.Fuzz(f, Format, "flux.json", sample) }
