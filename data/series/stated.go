package series

import (
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/quantity"
)

// statements is what some results themselves say about their metrics. The zero statements says nothing.
type statements struct {
	better      map[string]statedDirection
	units       map[string]statedUnit
	zeroIsValid func(metric string) bool
}

// statedDirection is a direction, or results.Disputed, and the first file by name that gives it.
type statedDirection struct {
	direction model.Direction
	file      string
}

// statedUnit is the unit of a metric's earliest run, to which the others are converted.
type statedUnit struct {
	name string
	at   int64
}

// note takes in results whose metrics have their final names.
func (s *statements) note(found []*results.Run) {
	for _, run := range found {
		if s.zeroIsValid == nil {
			s.zeroIsValid = run.Subject.ZeroIsValid
		}
		s.noteUnit(run)
		if run.Better() == "" {
			continue
		}
		if s.better == nil {
			s.better = map[string]statedDirection{}
		}
		stated := statedDirection{run.Better(), run.File}
		if earlier, known := s.better[run.Metrics[0]]; known {
			stated.file = min(stated.file, earlier.file)
			if earlier.direction != stated.direction {
				stated.direction = results.Disputed
			}
		}
		s.better[run.Metrics[0]] = stated
	}
}

func (s *statements) noteUnit(run *results.Run) {
	if run.Unit() == "" || run.Failure != "" {
		return
	}
	if s.units == nil {
		s.units = map[string]statedUnit{}
	}
	own := statedUnit{run.Unit(), run.At}
	earlier, known := s.units[run.Metrics[0]]
	if !known || own.at < earlier.at || own.at == earlier.at && own.name < earlier.name {
		s.units[run.Metrics[0]] = own
	}
}

// unit names the unit that a metric's values are in, as the results spell it if they use it; "" if none is stated.
func (s statements) unit(metric string, c *config.Config) string {
	stated := s.units[metric].name
	target, known := c.Unit(metric)
	if own, _ := quantity.ReadUnit(stated); !known || own == target {
		return stated
	}
	return target.Name
}

// direction takes the configuration's word, or else the results', or else the name's.
func (s statements) direction(metric string, c *config.Config) model.Direction {
	stated, isStated := s.better[metric]
	switch {
	case s.unitOpposesName(metric, c):
		return ""
	case !isStated || c.ConfiguredDirection(metric) != "":
		return c.Direction(metric)
	case stated.direction == results.Disputed, stated.direction == results.Undirected:
		return ""
	}
	return stated.direction
}

// unitOpposesName is true of a throughput in s/it, and of a latency in ops/s, where nothing else gives the direction.
func (s statements) unitOpposesName(metric string, c *config.Config) bool {
	stated, hasUnit := s.units[metric]
	if _, isStated := s.better[metric]; !hasUnit || isStated || c.ConfiguredDirection(metric) != "" {
		return false
	}
	if _, isConverted := c.Unit(metric); isConverted {
		return false
	}
	unit, _ := quantity.ReadUnit(stated.name)
	if unit.IsRate() {
		return meaning.Direction(metric) == model.Lower && slices.ContainsFunc(quantity.Words(metric), namesTime)
	}
	return unit.IsTime() && meaning.Direction(metric) == model.Higher
}

func namesTime(word string) bool {
	return slices.Contains([]string{"time", "runtime", "latency", "duration", "elapsed"}, word)
}

// allowsZero reports whether 0 is a measurement, where the configuration does not say.
func (s statements) allowsZero(metric string) bool {
	return s.zeroIsValid != nil && s.zeroIsValid(metric) || meaning.CountsAllocations(metric)
}

// warnings points out the directions that the configuration should settle.
func (s statements) warnings(c *config.Config) []model.Warning {
	var warnings []model.Warning
	for metric, stated := range s.better {
		var doubt string
		switch {
		case c.ConfiguredDirection(metric) != "", stated.direction == results.Undirected:
			continue
		case stated.direction == results.Disputed:
			doubt = "the results state both that higher and that lower is better"
		case slices.ContainsFunc(c.Sources, func(s config.Source) bool { return s.Better == stated.direction }):
			continue // `audit` knows what a [[source]] states
		case !slices.Contains([]model.Direction{"", stated.direction}, meaning.Direction(metric)):
			doubt = fmt.Sprintf("the results state that %s is better, but `audit` goes by the name", stated.direction)
		default:
			continue
		}
		message := fmt.Sprintf("%s: %s; add to plumbline.toml: %s", metric, doubt, explain.DirectionSetting(metric))
		warnings = append(warnings, model.Warning{File: stated.file, Message: message})
	}
	for metric, unit := range s.units {
		if s.unitOpposesName(metric, c) {
			const doubt = "%s is in %s, so its name and its unit disagree on what is better; add to plumbline.toml: %s"
			message := fmt.Sprintf(doubt, metric, unit.name, explain.DirectionSetting(metric))
			warnings = append(warnings, model.Warning{Message: message})
		}
	}
	return warnings
}
