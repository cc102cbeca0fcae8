package results

import (
	"slices"
	"strconv"
	"time"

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

func (r *Result) buildKey() buildKey {
	if stated := r.origin().build; stated != "" {
		return buildKey{model: r.Subject.Model, name: stated}
	}
	return buildKey{folder: r.folder.build, name: r.folder.buildName}
}

func (r *Result) date() model.Date {
	if !r.dated {
		return 0
	}
	return model.DateOf(time.Unix(r.At, 0).UTC())
}

// assignBuilds gives the runs of each build one Build, dated by the earliest of them.
// Any other run gets the Build of its own day.
func assignBuilds(results []*Result) {
	groups := groupByBuildKey(results)
	daily := map[model.Build]*model.Build{}
	for i, result := range results {
		if group := groups[i]; group != nil && group.isOneBuild() {
			result.Build = &group.build
			continue
		}
		stated := result.origin()
		build := model.Build{Date: result.date(), ID: stated.build, Commit: stated.commit, URL: stated.url}
		if daily[build] == nil {
			daily[build] = new(build)
		}
		result.Build = daily[build]
	}
}

// buildGroup sums up the runs with one buildKey, which may or may not be one build.
type buildGroup struct {
	build model.Build
	days  []model.Date
}

// groupByBuildKey returns each result's group; nil for one that names no build.
func groupByBuildKey(results []*Result) []*buildGroup {
	byKey := map[buildKey]*buildGroup{}
	groups := make([]*buildGroup, len(results))
	for i, result := range results {
		key := result.buildKey()
		if key.name == "" {
			continue
		}
		group := byKey[key]
		if group == nil {
			group = &buildGroup{build: model.Build{ID: key.name}}
			byKey[key] = group
		}
		group.add(result)
		groups[i] = group
	}
	return groups
}

func (g *buildGroup) add(result *Result) {
	if date := result.date(); date != 0 {
		if g.build.Date == 0 || result.At < g.build.Start {
			g.build.Date = date
			g.build.Start = result.At
		}
		if len(g.days) <= mostBuildDays && !slices.Contains(g.days, date) {
			g.days = append(g.days, date)
		}
	}
	// Any run may know these; taking the greatest makes the choice independent of order.
	g.build.Commit = max(g.build.Commit, result.origin().commit)
	g.build.URL = max(g.build.URL, result.origin().url)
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
