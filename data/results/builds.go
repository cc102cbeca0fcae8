package results

import (
	"slices"
	"strconv"
	"time"

	"plumbline/model"
)

// mostBuildDays is on how many days a build's runs may fall: a night, its overrun and a retry.
const mostBuildDays = 3

// build gathers the runs that may be one night's.
type build struct {
	night model.Build
	days  []model.Date
}

// buildKey names a build by its folder, or by what a table calls it.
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

// assignNights gives the runs of each build one Build, dated by the earliest of them.
// Any other run gets the Night of its own day.
func assignNights(results []*Result) {
	builds := map[buildKey]*build{}
	of := make([]*build, len(results))
	var lastKey buildKey
	var b *build
	for i, result := range results {
		key := result.buildKey()
		if key.name == "" {
			continue
		}
		if key != lastKey {
			if lastKey, b = key, builds[key]; b == nil {
				b = &build{night: model.Build{ID: key.name}}
				builds[key] = b
			}
		}
		b.add(result)
		of[i] = b
	}
	loose := map[model.Build]*model.Build{}
	for i, result := range results {
		if b := of[i]; b != nil && b.isOneNight() {
			result.Build = &b.night
			continue
		}
		stated := result.origin()
		night := model.Build{Date: result.date(), ID: stated.build, Commit: stated.commit, URL: stated.url}
		if loose[night] == nil {
			loose[night] = new(night)
		}
		result.Build = loose[night]
	}
}

func (b *build) add(result *Result) {
	if date := result.date(); date != 0 {
		if b.night.Date == 0 || result.At < b.night.Start {
			b.night.Date, b.night.Start = date, result.At
		}
		if len(b.days) <= mostBuildDays && !slices.Contains(b.days, date) {
			b.days = append(b.days, date)
		}
	}
	// Any run may know these; taking the greatest makes the choice independent of order.
	b.night.Commit, b.night.URL = max(b.night.Commit, result.origin().commit), max(b.night.URL, result.origin().url)
}

// isOneNight is false of a folder that is named for a year or a month, and of a build number that was reused.
func (b *build) isOneNight() bool {
	if len(b.days) <= 1 {
		return true
	}
	day := b.night.Date.Time()
	calendarName := slices.Contains([]string{strconv.Itoa(day.Year()), day.Format("01"), day.Format("200601")}, b.night.ID)
	return len(b.days) <= mostBuildDays && !calendarName
}
