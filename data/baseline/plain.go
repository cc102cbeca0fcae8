package baseline

import (
	"strings"

	"plumbline/data/jsontree"
	"plumbline/model"
)

// readPlain reads {model: {config: {metric: number}}}, with an optional hardware level above the metric.
func (d *Document) readPlain() error {
	if d.root.Get("completed").Exists() || d.root.Get("results").Kind() == jsontree.Array {
		return ErrNotBaseline // a result, which may quote a baseline
	}
	numbers := 0
	var duplicate error
	check := func(object jsontree.Value) {
		if duplicate == nil {
			duplicate = object.CheckKeys()
		}
	}
	check(d.root)
	for modelKey, configs := range d.root.Members() {
		if isNote(modelKey, configs) {
			continue
		}
		check(configs)
		for configKey, block := range configs.Members() {
			if isNote(configKey, block) || block.Kind() != jsontree.Object {
				continue
			}
			c := d.NewPlainCase(modelKey.Text(), configKey.Text())
			if err := c.readPlainBlock(block, "", check); err != nil {
				return err
			}
			if len(c.Numbers) > 0 {
				numbers += len(c.Numbers)
				d.Cases = append(d.Cases, c)
			}
		}
	}
	if numbers == 0 && !holdsOnlyObjects(d.root) {
		return ErrNotBaseline
	}
	return duplicate
}

// holdsOnlyObjects is true of a plain file from which every number was removed.
func holdsOnlyObjects(value jsontree.Value) bool {
	for key, member := range value.Members() {
		if !isNote(key, member) && !holdsOnlyObjects(member) {
			return false
		}
	}
	return value.Kind() == jsontree.Object
}

// isNote is true of a member such as "_meta" or "$schema", unless it leads to what can only be a baseline.
func isNote(key, value jsontree.Value) bool {
	return (strings.HasPrefix(key.Text(), "_") || strings.HasPrefix(key.Text(), "$")) && !leadsToMetric(value)
}

func leadsToMetric(value jsontree.Value) bool {
	for key, member := range value.Members() {
		if member.Kind() == jsontree.Null || member.Kind() == jsontree.Number && model.DirectionOf(key.Text()) != "" || leadsToMetric(member) {
			return true
		}
	}
	return false
}

// NewPlainCase returns the case that a plain file has, or would have, for a model's config.
func (d *Document) NewPlainCase(modelID, config string) *Case {
	return &Case{File: d.Name, Test: modelID, Key: config, ModelID: modelID, Steps: []Step{{}}, block: []string{modelID, config}}
}

func (c *Case) readPlainBlock(block jsontree.Value, bucket string, check func(jsontree.Value)) error {
	check(block)
	var own []*Number
	for key, value := range block.Members() {
		if isNote(key, value) {
			continue
		}
		if value.Kind() == jsontree.Object && bucket == "" && key.Text() != "" {
			if err := c.readPlainBlock(value, key.Text(), check); err != nil {
				return err
			}
			continue
		}
		number, isNumber, err := readNumber(value, key.Text())
		if err != nil {
			return err
		}
		if isNumber {
			own = append(own, &Number{Case: c, Bucket: bucket, Metric: key.Text(), Steps: []int{0}, Value: number, value: value})
			c.Numbers = append(c.Numbers, own[len(own)-1])
		}
	}
	linkMetrics(own, block)
	return nil
}
