// Package plot turns a row's history into shapes that fit a terminal, without hiding anything.
package plot

import (
	"maps"
	"slices"

	"plumbline/model"
	"plumbline/model/words"
)

// Span is the stretch of history that some sparklines share. It goes by the days on which any of their rows ran, so
// that cells line up and a series that has stopped ends early. With several builds a day, it goes by builds.
type Span struct {
	Length int          // in days or in builds; 0 if nothing ran
	Width  int          // in cells; at most Length
	days   []model.Date // nil if it goes by builds
}

// SpanOf covers the rows' usual history in at most width cells. A few long histories do not squeeze the others.
func SpanOf(rows []*model.Row, width int) Span {
	const leastLength, mostLength = 14, 91
	rows = sampleOf(rows)
	ran := map[model.Date]bool{}
	var lengths []int
	var builds, days int
	for _, row := range rows {
		own := row.Series().Builds
		ownDays := slices.Compact(placesOf(own))
		for _, day := range ownDays {
			ran[day] = true
		}
		builds += len(own)
		days += len(ownDays)
		lengths = append(lengths, len(own))
	}
	if len(lengths) == 0 {
		return Span{}
	}
	var s Span
	s.Length = slices.Max(lengths)
	if !severalADay(builds, days) {
		s.days = slices.Sorted(maps.Keys(ran))
		s.Length = len(s.days)
		for i, row := range rows {
			before, _ := slices.BinarySearch(s.days, row.Series().Builds[0].Day())
			lengths[i] = len(s.days) - before
		}
	}
	slices.Sort(lengths)
	s.Length = min(s.Length, max(leastLength, lengths[len(lengths)/2]), mostLength)
	s.days = s.days[max(0, len(s.days)-s.Length):]
	return s.In(width)
}

// sampleOf picks, of the rows that have run, enough to stand for all.
func sampleOf(rows []*model.Row) []*model.Row {
	const enough = 300
	rows = model.Without(rows, func(row *model.Row) bool { return len(row.Series().Builds) == 0 })
	sample := make([]*model.Row, min(len(rows), enough))
	for i := range sample {
		sample[i] = rows[i*len(rows)/len(sample)]
	}
	return sample
}

// severalADay is false of nightly builds with a rerun now and then.
func severalADay(builds, days int) bool { return 2*builds > 3*days }

// placesOf gives each build the day at which it is drawn.
func placesOf(builds []*model.Build) []model.Date {
	places := make([]model.Date, len(builds))
	for i, build := range builds {
		places[i] = build.Day()
	}
	return places
}

// In returns the same span in at most width cells.
func (s Span) In(width int) Span {
	s.Width = min(width, s.Length)
	return s
}

// Heading says how long the span is: "12 weeks", "12 nights" or "25 builds".
func (s Span) Heading() string {
	if s.Length == 0 {
		return "History"
	}
	if s.days != nil {
		switch calendar := int(s.days[s.Length-1]-s.days[0]) + 1; {
		case calendar >= 4*7 && 3*s.Length > calendar:
			return words.Count((calendar+3)/7, "week")
		case calendar == s.Length:
			return words.Count(calendar, "night")
		}
	}
	return words.Count(s.Length, "build")
}

// bounds returns the index of each cell's first build, and then the number of builds.
func (s Span) bounds(builds []*model.Build) []int {
	places := placesOf(builds)
	bounds := make([]int, s.Width+1)
	for cell := range s.Width {
		at := cell * s.Length / s.Width
		if s.days == nil {
			bounds[cell] = max(0, len(builds)-s.Length+at)
		} else {
			bounds[cell], _ = slices.BinarySearch(places, s.days[at])
		}
	}
	bounds[s.Width] = len(builds)
	return bounds
}
