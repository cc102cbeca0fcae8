package results

import (
	"maps"
	"slices"
	"strconv"

	"plumbline/model"
)

const (
	// mostBuildDays is on how many days a build's runs may fall: its first, an overrun past midnight and a retry.
	mostBuildDays = 3
	// ReusedAfterDays is how long after a build's first day its id is another build's, as of another pipeline.
	ReusedAfterDays = 7
)

// buildKey names a build by its folder, or by what a file calls it.
type buildKey struct {
	folder *folder
	model  string
	name   string
}

func (c *Cohort) buildKey() buildKey {
	if stated := c.origin.build; stated != "" {
		return buildKey{model: c.subject.Model, name: stated}
	}
	return buildKey{folder: c.folder.build, name: c.folder.buildName}
}

// commitsByDay holds the days on which a buildKey has runs, each with a commit if any run names one.
type commitsByDay map[model.Date]string

// assignBuilds gives the runs of each build one Build, dated by the earliest of them.
// Runs without a build's id are told apart by their commit and their day.
func assignBuilds(cohorts []*Cohort) {
	dateOf := calendarFor(cohorts)
	isAlike := func(a, b *Cohort) bool {
		return a.origin == b.origin && a.buildKey() == b.buildKey() && dateOf(a) == dateOf(b)
	}
	uses := map[buildKey]commitsByDay{}
	for _, cohort := range slices.CompactFunc(slices.Clone(cohorts), isAlike) {
		if key, day := cohort.buildKey(), dateOf(cohort); key.name != "" && day != 0 {
			if uses[key] == nil {
				uses[key] = commitsByDay{}
			}
			uses[key][day] = max(uses[key][day], cohort.origin.commit)
		}
	}
	type identity struct {
		buildKey
		day         model.Date
		commit, url string
	}
	builds := map[identity]*model.Build{}
	for i, cohort := range cohorts {
		if i > 0 && isAlike(cohorts[i-1], cohort) { // as most of a folder's files are
			cohort.join(cohorts[i-1].Build)
			continue
		}
		key, day, stated := cohort.buildKey(), dateOf(cohort), cohort.origin
		first, isBuild := uses[key].firstDay(key.name, day)
		own := identity{buildKey: key, day: first}
		if !isBuild {
			own = identity{buildKey: buildKey{name: stated.build}, day: day, commit: stated.commit}
			if stated.commit == "" { // the retries of a commit are one build, though each has its own link
				own.url = stated.url
			}
		}
		build := builds[own]
		if build == nil {
			build = &model.Build{ID: own.name, Date: own.day}
			builds[own] = build
		}
		cohort.join(build)
	}
}

// firstDay returns the day on which a run's build began, given the build's name and the run's day. An undated run joins
// the first build of that name. isBuild is false for a name that is in use on many days, or is a year or a month, as
// the folders of 2026/06 are.
func (uses commitsByDay) firstDay(name string, day model.Date) (first model.Date, isBuild bool) {
	if name == "" || len(uses) > mostBuildDays {
		return 0, false
	}
	if _, isUsed := uses[day]; isUsed && len(uses) == 1 {
		return day, true
	}
	for _, other := range slices.Sorted(maps.Keys(uses)) {
		otherCommit := uses[first] != "" && uses[other] != "" && uses[first] != uses[other]
		if first == 0 || other <= day && (other-first >= ReusedAfterDays || otherCommit) {
			first = other
		}
	}
	return first, len(uses) <= 1 || !namesYearOrMonth(name, first)
}

func namesYearOrMonth(name string, day model.Date) bool {
	at := day.Time()
	return name == strconv.Itoa(at.Year()) || name == at.Format("01") || name == at.Format("200601")
}

func (c *Cohort) join(build *model.Build) {
	c.Build = build
	if c.day != 0 && (build.Start == 0 || c.At < build.Start) {
		build.Start = c.At
	}
	// Any run may know these; taking the greatest makes the choice independent of order.
	build.Commit = max(build.Commit, c.origin.commit)
	build.URL = max(build.URL, c.origin.url)
}
