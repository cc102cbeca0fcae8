// Package plain is the layout {model: {config: {metric: number}}}, with an optional level of hardware above the metric.
package plain

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/meaning"
	"plumbline/data/pattern"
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

var mapping = pattern.Spec{
	Numbers: []string{"{model}/{config}/{metric}", "{model}/{config}/{hardware}/{metric}"},
}.MustCompile()

// Read implements baseline.Layout.
func (l Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	root := file.Root
	if root.Kind != baseline.Object || isResult(root) {
		return nil, baseline.ErrNotBaseline
	}
	var repeatedKey error // the first; it is a fault only if the file turns out to hold baselines
	file.Root = withoutNotes(root, 0, &repeatedKey)
	cases, err := mapped.Layout{Parts: []mapped.Part{{Mapping: mapping}}, NewCase: l.NewCase}.Cases(file)
	if err == nil && len(cases) == 0 && !holdsOnlyObjects(root) {
		return nil, baseline.ErrNotBaseline
	}
	return cases, cmp.Or(err, repeatedKey)
}

// isResult is true of a result, which may quote a baseline.
func isResult(root baseline.Node) bool {
	return root.At("completed").Kind != baseline.Absent || root.At("results").Kind == baseline.List
}

// hardwareLevel is how deep the objects lie that are named for a hardware.
const hardwareLevel = 3

// withoutNotes returns an object at some depth, less its notes and lists.
func withoutNotes(object baseline.Node, depth int, repeatedKey *error) baseline.Node {
	*repeatedKey = cmp.Or(*repeatedKey, object.CheckKeys())
	kept := baseline.Node{Kind: baseline.Object, Key: object.Key}
	kept.Children = make([]baseline.Node, 0, len(object.Children))
	for _, member := range object.Members() {
		switch {
		case isNote(member) || member.Kind == baseline.List:
		case member.Kind != baseline.Object:
			kept.Children = append(kept.Children, member)
		case depth+1 < hardwareLevel || depth+1 == hardwareLevel && member.Key != "":
			kept.Children = append(kept.Children, withoutNotes(member, depth+1, repeatedKey))
		}
	}
	return kept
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
