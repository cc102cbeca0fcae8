package match

import (
	"fmt"
	"maps"
	"slices"

	"plumbline/data/results"
	"plumbline/model"
)

// How far from all other days a few must be to pass for mistyped.
const (
	monthsGap  = 20   // a lone day; a mistyped month is at least this far from a week of nights
	yearsGap   = 300  // two days
	decadesGap = 3000 // any minority
	usualGaps  = 5    // and always this many times the project's usual gap
)

// strayDays returns the days that lie far from all others, as those with a mistyped year or month do.
// Three days together are a project that paused, and many lone days are one that runs seldom.
func strayDays(days []model.Date) []model.Date {
	days = slices.Compact(slices.Sorted(slices.Values(days)))
	if len(days) < 3 {
		return nil
	}
	stretches := stretchesOf(days)
	longest := slices.MaxFunc(stretches, func(a, b []model.Date) int { return len(a) - len(b) })
	var strays, usual []model.Date
	for _, stretch := range stretches {
		if len(stretch) == len(longest) || len(stretch) > 2 && distance(stretch, longest) < decadesGap {
			usual = append(usual, stretch...)
		}
	}
	for _, stretch := range stretches {
		gap := distance(stretch, usual)
		if len(stretch) == 1 && len(usual) > 2 && gap > 0 || gap >= yearsGap {
			strays = append(strays, stretch...)
		}
	}
	if 2*len(strays) > len(usual) {
		return nil
	}
	return strays
}

// stretchesOf parts ascending days wherever there is an unusual gap.
func stretchesOf(days []model.Date) [][]model.Date {
	var gaps []model.Date
	for i := range days[1:] {
		gaps = append(gaps, days[i+1]-days[i])
	}
	median := slices.Sorted(slices.Values(gaps))[(len(gaps)-1)/2]
	var stretches [][]model.Date
	start := 0
	for i, gap := range gaps {
		if gap > max(monthsGap, usualGaps*median) {
			stretches = append(stretches, days[start:i+1])
			start = i + 1
		}
	}
	return append(stretches, days[start:])
}

// distance is how many days lie between a stretch and the nearest of some others; 0 if it is among them.
func distance(stretch, others []model.Date) model.Date {
	first, last := stretch[0], stretch[len(stretch)-1]
	gap := func(day model.Date) model.Date { return max(first-day, day-last, 0) }
	return gap(slices.MinFunc(others, func(a, b model.Date) int { return int(gap(a) - gap(b)) }))
}

// setStraysAside takes out of a source's results those of stray days after all others, which would take the window,
// unless the flags ask for them. It names every stray day, but for those that --to leaves unopened.
func (c *collection) setStraysAside(s *source) {
	files := s.scanner.UnreadNames()
	for _, result := range s.results {
		day := result.Build.Date
		if first, known := files[day]; day != 0 && (!known || result.File < first) {
			files[day] = result.File
		}
	}
	days := slices.Sorted(maps.Keys(files))
	strays := strayDays(days)
	s.strays = nil
	if len(strays) == 0 {
		return
	}
	usual := slices.DeleteFunc(days, func(day model.Date) bool { return slices.Contains(strays, day) })
	var aside []model.Date
	for _, day := range strays {
		warning := model.Warning{File: files[day]}
		switch {
		case c.asksFor(day), c.To != 0 && slices.Contains(s.scanner.Unread(), day):
			continue
		case day > usual[len(usual)-1] && c.FirstBuild == "":
			const message = "skipped: its runs of %s are far later than all others; " +
				"correct the date, or give --to %s if it is right"
			warning.Message = fmt.Sprintf(message, day, day)
			warning.Skipped = true
			aside = append(aside, day)
		default:
			const message = "its runs of %s are far from all others; correct the date if it is mistyped"
			warning.Message = fmt.Sprintf(message, day)
		}
		s.strays = append(s.strays, warning)
	}
	isAside := func(result *results.Result) bool { return slices.Contains(aside, result.Build.Date) }
	s.results = slices.DeleteFunc(s.results, isAside)
}

// asksFor reports whether --from or --to vouches for a day, by starting or ending the window within a week of it.
func (c *collection) asksFor(day model.Date) bool {
	const week = 7
	return c.From != 0 && day >= c.From && day <= c.From+week || day <= c.To && day >= c.To-week
}
