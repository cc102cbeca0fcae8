// Package plain is the layout {model: {config: {metric: number}}}, with an optional level of hardware above the metric.
package plain

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/model"
)

// Layout is the plain layout. It is also a baseline.ExtensibleLayout.
type Layout struct{}

// Traits implements baseline.Layout.
func (Layout) Traits() baseline.Traits {
	return baseline.Traits{Name: "plain", Shape: "{model: {config: {metric: number}}}"}
}

// NewCase implements baseline.ExtensibleLayout.
func (Layout) NewCase(modelID, config string) *baseline.Case {
	return baseline.NewNamedCase(modelID, config, baseline.InBlock(modelID, config))
}

// Read implements baseline.Layout.
func (l Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	root := file.Root
	if root.Kind != baseline.Object || isResult(root) {
		return nil, baseline.ErrNotBaseline
	}
	var r reader
	var cases []*baseline.Case
	for _, configs := range r.members(root) {
		for _, block := range r.members(configs) {
			c := l.NewCase(configs.Key, block.Key)
			if err := r.readBlock(c, block, ""); err != nil {
				return nil, err
			}
			if len(c.Numbers) > 0 {
				cases = append(cases, c)
			}
		}
	}
	if len(cases) == 0 && !holdsOnlyObjects(root) {
		return nil, baseline.ErrNotBaseline
	}
	return cases, r.repeatedKey
}

// isResult is true of a result, which may quote a baseline.
func isResult(root baseline.Node) bool {
	return root.At("completed").Kind != baseline.Absent || root.At("results").Kind == baseline.List
}

type reader struct {
	repeatedKey error // the first; it is a fault only if the file turns out to hold baselines
}

// members returns an object's members, less its notes.
func (r *reader) members(object baseline.Node) []baseline.Node {
	r.repeatedKey = cmp.Or(r.repeatedKey, object.CheckKeys())
	return slices.DeleteFunc(slices.Clone(object.Members()), isNote)
}

func (r *reader) readBlock(c *baseline.Case, block baseline.Node, bucket string) error {
	for _, member := range r.members(block) {
		var err error
		if member.Kind == baseline.Object && bucket == "" && member.Key != "" {
			err = r.readBlock(c, member, member.Key)
		} else {
			err = c.AddNumber(baseline.Number{Bucket: bucket, Metric: member.Key, Steps: []int{0}}, member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// holdsOnlyObjects is true of a plain file from which every number was removed.
func holdsOnlyObjects(node baseline.Node) bool {
	for _, member := range node.Members() {
		if !isNote(member) && !holdsOnlyObjects(member) {
			return false
		}
	}
	return node.Kind == baseline.Object
}

// isNote is true of a member such as "_meta" or "$schema", unless it leads to what can only be a baseline.
func isNote(member baseline.Node) bool {
	return (strings.HasPrefix(member.Key, "_") || strings.HasPrefix(member.Key, "$")) && !leadsToMetric(member)
}

func leadsToMetric(node baseline.Node) bool {
	return slices.ContainsFunc(node.Members(), func(member baseline.Node) bool {
		isMetric := member.Kind == baseline.Numeric && model.NamesMetric(member.Key)
		return isMetric || member.Kind == baseline.Null || leadsToMetric(member)
	})
}
