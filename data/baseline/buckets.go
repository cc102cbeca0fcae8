package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/jsontree"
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
	isInIt := func(number *Number) bool { return strings.EqualFold(number.Bucket, bucket) }
	if c.Room != nil && !slices.ContainsFunc(c.Numbers, isInIt) && !c.Room.Takes(bucket) {
		const noPlace = "%s %s ran on %s, and its layout does not say where that would go; %s; " +
			"if it is a hardware that has baselines, say so with [hardware] default or aliases"
		hardware := cmp.Or(bucket, "unnamed hardware")
		return fmt.Errorf(noPlace, c.ModelID, c.Key, hardware, c.ByHand(c.ModelID, c.Key, bucket))
	}
	traits := c.Document.Traits
	if traits.Buckets == nil || bucket == "" || used[bucket] || slices.Contains(traits.Buckets, bucket) {
		return nil
	}
	const unknown = "%s rejects a hardware bucket called %s, and takes only %s; " +
		"if it is one of those, say so in [hardware] aliases"
	return fmt.Errorf(unknown, traits.Name, bucket, strings.Join(traits.Buckets, ", "))
}

// mixesLevels is true of a metric beside a bucket, where the files' own reader takes no such thing.
func (c *Case) mixesLevels() bool {
	buckets := c.Buckets()
	return c.Document.Traits.Buckets != nil && len(buckets) > 1 && slices.Contains(buckets, "")
}

// nestFlat moves a case's numbers into their hardware's bucket before it gets another, where the files' own reader
// takes no metric beside a bucket: {"rtf": 1} becomes {"H100": {"rtf": 1}}. Only JSON files have such a reader.
func nestFlat(d *Document, targets []Target) (*Document, error) {
	var edits []Edit
	nested := map[*Case]bool{}
	for _, target := range targets {
		if target.Remove || target.Ref.FlatHardware == "" {
			continue
		}
		c := d.CaseOf(target.Ref)
		if c == nil || nested[c] || !c.mustNest() {
			continue
		}
		nested[c] = true
		block := d.root.At(c.Block...)
		text := inBucket(string(block.Raw), target.Ref.FlatHardware)
		edits = append(edits, Edit{Start: block.Start, End: block.End(), Text: text})
	}
	return d.spliced(edits...)
}

func (c *Case) mustNest() bool {
	buckets := c.Buckets()
	return c.Document.Traits.Buckets != nil && len(buckets) == 1 && buckets[0] == ""
}

// inBucket puts an object under a key, and indents it by one level if its braces have lines of their own.
func inBucket(object, bucket string) string {
	key := jsontree.Quote(bucket) + ": "
	inside := object[1 : len(object)-1]
	opening := inside[:len(inside)-len(strings.TrimLeft(inside, " \t\r\n"))]
	closing := inside[len(strings.TrimRight(inside, " \t\r\n")):]
	level, isDeeper := strings.CutPrefix(opening, closing)
	if !isDeeper || !strings.Contains(closing, "\n") {
		return "{" + key + object + "}"
	}
	return "{" + opening + key + strings.ReplaceAll(object, "\n", "\n"+level) + closing + "}"
}
