package vllm

import (
	"cmp"
	"slices"

	"plumbline/data/baseline"
)

// Layout is that of vllm-omni's baseline files: an array of tests, each with entries.
// It is also a baseline.MatchingLayout.
type Layout struct{}

// hardwareAliases resolves what Ascend machines call themselves.
var hardwareAliases = map[string]string{"910": "A3", "910B": "A2", "910B4": "A2"}

// knownBuckets are the labels that vllm-omni's runner takes. Any other fails the case, on every hardware.
var knownBuckets = []string{"H100", "H200", "L4", "B200", "MI325", "B60", "S5000", "A2", "A3"}

// Traits implements baseline.Layout.
func (Layout) Traits() baseline.Traits {
	return baseline.Traits{
		Name:            "vllm-omni",
		Shape:           "an array of tests with benchmark_params",
		Marker:          `"benchmark_params"`,
		IsResultName:    IsResultName,
		ImpliedHardware: DefaultHardware,
		HardwareAliases: hardwareAliases,
		Buckets:         knownBuckets,
		HubModelIDs:     true,
	}
}

// Read implements baseline.Layout. A file that tests refer to is a list of entries, and is read once for each of them.
func (Layout) Read(file baseline.File) (cases []*baseline.Case, err error) {
	tests := file.Referrers
	switch {
	case file.Root.Kind == baseline.List && tests == nil:
		tests = slices.DeleteFunc(slices.Clone(file.Root.Children), func(test baseline.Node) bool {
			return test.At("benchmark_params").Kind != baseline.List && referenceOf(test).Kind == baseline.Absent
		})
	case file.Root.Kind != baseline.List && tests != nil:
		return nil, file.Root.Errorf("a file that benchmark_params refer to must be a JSON list of entries")
	}
	if len(tests) == 0 {
		return nil, baseline.ErrNotBaseline
	}
	for _, test := range tests {
		var own []*baseline.Case
		switch target := referenceOf(test); {
		case file.Referrers != nil:
			own, err = readEntries(test, file.Root)
		case test.At("test_name").Text == "":
			err = test.Errorf("this test has no test_name")
		case target.Kind == baseline.Absent:
			own, err = readEntries(test, test.At("benchmark_params"), test.Key, "benchmark_params")
		case target.Kind != baseline.String:
			err = target.Errorf("$ref must be the name of a file")
		}
		if err := cmp.Or(test.CheckKeys(), err); err != nil {
			return nil, err
		}
		cases = append(cases, own...)
	}
	separateTwins(cases)
	return cases, nil
}

// referenceOf returns the name of the file that lists a test's entries, if another does.
func referenceOf(test baseline.Node) baseline.Node { return test.At("benchmark_params", "$ref") }

// References implements baseline.ReferringLayout.
func (Layout) References(root baseline.Node) []baseline.Reference {
	var references []baseline.Reference
	for _, test := range root.Children {
		if target := referenceOf(test); target.Kind == baseline.String {
			references = append(references, baseline.Reference{Target: target.Text, From: test})
		}
	}
	return references
}

// refuseReference is for the places where vllm-omni follows no reference.
func refuseReference(node baseline.Node) error {
	if target := node.At("$ref"); target.Kind != baseline.Absent {
		return target.Errorf("only the whole of benchmark_params may be a $ref; put the content of %s here", target.Raw)
	}
	return nil
}

// readEntries reads a test's list of entries, which is at a path of its file.
func readEntries(test, entries baseline.Node, at ...string) ([]*baseline.Case, error) {
	var cases []*baseline.Case
	for _, node := range entries.Children {
		if node.Kind != baseline.Object {
			return nil, node.Errorf("an entry of benchmark_params must be an object")
		}
		if err := cmp.Or(node.CheckKeys(), refuseReference(node), refuseReference(node.At("baseline"))); err != nil {
			return nil, err
		}
		entry, err := ReadEntry(test.JSON, node.JSON)
		if err != nil {
			return nil, err
		}
		c := newCase(entry)
		c.Block = slices.Concat(at, []string{node.Key, "baseline"})
		if err := readBaseline(c, node.At("baseline")); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}
