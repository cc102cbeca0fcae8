package review

import (
	"slices"
	"strings"

	"plumbline/model"
)

// Exclusion leaves builds out of one row, or of a whole model.
type Exclusion struct {
	Builds   []string    `json:"nights"`           // builds, commits or dates
	Before   string      `json:"before,omitempty"` // set if Builds are all those before this one
	Row      model.RowID `json:"row,omitempty"`
	Hardware string      `json:"hardware,omitempty"`
	// Acknowledged means that nothing is left out: the builds' dropped runs have been seen, and hold no row back.
	Acknowledged bool `json:"acknowledged,omitzero"`
	// ReachBack lets a row that is left with too few runs take as many earlier builds as it lost.
	ReachBack bool `json:"reach_back,omitzero"`
	Note
}

// What names the builds, as "10958, 11012" or "all before 11012".
func (e Exclusion) What() string {
	switch {
	case e.Before != "":
		return "all before " + e.Before
	case e.Acknowledged:
		return strings.Join(e.Builds, ", ") + " (only the runs that were dropped)"
	}
	return strings.Join(e.Builds, ", ")
}

// Covers reports whether the exclusion applies to a row.
func (e Exclusion) Covers(row *model.Row) bool {
	return e.Row == row.ID || e.Row == "" && (e.Hardware == "" || strings.EqualFold(e.Hardware, row.Hardware))
}

func (e Exclusion) equal(other Exclusion) bool {
	sameRows := e.Row == other.Row && e.Hardware == other.Hardware
	sameBuilds := e.Before == other.Before && slices.Equal(e.Builds, other.Builds)
	sameKind := e.Acknowledged == other.Acknowledged && e.ReachBack == other.ReachBack
	return sameRows && sameBuilds && sameKind && e.Note == other.Note
}

func sameExclusions(a, b []Exclusion) bool { return slices.EqualFunc(a, b, Exclusion.equal) }

// setExclusions adds to a patch the change that gives the model other exclusions, if they are other.
func (m *ModelReview) setExclusions(patch *Patch, exclusions []Exclusion) {
	if old := m.Answers.Exclusions; !sameExclusions(old, exclusions) {
		patch.Exclusions = append(patch.Exclusions, ExclusionChange{Model: m.Name, Old: old, New: exclusions})
	}
}

// leftOutBuilds says why a row's builds are left out, by build, commit or date.
type leftOutBuilds map[string]string

func leftOutOf(row *model.Row, exclusions []Exclusion) leftOutBuilds {
	leftOut := leftOutBuilds{}
	for _, exclusion := range exclusions {
		if !exclusion.Acknowledged && exclusion.Covers(row) {
			for _, key := range exclusion.Builds {
				leftOut[key] = "left out: " + exclusion.Reason
			}
		}
	}
	return leftOut
}

// reasonFor is "" for a build that counts.
func (n leftOutBuilds) reasonFor(build *model.Build) string {
	reason := ""
	for name, given := range n {
		if build.Is(name) {
			reason = max(reason, given)
		}
	}
	return reason
}

// judgedWithout returns the row judged without the excluded builds; the row itself, if it has none of them.
func judgedWithout(row *model.Row, exclusions []Exclusion) *model.Row {
	if len(exclusions) == 0 {
		return row
	}
	leftOut := leftOutOf(row, exclusions)
	if len(leftOut) == 0 {
		return row
	}
	next := *row
	next.AllSeries = slices.Clone(row.AllSeries)
	for load, series := range row.AllSeries {
		kept := &next.AllSeries[load]
		kept.Builds, kept.Values = nil, nil
		for i, build := range series.Builds {
			if reason := leftOut.reasonFor(build); reason != "" {
				next.LeftOut = append(next.LeftOut, model.Drop{Build: *build, Reason: reason})
				continue
			}
			kept.Builds = append(kept.Builds, build)
			kept.Values = append(kept.Values, series.Values[i])
		}
		if len(kept.Values) < len(series.Values) {
			kept.InSuite = nil
		}
	}
	if len(next.LeftOut) == 0 {
		return row
	}
	next.Judge()
	if slices.ContainsFunc(exclusions, func(e Exclusion) bool { return e.ReachBack && e.Covers(row) }) {
		return reachingBack(&next, row)
	}
	return &next
}
