package series

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/quantity"
)

// statement is what a metric's runs themselves say about it.
type statement struct {
	unit   string          // of the earliest, to which the others are converted
	better model.Direction // may be results.Disputed or results.Undirected
}

// takeStatements notes the units and directions that runs state, whose metrics have their final names.
// It converts their values, and warns of the directions that the configuration should settle.
func (p *Pool) takeStatements(runs []*results.Run, expected []Expected) {
	if !slices.ContainsFunc(runs, func(run *results.Run) bool { return run.Unit() != "" || run.Better() != "" }) {
		return
	}
	p.stated = map[string]statement{}
	sparse := model.Where(runs, func(run *results.Run) bool { return run.Sparse })
	for _, own := range model.GroupBy(sparse, func(run *results.Run) string { return run.Metrics[0] }) {
		metric := own[0].Metrics[0]
		stated := statement{unit: p.convertUnits(metric, own, expected)}
		file := "" // the first by name that gives a direction
		for _, run := range own {
			if run.Better() != "" {
				stated.better = results.Agreed(stated.better, run.Better())
				file = min(cmp.Or(file, run.File), run.File)
			}
		}
		p.stated[metric] = stated
		if _, doubt := p.direction(metric); doubt != "" {
			message := fmt.Sprintf("%s: %s; add to plumbline.toml: %s", metric, doubt, explain.DirectionSetting(metric))
			p.Warnings = append(p.Warnings, model.Warning{File: file, Message: message})
		}
	}
}

// direction takes the configuration's word, or else the results', or else the name's. It also returns any doubt.
func (p *Pool) direction(metric string) (better model.Direction, doubt string) {
	stated, byName := p.stated[metric], meaning.Direction(metric)
	isDeclared := func(source config.Source) bool { return source.Better == stated.better } // which `audit` knows
	switch configured := p.config.ConfiguredDirection(metric); {
	case configured != "":
		return configured, ""
	case stated.better == results.Undirected:
		return "", ""
	case stated.better == results.Disputed:
		return "", "the results state both that higher and that lower is better"
	case stated.better == "" && stated.unit != "" && p.unitOpposesName(metric, stated.unit):
		return "", fmt.Sprintf("its name and its unit, %s, disagree on what is better", stated.unit)
	case stated.better == "":
		return byName, ""
	case byName != "" && byName != stated.better && !slices.ContainsFunc(p.config.Sources, isDeclared):
		doubt = fmt.Sprintf("the results state that %s is better, but the name says otherwise", stated.better)
	}
	return stated.better, doubt
}

// unitOpposesName is true of a throughput in s/it, and of a latency in ops/s, unless the values are converted.
func (p *Pool) unitOpposesName(metric, stated string) bool {
	if _, isConverted := p.config.Unit(metric); isConverted {
		return false
	}
	unit, _ := quantity.ReadUnit(stated)
	if unit.IsRate() && nameHas(metric, "time", "runtime", "latency", "duration", "elapsed") {
		return meaning.Direction(metric) == model.Lower
	}
	return unit.IsTime() && meaning.Direction(metric) == model.Higher
}

// unit names the unit that a metric's values are in, as the results spell it if they use it; "" if none is stated.
func (p *Pool) unit(metric string) string {
	stated := p.stated[metric].unit
	target, known := p.config.Unit(metric)
	if own, _ := quantity.ReadUnit(stated); !known || own == target {
		return stated
	}
	return target.Name
}
