package main

import (
	"fmt"
	"strings"
	"testing"

	"plumbline/data/fixture"
)

func TestVarianceOfScenarioFilesGivesThePublishedFigures(t *testing.T) {
	t.Parallel()
	spread := newProject(t).json("variance", "--results", fixture.Path(t, "others/results/scenarios"))
	var figures strings.Builder
	for _, s := range spread.Series {
		fmt.Fprintf(&figures, "%s %s %s %d: %.1f ± %.1f\n", s.Config, s.Variant, s.Metric, s.N, *s.Mean, *s.CI95)
	}
	contains(t, figures.String(),
		"long_context_stress sglang ttft_p50_ms 5: 37.3 ± 0.9", "sglang tokens_per_second 5: 301.4 ± 0.6",
		"long_context_stress vllm ttft_p50_ms 5: 35.0 ± 1.9", "vllm tokens_per_second 5: 305.5 ± 4.5")
	equal(t, "series", len(spread.Series), 8)
	equal(t, "warnings", len(spread.Warnings), 0)
}

func TestCompareSetsColdAndWarmDumpsSideBySide(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	const dump = `{"timestamp": "2026-06-0%dT03:00:00+00:00", "request_id": "r", "commit_hash": "N/A",
		"total_duration_ms": %d, "steps": [{"name": "per_frame_generation", "duration_ms": 7}], "denoise_steps_ms": []}`
	for day := 1; day <= 3; day++ {
		p.write(fmt.Sprintf("dumps/flux_cold_2026060%d.json", day), fmt.Sprintf(dump, day, 2998+day))
		p.write(fmt.Sprintf("dumps/flux_2026060%d.json", day), fmt.Sprintf(dump, day, 998+day))
	}
	var cells []string
	for _, cell := range p.json("compare", "--results", "dumps").Cells {
		cells = append(cells, fmt.Sprint(cell.Config, " ", cell.Metric, " ", cell.Variant, " ", cell.N, *cell.Mean))
	}
	const want = "flux e2e_ms cold 3 3000, flux e2e_ms warm 3 1000, " +
		"flux per_frame_generation cold 3 7, flux per_frame_generation warm 3 7"
	equal(t, "cells", strings.Join(cells, ", "), want)
}

func TestASweepOfLengthsThatVLLMDoesNotNameIsNeverOneSeries(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	const run = `{"date": "2026060%d-12000%d", "backend": "vllm", "model_id": "m", "num_prompts": 10, ` +
		`"max_concurrency": %d, "completed": %d, "total_input_tokens": %d, "request_throughput": %d}` + "\n"
	var lines string
	for day := 1; day <= 6; day++ {
		lines += fmt.Sprintf(run, day, 0, 1, 10, 1275+day, 40) + fmt.Sprintf(run, day, 1, 1, 10, 20470+day, 10)
		lines += fmt.Sprintf(run, day, 2, 8, 10, 1280, 90)
	}
	p.write("runs/serve.json", lines+fmt.Sprintf(run, 7, 0, 8, 0, 0, 0))
	p.ok("init")
	var rows []string
	for _, row := range p.json("plan").Rows {
		rows = append(rows, fmt.Sprint(row.Config, ": ", row.N, *row.Mean, len(row.Dropped)))
	}
	const want = "c=1 n=10 in~128 / vllm: 6 40 0, c=1 n=10 in~2048 / vllm: 6 10 0, c=8 n=10 / vllm: 6 90 1"
	equal(t, "rows", strings.Join(rows, ", "), want)

	p.write("runs/longer.json", fmt.Sprintf(run, 6, 3, 8, 10, 1600, 5))
	contains(t, p.exits(exitDone, "plan").stderr, `as "c=8 n=10 in~160 / vllm"`)
	equal(t, "the older step's mean", *p.json("plan").Rows[2].Mean, 90)
}
