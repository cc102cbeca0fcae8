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
		const noPlace = "%s %s ran on %s, which %s lacks, and %s; if it is a hardware that has baselines, " +
			"say so with [hardware] default or aliases"
		hardware := cmp.Or(bucket, "unnamed hardware")
		return fmt.Errorf(noPlace, c.ModelID, c.Key, hardware, c.Document.Name, c.Document.WhyNoPlace())
	}
	traits := c.Document.Layout.Traits()
	if traits.Buckets == nil || bucket == "" || used[bucket] || slices.Contains(traits.Buckets, bucket) {
		return nil
	}
	const unknown = "%s rejects a hardware bucket called %s, and takes only %s; " +
		"if it is one of those, say so in [hardware] aliases"
	return fmt.Errorf(unknown, traits.Name, bucket, strings.Join(traits.Buckets, ", "))
}

// WhyNoPlace says why a hardware or a case cannot be adopted into a file that patterns read, and what to do.
func (d *Document) WhyNoPlace() string {
	cause := "its layout does not say where that would go"
	if !d.file().CanEditMembers {
		cause = "only JSON can be added to"
	}
	return cause + "; write the entry by hand, with any numbers, and run `plumbline start --refresh`"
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
