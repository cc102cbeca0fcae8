package mapped

import (
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// CaseIn implements baseline.PlacingLayout.
func (l Layout) CaseIn(file baseline.File, modelID, config string) *baseline.Case {
	if !file.CanEditMembers {
		return nil
	}
	all := caseSet{byName: map[pattern.Identity]*placedCase{}, parts: l.Parts, root: &file.Root}
	c := all.caseOf(pattern.Identity{Model: modelID, Config: config})
	for _, part := range l.Parts {
		// A file is for one hardware, or has a place for any.
		if c.Takes(part.Name(part.Captures).Text(pattern.Hardware)) || c.Takes("any") {
			return c.Case
		}
	}
	return nil
}

// Places implements baseline.Room. An object that is yet to be made comes first only if its pattern is the one
// that has the metric elsewhere in the file.
func (c *placedCase) Places(bucket, metric string) []baseline.Place {
	var places []baseline.Place
	for _, b := range c.blocksFor(bucket) {
		if b.part.Ignored(pattern.Identity{Metric: metric}) {
			continue
		}
		place := b.Place
		place.Path = append(slices.Clip(b.Path), b.pattern.KeyFor(metric))
		if b.Missing > 0 && c.file.patternOf[metric] == b.pattern {
			places = slices.Insert(places, 0, place)
		} else {
			places = append(places, place)
		}
	}
	return places
}

// Takes implements baseline.Room.
func (c *placedCase) Takes(bucket string) bool { return len(c.blocksFor(bucket)) > 0 }

// blocksFor returns the objects that the case has for a hardware, and then those that could be made for it.
func (c *placedCase) blocksFor(bucket string) []block {
	var blocks []block
	for _, b := range c.blocks {
		if strings.EqualFold(b.hardware, bucket) {
			blocks = append(blocks, b)
		}
	}
	id := pattern.Identity{Model: c.ModelID, Config: c.Key, Hardware: bucket}
	for i := range c.file.parts {
		part := &c.file.parts[i]
		for _, p := range part.NumberPatterns {
			if slices.ContainsFunc(blocks, func(b block) bool { return b.pattern == p }) {
				continue
			}
			steps, isReadBack := part.Route(p, part.Captures, id)
			if !isReadBack {
				continue
			}
			if place, isFree := follow(c.file.root, steps); isFree {
				blocks = append(blocks, block{Place: place, hardware: bucket, part: part, pattern: p})
			}
		}
	}
	return blocks
}

// follow takes the steps as far as the file has them. It is false if a value of another kind is in the way.
func follow(root *baseline.Node, steps []pattern.Step) (baseline.Place, bool) {
	var place baseline.Place
	node := *root
	for _, step := range steps {
		wanted, key := baseline.Object, step.Key
		if step.Labels != nil {
			wanted = baseline.List
			if at := slices.IndexFunc(node.Children, hasLabels(step.Labels)); at >= 0 {
				key = node.Children[at].Key
			}
		}
		if !mayBecome(node, wanted) {
			return place, false
		}
		if node = node.At(key); node.Kind == baseline.Absent {
			place.Missing++
		}
		place.Path = append(place.Path, key)
		place.Labels = append(place.Labels, step.Labels)
	}
	return place, mayBecome(node, baseline.Object)
}

func mayBecome(node baseline.Node, kind baseline.Kind) bool {
	return node.Kind == kind || node.Kind == baseline.Absent || node.Kind == baseline.Null
}

func hasLabels(labels []pattern.Label) func(baseline.Node) bool {
	return func(element baseline.Node) bool {
		differs := func(label pattern.Label) bool { return element.At(label.Path...).Text != label.Text }
		return !slices.ContainsFunc(labels, differs)
	}
}
