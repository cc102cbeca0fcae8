package mapped

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// caseSet is the cases of one file.
type caseSet struct {
	newCase func(modelID, config string) *baseline.Case
	byName  map[pattern.Identity]*placedCase // by model and config alone
	list    []*baseline.Case
	// parts are those for which objects may be made in root; none if the file takes no new case or hardware.
	parts     []Part
	root      *baseline.Node
	patternOf map[string]*pattern.Pattern // by metric
}

// placedCase is a case, with where its numbers are and could be.
type placedCase struct {
	*baseline.Case
	file   *caseSet
	paths  map[slot][]string
	blocks []block
}

// slot is a metric on one hardware, which is in lower case.
type slot struct{ hardware, metric string }

// block is an object whose keys name metrics.
type block struct {
	baseline.Place
	hardware string
	part     *Part
	pattern  *pattern.Pattern
}

func (s *caseSet) caseOf(id pattern.Identity) *placedCase {
	name := pattern.Identity{Model: id.Model, Config: id.Config}
	if c := s.byName[name]; c != nil {
		return c
	}
	c := &placedCase{file: s}
	if s.newCase != nil {
		c.Case = s.newCase(id.Model, id.Config)
	} else {
		c.Case = baseline.NewNamedCase(id.Model, id.Config, c.pathOf)
		c.Room = c
		c.paths = map[slot][]string{}
	}
	s.byName[name] = c
	s.list = append(s.list, c.Case)
	return c
}

func (s *caseSet) add(f found) error {
	c := s.caseOf(f.id)
	number := baseline.Number{Bucket: f.id.Hardware, Metric: f.id.Metric, Loads: []int{0}}
	number.Stated = baseline.Stated{Better: f.part.Better, Unit: f.part.Unit, Unset: f.part.Unset}
	number.Outright = f.pattern.EndsOnKey()
	if c.Room != nil && !f.Node.MayBeNumber() {
		return f.Node.Errorf("%s is %q; write a plain number, or ignore the metric", f.id.Metric, f.Node.Text)
	}
	if c.Room != nil {
		c.paths[slot{strings.ToLower(number.Bucket), number.Metric}] = f.Path
		s.patternOf[number.Metric] = f.pattern
		// A number may go only if it can be put back.
		isItsPlace := func(place baseline.Place) bool { return slices.Equal(place.Path, f.Path) }
		number.Fixed = f.part.Required || !slices.ContainsFunc(c.Places(number.Bucket, number.Metric), isItsPlace)
	}
	return c.AddNumber(number, *f.Node)
}

// addBlocks notes the objects that could take a metric, even if they have none now.
func (l Layout) addBlocks(all *caseSet, root *baseline.Node, numbers []found) {
	for _, number := range numbers {
		all.caseOf(number.id) // so that the cases keep the order of the file
	}
	isObject := func(node *baseline.Node) bool { return node.Kind == baseline.Object }
	for i := range l.Parts {
		part := &l.Parts[i]
		for _, p := range part.NumberPatterns {
			if p.Parent() == nil {
				continue
			}
			matches, _ := pattern.Find(p.Parent(), baseline.Tree{}, root, isObject) // none is no fault
			for _, match := range matches {
				id := part.Name(part.Captures, match.Captures).Identity()
				c := all.caseOf(id)
				place := baseline.Place{Path: match.Path, Labels: p.Labels()}
				c.blocks = append(c.blocks, block{Place: place, hardware: id.Hardware, part: part, pattern: p})
			}
		}
	}
}

func (c *placedCase) pathOf(bucket, metric string) []string {
	if path := c.paths[slot{strings.ToLower(bucket), metric}]; path != nil {
		return slices.Clip(path)
	}
	if places := c.Places(bucket, metric); len(places) > 0 {
		return places[0].Path
	}
	return nil
}
