package review

import (
	"cmp"
	"fmt"
	"slices"

	"plumbline/model"
)

// DroppedBuild is a build in which a model lost runs, and that nobody has acknowledged.
type DroppedBuild struct {
	Build  model.Build
	Reason string // why its first run was dropped
	Rows   int    // that lost a run
}

// DroppedBuilds lists the model's builds that await acknowledgement, oldest first.
func (m *ModelReview) DroppedBuilds() []DroppedBuild {
	var dropped []DroppedBuild
	for _, row := range m.Rows {
		counted := map[string]bool{}
		for _, drop := range m.unacknowledged(row) {
			key := drop.Build.Key()
			at := slices.IndexFunc(dropped, func(lost DroppedBuild) bool { return lost.Build.Key() == key })
			if at < 0 {
				at = len(dropped)
				dropped = append(dropped, DroppedBuild{Build: drop.Build, Reason: drop.Reason})
			}
			if !counted[key] {
				dropped[at].Rows++
			}
			counted[key] = true
		}
	}
	slices.SortStableFunc(dropped, func(a, b DroppedBuild) int { return cmp.Compare(a.Build.Date, b.Build.Date) })
	return dropped
}

// unacknowledged returns the runs that the row lost as they were read, and that nobody has acknowledged.
func (m *ModelReview) unacknowledged(row *model.Row) []model.Drop {
	var drops []model.Drop
	for _, series := range row.AllSeries {
		for _, drop := range series.Drops {
			acknowledges := func(e Exclusion) bool {
				return e.Acknowledged && e.Covers(row) && slices.ContainsFunc(e.Builds, drop.Build.Is)
			}
			if !slices.ContainsFunc(m.Answers.Exclusions, acknowledges) {
				drops = append(drops, drop)
			}
		}
	}
	return drops
}

// OpenFlags returns the row's flags that still ask for a look.
// Runs that somebody has left out or acknowledged do not.
func (m *ModelReview) OpenFlags(row *model.Row) []model.Flag {
	if !row.Has(model.Dropped) || len(m.unacknowledged(row)) > 0 {
		return row.Flags
	}
	return model.Without(row.Flags, func(flag model.Flag) bool { return flag == model.Dropped })
}

// Plain reports whether a row is safe to accept in bulk: it has not got worse, and no flag asks for a look.
func (m *ModelReview) Plain(row *model.Row) bool {
	return row.Status != model.Regression && row.Trend != model.Worse && len(m.OpenFlags(row)) == 0
}

// Acknowledge notes, once for each model, that the runs that were dropped in some builds have been seen.
// With no build named, it takes every such build. No row is judged again.
func (r *Review) Acknowledge(builds []string, note Note) (Patch, error) {
	var patch Patch
	if err := note.check(false, ""); err != nil {
		return patch, err
	}
	for _, key := range builds {
		isIts := func(drop model.Drop) bool { return drop.Build.Is(key) }
		lostARun := func(row *model.Row) bool { return slices.ContainsFunc(row.Drops(), isIts) }
		if !slices.ContainsFunc(r.Rows(), lostARun) {
			return patch, fmt.Errorf("these rows lost no run of a build, a commit or a date %q; "+
				"`plumbline status` lists the builds that did", key)
		}
	}
	for _, m := range r.Models {
		m.acknowledge(&patch, builds, note)
	}
	return patch, nil
}

// HeldByDrops picks the rows that would be plain, but for runs that were dropped and that nobody has acknowledged.
// A row that has a decision, or had one until it reopened, is not among them.
func (r *Review) HeldByDrops(rows []*model.Row) []*model.Row {
	return model.Where(rows, func(row *model.Row) bool {
		m := r.Model(row.Model)
		isOpen := m != nil && row.Status.Awaits() && !m.HasAnswer(row)
		return isOpen && row.News() != model.GotWorse && slices.Equal(m.OpenFlags(row), []model.Flag{model.Dropped})
	})
}

// AcknowledgeAndAccept accepts rows that HeldByDrops has picked, and acknowledges every build of their models.
func (r *Review) AcknowledgeAndAccept(held []*model.Row, note Note) (Patch, error) {
	patch, err := r.Decide(Accept, held, note)
	if err != nil {
		return Patch{}, err
	}
	for _, m := range r.ModelsOf(held) {
		m.acknowledge(&patch, nil, note)
	}
	return patch, nil
}

func (m *ModelReview) acknowledge(patch *Patch, builds []string, note Note) {
	seen := Exclusion{Acknowledged: true, Hardware: m.hardware, Note: note}
	for _, lost := range m.DroppedBuilds() {
		if at := slices.IndexFunc(builds, lost.Build.Is); at >= 0 {
			seen.Builds = append(seen.Builds, builds[at])
		} else if len(builds) == 0 {
			seen.Builds = append(seen.Builds, lost.Build.Key())
		}
		if len(seen.Builds) > 0 {
			seen.Reason = cmp.Or(seen.Reason, lost.Reason)
		}
	}
	seen.Builds = slices.Compact(seen.Builds)
	if len(seen.Builds) > 0 {
		m.setExclusions(patch, append(slices.Clone(m.Answers.Exclusions), seen))
	}
}

// HasAcknowledged reports whether any build of the model is acknowledged.
func (m *ModelReview) HasAcknowledged() bool {
	return slices.ContainsFunc(m.Answers.Exclusions, func(e Exclusion) bool { return e.Acknowledged })
}
