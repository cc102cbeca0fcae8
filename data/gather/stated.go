package gather

import (
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/explain"
)

// statements is what some results themselves say about their metrics. The zero statements says nothing.
type statements struct {
	better      map[string]statedDirection
	zeroIsValid func(metric string) bool
}

// statedDirection is a direction, or results.Disputed, and the first file by name that gives it.
type statedDirection struct {
	direction model.Direction
	file      string
}

// note takes in results whose metrics prepare has respelled.
func (s *statements) note(found []*results.Result) {
	for _, result := range found {
		if s.zeroIsValid == nil {
			s.zeroIsValid = result.Subject.ZeroIsValid
		}
		if result.Better() == "" {
			continue
		}
		if s.better == nil {
			s.better = map[string]statedDirection{}
		}
		stated := statedDirection{result.Better(), result.File}
		if earlier, known := s.better[result.Metrics[0]]; known {
			stated.file = min(stated.file, earlier.file)
			if earlier.direction != stated.direction {
				stated.direction = results.Disputed
			}
		}
		s.better[result.Metrics[0]] = stated
	}
}

// direction takes the configuration's word, or else the results', or else the name's.
func (s statements) direction(metric string, c *config.Config) model.Direction {
	stated, isStated := s.better[metric]
	switch {
	case !isStated || c.ConfiguredDirection(metric) != "":
		return c.Direction(metric)
	case stated.direction == results.Disputed:
		return ""
	}
	return stated.direction
}

// allowsZero reports whether 0 is a measurement, where the configuration does not say.
func (s statements) allowsZero(metric string) bool {
	return s.zeroIsValid != nil && s.zeroIsValid(metric) || model.CountsAllocations(metric)
}

// warnings points out the directions that the configuration should settle.
func (s statements) warnings(c *config.Config) []model.Warning {
	var warnings []model.Warning
	for metric, stated := range s.better {
		var doubt string
		switch {
		case c.ConfiguredDirection(metric) != "":
			continue
		case stated.direction == results.Disputed:
			doubt = "the results state both that higher and that lower is better"
		case !slices.Contains([]model.Direction{"", stated.direction}, model.DirectionOf(metric)):
			doubt = fmt.Sprintf("the results state that %s is better, but `audit` goes by the name", stated.direction)
		default:
			continue
		}
		message := fmt.Sprintf("%s: %s; add to plumbline.toml: %s", metric, doubt, explain.DirectionSetting(metric))
		warnings = append(warnings, model.Warning{File: stated.file, Message: message})
	}
	return warnings
}
