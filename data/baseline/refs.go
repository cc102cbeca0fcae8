package baseline

import (
	"cmp"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/words"
)

// Naming is what the configuration says about models and hardware.
type Naming interface {
	ModelName(modelID string) string
	// DefaultHardware is the configured default for a model, or "".
	DefaultHardware(modelID string) string
	CanonicalHardware(label string) string
}

// Namer turns numbers into baselines.
// It must have seen every case, since a label leaves out what a model's cases share.
type Namer struct {
	naming       Naming
	labels       map[*Case][]string // one for each load
	manyHardware map[string]bool    // by model name
}

// NewNamer labels the cases.
func NewNamer(cases []*Case, naming Naming) *Namer {
	n := &Namer{naming: naming, labels: map[*Case][]string{}, manyHardware: map[string]bool{}}
	byModel := map[string][]*Case{}
	for _, c := range cases {
		name := naming.ModelName(c.ModelID)
		byModel[name] = append(byModel[name], c)
	}
	for name, own := range byModel {
		labels := make([]loadLabel, 0, len(own))
		hardware := map[string]bool{}
		for _, c := range own {
			// Where patterns name a case, its hardware and metrics tell it from one in another file.
			file := textIf(c.Room == nil, c.Document.Name)
			for _, load := range c.Loads {
				labels = append(labels, loadLabel{c.Label, file, c.Test, load.Label})
			}
			for _, bucket := range c.Buckets() {
				hardware[n.Hardware(c, bucket)] = true
			}
		}
		n.manyHardware[name] = len(hardware) > 1
		short := shortLabels(labels)
		for _, c := range own {
			n.labels[c] = short[:len(c.Loads)]
			short = short[len(c.Loads):]
		}
	}
	return n
}

// Hardware is the hardware that one of the case's buckets stands for.
// It is "" unless the bucket, the configuration or the layout names one.
func (c *Case) Hardware(bucket string, naming Naming) string {
	label := cmp.Or(bucket, naming.DefaultHardware(c.ModelID), c.Document.Traits.ImpliedHardware)
	return naming.CanonicalHardware(label)
}

// Hardware is that of a case's bucket, by the namer's naming.
func (n *Namer) Hardware(c *Case, bucket string) string { return c.Hardware(bucket, n.naming) }

// config joins the labels of the loads that a number gates, as "512x512 c=1,2,4".
func (n *Namer) config(number *Number) string {
	c := number.Case
	labels := n.labels[c]
	if len(number.Loads) == 0 {
		return words.Join(" ", strings.TrimSpace(strings.TrimSuffix(labels[0], c.Loads[0].Label)), "(no such load)")
	}
	config := labels[number.Loads[0]]
	for i, load := range number.Loads[1:] {
		previous := c.Loads[number.Loads[i]].Label
		kind, value, _ := strings.Cut(c.Loads[load].Label, "=")
		if strings.HasPrefix(previous, kind+"=") {
			config += "," + value
		} else {
			config += " " + c.Loads[load].Label
		}
	}
	return config
}

// Ref describes a number, or an addable one.
func (n *Namer) Ref(number *Number) model.BaselineRef {
	c := number.Case
	hardware := n.Hardware(c, number.Bucket)
	ref := model.BaselineRef{
		Address:      number.address(hardware),
		Config:       n.config(number),
		Pointer:      number.pointer(),
		Element:      number.Element,
		Baseline:     number.Value,
		AsWritten:    number.asWritten(),
		Workload:     number.Workload(),
		Bucket:       number.Bucket,
		OnDefault:    hardware == n.Hardware(c, ""),
		NameHardware: n.manyHardware[n.naming.ModelName(c.ModelID)],
		Unasserted:   c.Unasserted,
		Disabled:     c.Disabled,
		Addable:      number.node.Kind == Absent,
		Declared:     c.Document.Declared(),
		Fixed:        number.Fixed,
	}
	if ref.Addable {
		ref.Ungated = !slices.Contains(c.Buckets(), number.Bucket)
		ref.NameHardware = ref.NameHardware || ref.Ungated && !ref.OnDefault
		ref.NewLevels = number.Missing
		if ref.Ungated && c.mustNest() {
			ref.FlatHardware = n.Hardware(c, "")
		}
	}
	return ref
}

// Gates returns every number of the documents, once for each load that it gates.
// A gate has only the direction and the unit that its layout states.
func Gates(documents []*Document, naming Naming) []audit.Gate {
	cases := CasesOf(documents)
	namer := NewNamer(cases, naming)
	var gates []audit.Gate
	for _, c := range cases {
		for _, number := range c.Numbers {
			gate := audit.Gate{
				BaselineRef: namer.Ref(number),
				Model:       naming.ModelName(c.ModelID),
				Better:      number.Better,
				Unit:        number.Unit,
				Name:        c.Family,
				Moved:       c.Document.Moved,
			}
			if len(number.Loads) == 0 {
				gates = append(gates, gate)
			}
			for _, load := range number.Loads {
				gate.Load = c.Loads[load].Key
				if c.Setup != nil {
					gate.Settings = c.Setup.LoadSettings(load)
				}
				gates = append(gates, gate)
			}
		}
	}
	return gates
}
