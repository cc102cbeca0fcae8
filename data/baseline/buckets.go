package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Buckets is the hardware labels that the baseline files already use. These are always allowed in an edit.
type Buckets map[string]bool

// BucketsOf collects the labels of some cases.
func BucketsOf(cases []*Case) Buckets {
	used := Buckets{}
	for _, c := range cases {
		for _, number := range c.Numbers {
			used[number.Bucket] = true
		}
	}
	delete(used, "")
	return used
}

// CheckNew says why a case may not be given a bucket: it has no place, or the files' own reader rejects it.
func (used Buckets) CheckNew(c *Case, bucket string) error {
	if c.Room != nil && !c.Room.Takes(bucket) {
		const noPlace = "%s ran on %s, for which no baseline file has it; add it by hand, or say which hardware " +
			"that is with [hardware] default or aliases"
		return fmt.Errorf(noPlace, c.Key, cmp.Or(bucket, "unnamed hardware"))
	}
	traits := c.Document.Layout.Traits()
	if traits.Buckets == nil || bucket == "" || used[bucket] || slices.Contains(traits.Buckets, bucket) {
		return nil
	}
	const unknown = "%s rejects a hardware bucket called %s, and takes only %s; " +
		"if it is one of those, say so in [hardware] aliases"
	return fmt.Errorf(unknown, traits.Name, bucket, strings.Join(traits.Buckets, ", "))
}

// checkLevels refuses an edit that leaves a metric beside buckets, where the files' own reader would reject that.
func checkLevels(before, after *Document) error {
	if after == before || after.Layout.Traits().Buckets == nil {
		return nil
	}
	for _, c := range after.Cases {
		if c.mixesLevels() && !slices.ContainsFunc(before.cases[caseID{c.Test, c.Key}], (*Case).mixesLevels) {
			const mixed = "%s would have metrics beside hardware buckets, which %s rejects; " +
				"run `plumbline start --refresh`, and decide again"
			return fmt.Errorf(mixed, c.Test, after.Layout.Traits().Name)
		}
	}
	return nil
}

func (c *Case) mixesLevels() bool {
	buckets := c.Buckets()
	return len(buckets) > 1 && slices.Contains(buckets, "")
}
