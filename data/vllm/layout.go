package vllm

import (
	"cmp"
	"slices"
	"strconv"

	"plumbline/data/baseline"
	"plumbline/model/words"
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

// Read implements baseline.Layout.
func (Layout) Read(file baseline.File) ([]*baseline.Case, error) {
	if len(file.Referrers) > 0 {
		return readReferred(file)
	}
	if file.Root.Kind != baseline.List {
		return nil, baseline.ErrNotBaseline
	}
	var cases []*baseline.Case
	hasTest := false
	for _, test := range file.Root.Children {
		if test.At("benchmark_params").Kind != baseline.List && referenceOf(test).Kind == baseline.Absent {
			continue
		}
		hasTest = true
		own, err := readTest(test)
		if err != nil {
			return nil, err
		}
		cases = append(cases, own...)
	}
	if !hasTest {
		return nil, baseline.ErrNotBaseline
	}
	separateTwins(cases)
	return cases, nil
}

func readTest(test baseline.Node) ([]*baseline.Case, error) {
	if err := test.CheckKeys(); err != nil {
		return nil, err
	}
	if test.At("test_name").Text == "" {
		return nil, test.Errorf("this test has no test_name")
	}
	switch target := referenceOf(test); target.Kind {
	case baseline.Absent:
		entries := test.At("benchmark_params")
		return readEntries(test, entries, test.Key, entries.Key)
	case baseline.String:
		return nil, nil // its cases are those of the file that it refers to
	default:
		return nil, target.Errorf("$ref must be the name of a file")
	}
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

func newCase(entry *Entry) *baseline.Case {
	loads := nameLoads(entry.Loads)
	return &baseline.Case{
		ModelID:    cmp.Or(entry.ModelID, entry.Test),
		Test:       entry.Test,
		Key:        entry.Identity(),
		Family:     entry.Family(),
		Label:      labelOf(entry),
		Loads:      loads,
		Setup:      setup{entry, loads},
		Listed:     entry.Listed,
		Unasserted: entry.Unasserted,
		Disabled:   entry.Disabled,
	}
}

func labelOf(entry *Entry) baseline.Label {
	label := baseline.Label{Name: entry.Dataset, Size: entry.Size, Detail: words.Join(" ", entry.Task, entry.Phase)}
	if entry.Name != "" {
		label.Name = entry.Name
		label.Detail = words.Join(" ", entry.Dataset, label.Detail)
	}
	if entry.TextOnly() {
		label.Mode = "text-only"
	} else {
		label.Detail = words.Join(" ", label.Detail, entry.Modalities)
	}
	return label
}

// nameLoads names each load by its pace. Where paces repeat, it adds the number of prompts, and then a count.
func nameLoads(loads []Load) []baseline.Load {
	paces := map[Pace]int{}
	for _, load := range loads {
		paces[load.Pace]++
	}
	named := make([]baseline.Load, len(loads))
	seen := map[string]int{}
	for i, load := range loads {
		suffix := ""
		if paces[load.Pace] > 1 {
			suffix = "n=" + load.Prompts
		}
		name := load.Pace.String() + suffix
		seen[name]++
		if seen[name] > 1 {
			suffix += "#" + strconv.Itoa(seen[name])
		}
		named[i] = baseline.Load{
			Key:   words.Join(" ", load.Pace.String(), suffix),
			Label: words.Join(" ", load.Pace.Label(), suffix),
			Index: load.Index,
		}
	}
	return named
}
