package review

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

// ExclusionRequest says which builds to leave out, or to take back.
type ExclusionRequest struct {
	Builds    []string
	Before    bool       // everything before the one build named
	ReachBack bool       // as in an Exclusion
	Row       *model.Row // nil: every row of every model
}

// frozenListed returns the rows as they were frozen, with all their builds.
// The addable ones are there only if any is listed, or could be adopted.
func (m *ModelReview) frozenListed() []*model.Row {
	if len(m.listed) == len(m.Frozen) && len(m.Unadopted) == 0 {
		return m.Frozen
	}
	return slices.Concat(m.Frozen, m.AddableRows())
}

// builds returns the frozen builds of the rows that the request covers.
func (m *ModelReview) builds(request ExclusionRequest) []*model.Build {
	var builds []*model.Build
	seen := map[*model.Build]bool{}
	for _, row := range m.frozenListed() {
		if request.Row != nil && request.Row.ID != row.ID || m.hides(row) {
			continue
		}
		for i := range row.AllSeries {
			for _, build := range row.AllSeries[i].Builds {
				if !seen[build] {
					seen[build] = true
					builds = append(builds, build)
				}
			}
		}
	}
	slices.SortStableFunc(builds, func(a, b *model.Build) int { return int(a.Day() - b.Day()) })
	return builds
}

// Exclude leaves builds out. The rows are judged again, and their decisions reopen.
func (r *Review) Exclude(request ExclusionRequest, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(true, "leaving builds out"); err != nil {
		return patch, err
	}
	named := make([]*model.Build, len(request.Builds))
	for i, key := range request.Builds {
		named[i] = r.findBuild(key)
		if named[i] == nil {
			return patch, fmt.Errorf("these rows have no run of a build, a commit or a date %q; the window is %s", key,
				words.Join(", ", r.Window.From.String()+" to "+r.Window.To.String(), r.Window.Builds()))
		}
	}
	for _, m := range r.Models {
		old := m.Answers.Exclusions
		exclusion := Exclusion{Note: note, Hardware: m.hardware, ReachBack: request.ReachBack}
		if request.Before {
			exclusion.Before = request.Builds[0]
		}
		if request.Row != nil {
			exclusion.Row = request.Row.ID
		}
		for _, build := range m.builds(request) {
			key := request.keyFor(build, named)
			isLeftOut := func(e Exclusion) bool {
				sameRows := e.Row == exclusion.Row && e.Hardware == exclusion.Hardware
				return sameRows && !e.Acknowledged && slices.Contains(e.Builds, key)
			}
			if key != "" && !isLeftOut(exclusion) && !slices.ContainsFunc(old, isLeftOut) {
				exclusion.Builds = append(exclusion.Builds, key)
			}
		}
		if len(exclusion.Builds) > 0 {
			m.setExclusions(&patch, append(slices.Clone(old), exclusion))
		}
	}
	return patch, nil
}

// keyFor is the name under which the request leaves a build out; "" if it does not.
func (request ExclusionRequest) keyFor(build *model.Build, named []*model.Build) string {
	switch at := slices.IndexFunc(request.Builds, build.Is); {
	case at >= 0 && !request.Before:
		return request.Builds[at]
	case at < 0 && request.Before && precedes(build, named[0]):
		return build.ExactKey()
	}
	return ""
}

// precedes reports whether a build came before another. Within a day, one with neither id nor commit does not,
// since only its date could name it.
func precedes(build, other *model.Build) bool {
	return model.InTime(build, other) < 0 && (build.Day() != other.Day() || build.ID+build.Commit != "")
}

// withLateBuilds adds, to each exclusion of all before a build, the model's earlier builds that it does not name yet.
func (r *Review) withLateBuilds(m *ModelReview, exclusions []Exclusion) []Exclusion {
	exclusions = slices.Clone(exclusions)
	for i := range exclusions {
		e := &exclusions[i]
		if e.Before == "" {
			continue
		}
		named := r.findBuild(e.Before)
		for _, row := range m.Frozen {
			if named != nil && e.Covers(row) {
				e.addEarlier(row, named, leftOutOf(row, exclusions))
			}
		}
	}
	return exclusions
}

// addEarlier adds the row's builds that precede the named one, and still count.
func (e *Exclusion) addEarlier(row *model.Row, named *model.Build, leftOut leftOutBuilds) {
	for _, series := range row.AllSeries {
		for _, build := range series.Builds {
			isEarlier := precedes(build, named) && !build.Is(e.Before)
			if isEarlier && leftOut.reasonFor(build) == "" && !slices.Contains(e.Builds, build.ExactKey()) {
				e.Builds = append(slices.Clip(e.Builds), build.ExactKey())
			}
		}
	}
}

// findBuild returns a build in which any row ran, even if the run was dropped.
func (r *Review) findBuild(key string) *model.Build {
	for _, m := range r.Models {
		for _, row := range m.frozenListed() {
			for _, series := range row.AllSeries {
				builds := slices.Clone(series.Builds)
				for i := range series.Drops {
					builds = append(builds, &series.Drops[i].Build)
				}
				if at := slices.IndexFunc(builds, func(b *model.Build) bool { return b.Is(key) }); at >= 0 {
					return builds[at]
				}
			}
		}
	}
	return nil
}

// Include takes back exclusions that were made for the same row, or for whole models.
func (r *Review) Include(request ExclusionRequest) (Patch, error) {
	var patch Patch
	for _, m := range r.Models {
		var kept []Exclusion
		for _, exclusion := range m.Answers.Exclusions {
			sameRow := request.Row == nil || request.Row.ID == exclusion.Row
			sameHardware := m.hardware == "" || strings.EqualFold(m.hardware, exclusion.Hardware)
			if sameRow && sameHardware {
				exclusion = exclusion.takeBack(request)
			}
			if len(exclusion.Builds) > 0 {
				kept = append(kept, exclusion)
			}
		}
		m.setExclusions(&patch, kept)
	}
	if patch.Empty() {
		named := strings.Join(request.Builds, ", ")
		return patch, fmt.Errorf("%s is not left out here; `plumbline status` lists what is", named)
	}
	return patch, nil
}

// takeBack returns what remains of the exclusion without the builds that the request names.
func (e Exclusion) takeBack(request ExclusionRequest) Exclusion {
	isNamed := func(key string) bool { return slices.Contains(request.Builds, key) }
	switch {
	case request.Before && isNamed(e.Before):
		e.Builds = nil
	case !request.Before && slices.ContainsFunc(e.Builds, isNamed):
		e.Builds = model.Without(e.Builds, isNamed)
		e.Before = ""
	}
	return e
}

// Withdraw takes back one exclusion as a whole.
func (m *ModelReview) Withdraw(index int) (patch Patch) {
	m.setExclusions(&patch, slices.Delete(slices.Clone(m.Answers.Exclusions), index, index+1))
	return patch
}
