package vllm

import (
	"slices"
	"strconv"

	"plumbline/data/baseline"
	"plumbline/data/meaning"
	"plumbline/model/words"
)

// readBaseline reads an entry's baseline block into its case.
func readBaseline(c *baseline.Case, block baseline.Node) error {
	switch block.Kind {
	case baseline.Absent, baseline.Null:
		return nil
	case baseline.Object:
		return readBlock(c, block, "")
	}
	return block.Errorf("baseline must be an object of metrics, or of hardware")
}

func readBlock(c *baseline.Case, block baseline.Node, bucket string) error {
	if err := block.CheckKeys(); err != nil {
		return err
	}
	hasBuckets := bucket == "" && slices.ContainsFunc(block.Members(), isBucket)
	for _, member := range block.Members() {
		var err error
		switch {
		case hasBuckets && isBucket(member) && member.Key == "":
			err = member.Errorf("this hardware has no name; give it one, or move its metrics up a level")
		case hasBuckets && isBucket(member):
			err = readBlock(c, member, member.Key)
		case hasBuckets && member.Kind == baseline.Null && !meaning.IsMetric(member.Key):
			// A hardware without baselines.
		case member.Kind == baseline.List:
			err = readByIndex(c, member, bucket)
		case member.Kind == baseline.Object:
			err = readByLoad(c, member, bucket)
		default:
			loads := loadsWhere(c, func(Load) bool { return true })
			err = c.AddNumber(baseline.Number{Bucket: bucket, Metric: member.Key, Loads: loads}, &member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isBucket tells an object of metrics from one keyed by concurrency or rate.
func isBucket(node baseline.Node) bool {
	return slices.ContainsFunc(node.Members(), func(member baseline.Node) bool {
		_, err := strconv.ParseFloat(member.Key, 64)
		return err != nil
	})
}

// readByIndex reads a metric that lists a value for each load.
func readByIndex(c *baseline.Case, metric baseline.Node, bucket string) error {
	before := len(c.Numbers)
	for i, element := range metric.Children {
		number := baseline.Number{Bucket: bucket, Metric: metric.Key, Loads: c.LoadsAt(i)}
		if err := c.AddElement(number, &metric, &element); err != nil {
			return err
		}
	}
	isNote := len(c.Numbers) == before && !meaning.IsMetric(metric.Key)
	if len(metric.Children) < c.ListLength() && !isNote {
		const tooShort = "%s lists %s but its sweep has %d loads; give one for each"
		return metric.Errorf(tooShort, metric.Key, words.Count(len(metric.Children), "value"), c.ListLength())
	}
	return nil
}

// readByLoad reads a metric whose values are keyed by concurrency or rate.
func readByLoad(c *baseline.Case, metric baseline.Node, bucket string) error {
	for _, element := range metric.Children {
		keyed, _ := strconv.ParseFloat(element.Key, 64)
		loads := loadsWhere(c, func(load Load) bool { return load.Pace.Value == keyed })
		number := baseline.Number{Bucket: bucket, Metric: metric.Key, Loads: loads}
		if err := c.AddElement(number, &metric, &element); err != nil {
			return err
		}
	}
	return metric.CheckKeys()
}

func loadsWhere(c *baseline.Case, test func(Load) bool) []int {
	var loads []int
	for i, load := range entryOf(c).Loads {
		if test(load) {
			loads = append(loads, i)
		}
	}
	return loads
}
