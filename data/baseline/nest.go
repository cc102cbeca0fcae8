package baseline

import (
	"strings"

	"plumbline/data/jsontree"
)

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
		block := d.root.At(c.blockPath()...)
		text := inBucket(string(block.Raw), target.Ref.FlatHardware)
		edits = append(edits, Edit{Start: block.Start, End: block.End(), Text: text})
	}
	return d.spliced(edits...)
}

func (c *Case) mustNest() bool {
	buckets := c.Buckets()
	return c.Document.Layout.Traits().Buckets != nil && len(buckets) == 1 && buckets[0] == ""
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
