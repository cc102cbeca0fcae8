package baseline

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/vllm"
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
	Direction(metric string) model.Direction
}

// Namer turns numbers into baselines. It must have seen every case, since a label leaves out what a model's cases share.
type Namer struct {
	naming       Naming
	labels       map[*Case][]string // one for each step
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
		var labels []Label
		hardware := map[string]bool{}
		for _, c := range own {
			for _, step := range c.Steps {
				labels = append(labels, c.label(step))
			}
			for _, bucket := range c.Buckets() {
				hardware[n.Hardware(c, bucket)] = true
			}
		}
		n.manyHardware[name] = len(hardware) > 1
		short := shortLabels(labels)
		for _, c := range own {
			n.labels[c], short = short[:len(c.Steps)], short[len(c.Steps):]
		}
	}
	return n
}

func (c *Case) label(step Step) Label {
	label := Label{File: c.File, Test: c.Test, Name: c.Key, Step: step.Label}
	if e := c.Entry; e != nil {
		label.Name, label.Size, label.Mode = cmp.Or(e.Name, e.Dataset), e.Size, words.If(e.TextOnly(), "text-only")
		label.Detail = words.Join(" ", words.If(e.Name != "", e.Dataset), e.Task, e.Phase, words.If(!e.TextOnly(), e.Modalities), c.detail)
	}
	return label
}

// Hardware is the hardware that a bucket of a case stands for. A plain file's numbers
// have none unless a bucket or the configuration names one.
func (n *Namer) Hardware(c *Case, bucket string) string {
	label := cmp.Or(bucket, n.naming.DefaultHardware(c.ModelID), words.If(c.Entry != nil, vllm.DefaultHardware))
	return n.naming.CanonicalHardware(label)
}

// config joins the labels of the steps that a number gates, as "512x512 c=1,2,4".
func (n *Namer) config(number *Number) string {
	c, labels := number.Case, n.labels[number.Case]
	if len(number.Steps) == 0 {
		return words.Join(" ", strings.TrimSpace(strings.TrimSuffix(labels[0], c.Steps[0].Label)), "(no such step)")
	}
	config := labels[number.Steps[0]]
	for i, step := range number.Steps[1:] {
		kind, value, _ := strings.Cut(c.Steps[step].Label, "=")
		if strings.HasPrefix(c.Steps[number.Steps[i]].Label, kind+"=") {
			config += "," + value
		} else {
			config += " " + c.Steps[step].Label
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
		Pointer:      jsontree.Pointer(number.path()...),
		Element:      number.Element,
		Baseline:     number.Value,
		AsWritten:    model.AsWritten{Blank: blank(number.holder), NextMetric: number.nextMetric},
		Workload:     number.Workload(),
		Bucket:       number.Bucket,
		OnDefault:    hardware == n.Hardware(c, ""),
		NameHardware: n.manyHardware[n.naming.ModelName(c.ModelID)],
		Addable:      !number.value.Exists(),
	}
	if raw := string(number.value.Raw()); number.Value.Known && raw != number.Value.String() {
		ref.Spelling = raw
	}
	if ref.Addable {
		ref.Ungated = !slices.Contains(c.Buckets(), number.Bucket)
		ref.NameHardware = ref.NameHardware || ref.Ungated && !ref.OnDefault
	}
	if c.Entry != nil {
		ref.Unasserted, ref.Disabled = c.Entry.Unasserted, c.Entry.Disabled
	}
	return ref
}

// Workload digests what the number's steps ask of a run; "" in a plain file. Saved reviews depend on it.
func (n *Number) Workload() string {
	entry := n.Case.Entry
	if entry == nil {
		return ""
	}
	var parts []string
	for key, value := range entry.Workload.Values {
		parts = append(parts, key+"="+value)
	}
	for _, step := range n.Steps {
		parts = append(parts, n.Case.Steps[step].Key+" "+entry.Steps[step].Prompts)
	}
	slices.Sort(parts)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(parts, "\n"))))
}

// blank is a list or an object as written, with null for each of its values.
func blank(holder jsontree.Value) string {
	start, _ := holder.Span()
	var edits []jsontree.Edit
	for _, value := range valuesOf(holder) {
		from, to := value.Span()
		edits = append(edits, jsontree.Edit{Start: from - start, End: to - start, Text: "null"})
	}
	return strings.ReplaceAll(string(jsontree.Splice(holder.Raw(), edits...)), "\r\n", "\n")
}

func valuesOf(holder jsontree.Value) []jsontree.Value {
	values := holder.Elements()
	for _, value := range holder.Members() {
		values = append(values, value)
	}
	return values
}

// Addable returns the numbers that a metric would have in a bucket: a list by step,
// or a single number where the case has one step and its neighbours are single too.
func (c *Case) Addable(bucket, metric string) []*Number {
	listed := c.Entry != nil && c.Entry.Listed
	if len(c.Numbers) > 0 {
		listed = c.Numbers[0].Element != ""
	}
	length := c.listLength()
	numbers := make([]*Number, length)
	for i := range numbers {
		numbers[i] = &Number{Case: c, Bucket: bucket, Metric: metric, Element: words.If(listed || length > 1, strconv.Itoa(i))}
		for s := range c.Steps {
			if c.Entry == nil || c.Entry.Steps[s].Index == i {
				numbers[i].Steps = append(numbers[i].Steps, s)
			}
		}
	}
	return numbers
}

// CasesOf returns every document's cases.
func CasesOf(documents []*Document) []*Case {
	var cases []*Case
	for _, document := range documents {
		cases = append(cases, document.Cases...)
	}
	return cases
}

// Gates returns every number of the documents, once for each step that it gates.
func Gates(documents []*Document, naming Naming) []audit.Gate {
	cases := CasesOf(documents)
	namer := NewNamer(cases, naming)
	var gates []audit.Gate
	for _, c := range cases {
		for _, number := range c.Numbers {
			gate := audit.Gate{BaselineRef: namer.Ref(number), Model: naming.ModelName(c.ModelID), Better: naming.Direction(number.Metric), Name: c.Key}
			gate.Hardware = cmp.Or(gate.Hardware, vllm.DefaultHardware)
			if c.Entry != nil {
				gate.Name = c.Entry.Family()
			}
			if len(number.Steps) == 0 {
				gates = append(gates, gate)
			}
			for _, step := range number.Steps {
				gate.Step, gate.Settings = c.Steps[step].Key, c.settings(step)
				gates = append(gates, gate)
			}
		}
	}
	return gates
}
