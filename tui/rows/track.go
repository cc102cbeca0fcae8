package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/words"
	"plumbline/tui/screen"
)

// promptTrack makes one known regression of the chosen rows that got worse or, if all are known, forgets theirs.
func (s *Screen) promptTrack(row *model.Row) {
	var fresh *incident.Known
	var already []*incident.Known
	var refusal error
	for _, one := range s.markedOr(row) {
		if held := s.host.Review().Known.For(one); held != nil {
			if !slices.ContainsFunc(already, func(other *incident.Known) bool { return other.ID == held.ID }) {
				already = append(already, held)
			}
			continue
		}
		regression, err := incident.Diagnose(one).ToTrack()
		switch {
		case err != nil:
			refusal = err
		case fresh == nil:
			fresh = regression
		default:
			fresh.Series = append(fresh.Series, regression.Series...)
		}
	}
	unmark := func() { s.anchor = nil }
	switch {
	case fresh != nil && len(fresh.Series) == 1:
		screen.AskToTrack(s.host, fresh, fresh.Series[0].Title, unmark)
	case fresh != nil:
		screen.AskToTrack(s.host, fresh, words.Count(len(fresh.Series), "regression"), unmark)
	case len(already) > 0:
		screen.AskToUntrack(s.host, already, unmark)
	default:
		screen.Fail(s.host, refusal)
	}
}
