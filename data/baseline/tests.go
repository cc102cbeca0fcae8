package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/vllm"
	"plumbline/model"
	"plumbline/model/words"
)

// readTests reads vllm-omni's shape: an array of tests, each with entries.
func (d *Document) readTests() error {
	isBaseline := false
	for t, test := range d.root.Elements() {
		entries := test.Get("benchmark_params")
		if entries.Kind() != jsontree.Array {
			continue
		}
		isBaseline = true
		if err := test.CheckKeys(); err != nil {
			return err
		}
		if test.Get("test_name").Text() == "" {
			return test.Errorf("this test has no test_name")
		}
		for e, entry := range entries.Elements() {
			if err := d.readEntry(test, entry, []string{strconv.Itoa(t), "benchmark_params", strconv.Itoa(e), "baseline"}); err != nil {
				return err
			}
		}
	}
	if !isBaseline {
		return ErrNotBaseline
	}
	d.separateTwins()
	return nil
}

func (d *Document) readEntry(test, value jsontree.Value, block []string) error {
	if value.Kind() != jsontree.Object {
		return value.Errorf("an entry of benchmark_params must be an object")
	}
	if err := value.CheckKeys(); err != nil {
		return err
	}
	entry, err := vllm.ReadEntry(test, value)
	if err != nil {
		return err
	}
	c := &Case{File: d.Name, Test: entry.Test, Key: entry.Identity(), ModelID: cmp.Or(entry.ModelID, entry.Test), Entry: entry, block: block}
	c.nameSteps()
	d.Cases = append(d.Cases, c)
	switch baseline := value.Get("baseline"); baseline.Kind() {
	case jsontree.Absent, jsontree.Null:
		return nil
	case jsontree.Object:
		return c.readBlock(baseline, "")
	default:
		return baseline.Errorf("baseline must be an object of metrics, or of hardware")
	}
}

// nameSteps names each step by its load, adding the number of prompts, and then a count, where loads repeat.
func (c *Case) nameSteps() {
	loads, seen := map[vllm.Load]int{}, map[string]int{}
	for _, step := range c.Entry.Steps {
		loads[step.Load]++
	}
	for _, step := range c.Entry.Steps {
		extra := words.If(loads[step.Load] > 1, "n="+step.Prompts)
		key := step.Load.String() + extra
		if seen[key]++; seen[key] > 1 {
			extra += fmt.Sprintf("#%d", seen[key])
		}
		c.Steps = append(c.Steps, Step{Key: words.Join(" ", step.Load.String(), extra), Label: words.Join(" ", step.Load.Label(), extra)})
	}
}

func (c *Case) readBlock(block jsontree.Value, bucket string) error {
	if err := block.CheckKeys(); err != nil {
		return err
	}
	var own []*Number
	hasBuckets := false
	for _, value := range block.Members() {
		hasBuckets = hasBuckets || bucket == "" && isBucket(value)
	}
	for key, value := range block.Members() {
		first := len(c.Numbers)
		var err error
		switch {
		case hasBuckets && isBucket(value):
			err = c.readBlock(value, key.Text())
		case hasBuckets && value.Kind() == jsontree.Null && model.DirectionOf(key.Text()) == "":
			// A hardware without baselines.
		default:
			err = c.readMetric(Number{Case: c, Bucket: bucket, Metric: key.Text()}, value)
			own = append(own, c.Numbers[first:]...)
		}
		if err != nil {
			return err
		}
	}
	linkMetrics(own, block)
	return nil
}

// isBucket tells an object of metrics from one keyed by concurrency or rate.
func isBucket(value jsontree.Value) bool {
	for key := range value.Members() {
		if _, err := strconv.ParseFloat(key.Text(), 64); err != nil {
			return true
		}
	}
	return false
}

func (c *Case) readMetric(metric Number, value jsontree.Value) error {
	add := func(element string, v jsontree.Value, gates func(vllm.Step) bool) error {
		number := metric
		var isNumber bool
		var err error
		if number.Value, isNumber, err = readNumber(v, metric.Metric); err != nil || !isNumber {
			return err
		}
		if number.Element, number.value = element, v; element != "" {
			number.holder = value
		}
		for i, step := range c.Entry.Steps {
			if gates(step) {
				number.Steps = append(number.Steps, i)
			}
		}
		c.Numbers = append(c.Numbers, &number)
		return nil
	}
	switch value.Kind() {
	case jsontree.Array:
		elements, first := value.Elements(), len(c.Numbers)
		for i, element := range elements {
			if err := add(strconv.Itoa(i), element, func(step vllm.Step) bool { return step.Index == i }); err != nil {
				return err
			}
		}
		isNote := len(c.Numbers) == first && model.DirectionOf(metric.Metric) == ""
		if steps := c.listLength(); len(elements) < steps && !isNote {
			return value.Errorf("%s lists %s but its sweep has %d steps; give one for each step", metric.Metric, words.Count(len(elements), "value"), steps)
		}
		return nil
	case jsontree.Object:
		for key, element := range value.Members() {
			load, _ := strconv.ParseFloat(key.Text(), 64)
			if err := add(key.Text(), element, func(step vllm.Step) bool { return step.Load.Value == load }); err != nil {
				return err
			}
		}
		return value.CheckKeys()
	}
	return add("", value, func(vllm.Step) bool { return true })
}

// listLength is how many values a list of baselines needs.
func (c *Case) listLength() int {
	length := 1
	if c.Entry != nil {
		for _, step := range c.Entry.Steps {
			length = max(length, step.Index+1)
		}
	}
	return length
}

// separateTwins extends the keys of cases that share an identity and a step with
// the settings in which they differ, or failing that with their order.
func (d *Document) separateTwins() {
	type identity struct{ test, key, step string }
	holders := map[identity][]*Case{}
	for _, c := range d.Cases {
		for _, step := range c.Steps {
			holders[identity{c.Test, c.Key, step.Key}] = append(holders[identity{c.Test, c.Key, step.Key}], c)
		}
	}
	seen := map[identity]int{}
	for _, c := range d.Cases {
		differences, hasTwin := map[string]bool{}, false
		for s, step := range c.Steps {
			for _, twin := range holders[identity{c.Test, c.Key, step.Key}] {
				if twin == c {
					continue
				}
				hasTwin = true
				twinStep := slices.IndexFunc(twin.Steps, func(other Step) bool { return other.Key == step.Key })
				for _, changed := range model.DiffSettings(twin.settings(twinStep), c.settings(s)) {
					differences[changed.Key+"="+changed.New] = true
				}
			}
		}
		if hasTwin {
			c.detail = strings.Join(slices.Sorted(maps.Keys(differences)), " ")
			same := identity{c.Test, c.Key, c.detail}
			if seen[same]++; seen[same] > 1 {
				c.detail = words.Join(" ", c.detail, fmt.Sprintf("#%d", seen[same]))
			}
		}
	}
	for _, c := range d.Cases {
		c.Key = words.Join(" ", c.Key, c.detail)
	}
}

// settings is everything but the baseline that the file says about one step.
func (c *Case) settings(step int) *model.Settings {
	if c.Entry == nil {
		return nil
	}
	values := maps.Clone(c.Entry.Settings.Values)
	maps.Copy(values, c.Entry.Workload.Values)
	values["prompts"] = c.Entry.Steps[step].Prompts
	values["load"] = c.Entry.Steps[step].Load.Label()
	values["enabled"] = strconv.FormatBool(!c.Entry.Disabled)
	values["skip-performance-assertion"] = strconv.FormatBool(c.Entry.Unasserted)
	return &model.Settings{Values: values}
}
