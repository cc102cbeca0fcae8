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
}

// placedCase is a case, with where its numbers are and could be.
type placedCase struct {
	*baseline.Case
	paths  map[slot][]string
	blocks []block
}

// slot is a metric on one hardware, which is in lower case.
type slot struct{ hardware, metric string }

// block is an object whose keys name metrics.
type block struct {
	hardware string
	path     []string
	part     *Part
	pattern  *pattern.Pattern
}

func (s *caseSet) caseOf(id pattern.Identity) *placedCase {
	name := pattern.Identity{Model: id.Model, Config: id.Config}
	if c := s.byName[name]; c != nil {
		return c
	}
	c := &placedCase{}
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
		// A number may go only if it can be put back.
		isItsPlace := func(path []string) bool { return slices.Equal(path, f.Path) }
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
				c.blocks = append(c.blocks, block{hardware: id.Hardware, path: match.Path, part: part, pattern: p})
			}
		}
	}
}

// Places implements baseline.Room.
func (c *placedCase) Places(bucket, metric string) [][]string {
	var places [][]string
	for _, b := range c.blocks {
		if strings.EqualFold(b.hardware, bucket) && !b.part.Ignored(pattern.Identity{Metric: metric}) {
			places = append(places, append(slices.Clip(b.path), b.pattern.KeyFor(metric)))
		}
	}
	return places
}

// Takes implements baseline.Room.
func (c *placedCase) Takes(bucket string) bool {
	return slices.ContainsFunc(c.blocks, func(b block) bool { return strings.EqualFold(b.hardware, bucket) })
}

func (c *placedCase) pathOf(bucket, metric string) []string {
	if path := c.paths[slot{strings.ToLower(bucket), metric}]; path != nil {
		return slices.Clip(path)
	}
	if places := c.Places(bucket, metric); len(places) > 0 {
		return places[0]
	}
	return nil
}
