// Package plain is the layout {model: {config: {metric: number}}}, with an optional level of hardware above the metric.
package plain

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/meaning"
)

// Layout is the plain layout.
type Layout struct{}

// Traits implements baseline.Layout.
func (Layout) Traits() baseline.Traits {
	return baseline.Traits{Name: "plain", Shape: "{model: {config: {metric: number}}}", Extensible: true}
}

// Read implements baseline.Layout.
func (Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	if file.Root.Kind != baseline.Object || isResult(file.Root) {
		return nil, baseline.ErrNotBaseline
	}
	var r reader
	for _, modelID := range r.members(&file.Root) {
		for _, config := range r.members(modelID) {
			c := baseline.NewNamedCase(modelID.Key, config.Key)
			r.readBlock(c, "", config)
			r.cases = append(r.cases, c)
		}
	}
	cases := baseline.WithoutNotes(r.cases)
	if len(cases) == 0 && r.badNumber == nil && !holdsOnlyObjects(file.Root) {
		return nil, baseline.ErrNotBaseline
	}
	return cases, cmp.Or(r.badNumber, r.repeatedKey)
}

// reader keeps the first fault of each kind. A repeated key is one only if the file turns out to hold baselines.
type reader struct {
	cases                  []*baseline.Case
	badNumber, repeatedKey error
}

// members returns those of an object that are no notes.
func (r *reader) members(object *baseline.Node) (members []*baseline.Node) {
	r.repeatedKey = cmp.Or(r.repeatedKey, object.CheckKeys())
	for i, member := range object.Members() {
		if !isNote(member) {
			members = append(members, &object.Children[i])
		}
	}
	return members
}

func (r *reader) readBlock(c *baseline.Case, bucket string, block *baseline.Node) {
	for _, member := range r.members(block) {
		if member.Kind == baseline.Object && bucket == "" && member.Key != "" {
			r.readBlock(c, member.Key, member)
			continue
		}
		number := baseline.Number{Bucket: bucket, Metric: member.Key, Loads: []int{0}}
		r.badNumber = cmp.Or(r.badNumber, c.AddNumber(number, member))
	}
}

// isResult is true of a result, which may quote a baseline.
func isResult(root baseline.Node) bool {
	return root.At("completed").Kind != baseline.Absent || root.At("results").Kind == baseline.List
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
		isMetric := member.Kind == baseline.Numeric && meaning.IsMetric(member.Key)
		return isMetric || member.Kind == baseline.Null || leadsToMetric(member)
	})
}
