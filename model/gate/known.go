package gate

import (
	"strings"

	"plumbline/model"
	"plumbline/model/incident"
)

// allowance is how much worse than a level the known regressions let the series be, and the one that allows most.
func (s *Series) allowance(level float64) (allowed float64, by *incident.Known) {
	for _, ahead := range s.Known {
		from := level
		if ahead.Known.Meant { // it may have been measured on another machine
			from = ahead.Series.Before
		}
		if size := s.distance(ahead.Series.Level, from); size > 0 && size+knownSlack > allowed {
			allowed, by = size+knownSlack, ahead.Known
		}
	}
	return allowed, by
}

// Accept excuses the series that are worse, or may be, and describes them as a slowdown that is meant. Main's history
// does not have it before the day given. It returns nil if none is worse.
func (j *Judgement) Accept(day model.Date, reason string) *incident.Known {
	if len(j.In(Worse)) == 0 {
		return nil
	}
	known := &incident.Known{ID: "meant-" + string(j.Series[0].Row.ID), Meant: true, Reason: reason}
	var owners []string
	for _, s := range j.In(Worse, Unsure) {
		var load string
		if len(s.Row.AllSeries) > 1 {
			load = s.Row.Series().Load
		}
		known.Series = append(known.Series, incident.KnownSeries{
			Address:  s.Row.InAnyFile(),
			Model:    s.Row.Model,
			Title:    s.Row.Title(),
			Load:     load,
			Since:    day,
			Seen:     day,
			Before:   s.Level.Value,
			Level:    s.Value.Value,
			N:        len(s.After),
			Baseline: s.Row.Baseline,
		})
		s.Verdict, s.Excuse = Same, known
		owners = append(owners, s.Owners...)
	}
	known.Owner = strings.Join(model.SortedSet(owners), " ")
	if j.Verdict = Pass; len(j.Causes) > 0 {
		j.Verdict = Unchecked
	}
	return known
}
