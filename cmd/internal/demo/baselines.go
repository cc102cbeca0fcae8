package demo

import (
	"fmt"
	"strconv"
	"strings"

	"plumbline/model"
)

const baselineFile = `[
  {
    "test_name": %q,
    "server_params": %s,
    "benchmark_params": [%s
    ]
  }
]
`

const baselineEntry = `
      {
        %s,
        "baseline": {
          %s
        }
      }`

func (p *project) addBaselines(s scenario) {
	var entries []string
	for _, w := range s.cases {
		var members []string
		for i, level := range w.levels(0) {
			members = append(members, fmt.Sprintf("%q: %s", level.metric, p.baseline(w, i)))
		}
		settings := strings.Join(w.settings(), ",\n        ")
		entries = append(entries, fmt.Sprintf(baselineEntry, settings, strings.Join(members, ",\n          ")))
	}
	p.files["baselines/"+s.test+".json"] = fmt.Sprintf(baselineFile, s.test, s.server(0), strings.Join(entries, ","))
}

// baseline spells one metric's baseline, a little looser than its level, to three digits.
func (p *project) baseline(w workload, metric int) string {
	var values []string
	for step := range w.steps() {
		level := w.levels(step)[metric]
		slack := 1.03 + 0.1*p.random.Float64()
		if level.power < 0 {
			slack = 1 / slack
		}
		value, _ := strconv.ParseFloat(strconv.FormatFloat(level.value*slack, 'e', 2, 64), 64)
		values = append(values, model.Spell(value))
	}
	if !w.isSweep() {
		return values[0]
	}
	return "[" + strings.Join(values, ", ") + "]"
}
