package gobench

import (
	"bytes"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

// overview is what must be known of a whole output before its first result can be added.
type overview struct {
	procs      string // the CPU suffix that all its benchmarks share, as "-8"
	maybeProcs string // the same, or a shared suffix that may be the sub-benchmarks' own
	failed     map[benchmark]bool
	better     map[string]model.Direction // by unit
}

// benchmark is a name within one package's run.
type benchmark struct {
	section int
	name    string
}

func overviewOf(lines []line) *overview {
	o := &overview{failed: map[benchmark]bool{}, better: map[string]model.Direction{}}
	var ends suffixes
	for _, l := range lines {
		switch l.kind {
		case resultLine:
			ends.add(l.name)
		case announceLine:
			ends.announced = l.name
		case failLine:
			o.failed[benchmark{l.section, string(l.name)}] = true
		case unitLine:
			o.noteUnit(l)
		case configLine, unfinishedLine:
		}
	}
	o.procs = ends.certain()
	o.maybeProcs = ends.possible()
	return o
}

func (o *overview) noteUnit(l line) {
	for property := range bytes.FieldsSeq(l.text) {
		value, isBetter := strings.CutPrefix(string(property), "better=")
		direction := model.Direction(value)
		if !isBetter || direction != model.Higher && direction != model.Lower {
			continue
		}
		if earlier := o.better[string(l.name)]; earlier != "" && earlier != direction {
			direction = results.Disputed
		}
		o.better[string(l.name)] = direction
	}
}

// hasFailed allows for Go naming a benchmark without its suffix if its very first iteration fails.
func (o *overview) hasFailed(l line) bool {
	if len(o.failed) == 0 {
		return false
	}
	name := string(l.name)
	short := strings.TrimSuffix(name, o.maybeProcs)
	return o.failed[benchmark{l.section, name}] || o.failed[benchmark{l.section, short}]
}
