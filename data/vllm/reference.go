package vllm

import "plumbline/data/baseline"

// refKey is the key by which a test's benchmark_params name the file that lists its entries.
const refKey = "$ref"

func referenceOf(test baseline.Node) baseline.Node { return test.At("benchmark_params", refKey) }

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

// readReferred reads a list of entries, once for each test that refers to it.
func readReferred(file baseline.File) ([]*baseline.Case, error) {
	if file.Root.Kind != baseline.List {
		return nil, file.Root.Errorf("a file that benchmark_params refer to must be a JSON list of entries")
	}
	var cases []*baseline.Case
	for _, test := range file.Referrers {
		own, err := readEntries(test, file.Root)
		if err != nil {
			return nil, err
		}
		cases = append(cases, own...)
	}
	separateTwins(cases)
	return cases, nil
}

// refuseReference is for the places where vllm-omni follows no reference.
func refuseReference(node baseline.Node) error {
	if target := node.At(refKey); target.Kind != baseline.Absent {
		return target.Errorf("only the whole of benchmark_params may be a $ref; put the content of %s here", target.Raw)
	}
	return nil
}
