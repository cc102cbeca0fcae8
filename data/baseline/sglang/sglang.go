// Package sglang is the layout of SGLang's diffusion baselines: scenarios, in one file for each hardware.
package sglang

import (
	"path"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/pattern"
	"plumbline/model"
)

// Layout is SGLang's layout.
type Layout struct{}

// Traits implements baseline.Layout.
func (Layout) Traits() baseline.Traits {
	return baseline.Traits{
		Name:                "SGLang",
		Shape:               "SGLang's scenarios",
		Marker:              `"expected_e2e_ms"`,
		FileForEachHardware: true,
	}
}

func isTotal(metric string) bool {
	return slices.Contains([]string{"e2e_ms", "avg_denoise_ms", "median_denoise_ms"}, metric)
}

var (
	totals = mapping("scenarios/{model}/expected_{metric}", func(metric string) bool { return !isTotal(metric) })
	stages = mapping("scenarios/{model}/stages_ms/{metric}", isTotal)
)

func mapping(numbers string, ignores func(metric string) bool) *pattern.Mapping {
	return pattern.Spec{
		Numbers: []string{numbers},
		Set:     map[string]string{pattern.Config: "{model}"},
		Ignores: ignores,
		Unit:    "ms",
		Better:  model.Lower,
		Unset:   model.Some(0),
	}.MustCompile()
}

// Read implements baseline.Layout.
func (Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	if !recognises(file.Root) {
		return nil, baseline.ErrNotBaseline
	}
	hardware := []pattern.Capture{{Name: pattern.Hardware, Text: hardwareOf(file.Name)}}
	return mapped.Layout{Closed: true, Parts: []mapped.Part{
		{Mapping: totals, Captures: hardware, Required: true},
		{Mapping: stages, Captures: hardware},
	}}.Cases(file)
}

func recognises(root baseline.Node) bool {
	scenarios := root.At("scenarios")
	if scenarios.Kind == baseline.Object && len(scenarios.Children) == 0 {
		return root.At("tolerances").Kind == baseline.Object
	}
	return slices.ContainsFunc(scenarios.Members(), func(scenario baseline.Node) bool {
		return scenario.At("expected_e2e_ms").Kind != baseline.Absent
	})
}

// hardwareOf gives h100 for h100.json and perf_baselines_h100.json, and "" for perf_baselines.json.
func hardwareOf(name string) string {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	for _, word := range []string{"perf_baselines", "perf_baseline", "baselines", "baseline"} {
		stem = strings.Replace(stem, word, "", 1)
	}
	return strings.Trim(stem, "_-.")
}
