package results

import (
	"slices"
	"strconv"

	"plumbline/model"
)

// mostBuildDays is on how many days a build's runs may fall: a night, its overrun and a retry.
const mostBuildDays = 3

// buildKey names a build by its folder, or by what a file calls it.
type buildKey struct {
	folder *folder
	model  string
	name   string
}

func (c *Cohort) buildKey() buildKey {
	if stated := c.origin.build; stated != "" {
		return buildKey{model: c.model, name: stated}
	}
	return buildKey{folder: c.folder.build, name: c.folder.buildName}
}

// assignBuilds gives the runs of each build one Build, dated by the earliest of them.
// Runs without a build's id are told apart by their commit and their day.
func assignBuilds(cohorts []*Cohort) {
	days := calendarFor(cohorts)
	groups := groupByBuildKey(cohorts, days)
	daily := map[model.Build]*buildGroup{}
	for i, cohort := range cohorts {
		group := groups[i]
		if group == nil || !group.isOneBuild() {
			key := dailyKey(cohort, days)
			if daily[key] == nil {
				daily[key] = &buildGroup{build: model.Build{ID: key.ID}}
			}
			group = daily[key]
			group.add(cohort, days)
		}
		cohort.Build = &group.build
	}
}

func dailyKey(cohort *Cohort, days calendar) model.Build {
	stated := cohort.origin
	key := model.Build{Date: days.dateOf(cohort), ID: stated.build, Commit: stated.commit}
	if stated.commit == "" { // the retries of a commit are one build, though each has its own link
		key.URL = stated.url
	}
	return key
}

// buildGroup sums up the runs with one buildKey, which may or may not be one build.
type buildGroup struct {
	build model.Build
	days  []model.Date
}

// groupByBuildKey returns each cohort's group; nil for one that names no build.
func groupByBuildKey(cohorts []*Cohort, days calendar) []*buildGroup {
	byKey := map[buildKey]*buildGroup{}
	groups := make([]*buildGroup, len(cohorts))
	for i, cohort := range cohorts {
		key := cohort.buildKey()
		if key.name == "" {
			continue
		}
		group := byKey[key]
		if group == nil {
			group = &buildGroup{build: model.Build{ID: key.name}}
			byKey[key] = group
		}
		group.add(cohort, days)
		groups[i] = group
	}
	return groups
}

func (g *buildGroup) add(cohort *Cohort, days calendar) {
	if date := days.dateOf(cohort); date != 0 {
		if g.build.Date == 0 {
			g.build.Date = date
			g.build.Start = cohort.At
		}
		g.build.Date = min(g.build.Date, date)
		g.build.Start = min(g.build.Start, cohort.At)
		if len(g.days) <= mostBuildDays && !slices.Contains(g.days, date) {
			g.days = append(g.days, date)
		}
	}
	// Any run may know these; taking the greatest makes the choice independent of order.
	g.build.Commit = max(g.build.Commit, cohort.origin.commit)
	g.build.URL = max(g.build.URL, cohort.origin.url)
}

// isOneBuild is false of a folder that is named for a year or a month, and of a build number that was reused.
func (g *buildGroup) isOneBuild() bool {
	if len(g.days) <= 1 {
		return true
	}
	day := g.build.Date.Time()
	calendarNames := []string{strconv.Itoa(day.Year()), day.Format("01"), day.Format("200601")}
	return len(g.days) <= mostBuildDays && !slices.Contains(calendarNames, g.build.ID)
}
