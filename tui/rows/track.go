package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/known"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// Tracker changes the project's known regressions, as slow work.
type Tracker interface {
	Track(regression *known.Regression, note review.Note)
	Untrack(ids []string)
}

// promptTrack makes one known regression of the chosen rows that got worse or, if all are known, forgets theirs.
func (s *Screen) promptTrack(row *model.Row) {
	var fresh *known.Regression
	var already []*known.Regression
	var refusal error
	for _, one := range s.markedOr(row) {
		if held := s.host.Review().Known.For(one); held != nil {
			if !slices.ContainsFunc(already, func(other *known.Regression) bool { return other.ID == held.ID }) {
				already = append(already, held)
			}
			continue
		}
		regression, err := triage.Diagnose(one).Regression()
		switch {
		case err != nil:
			refusal = err
		case fresh == nil:
			fresh = regression
		default:
			fresh.Series = append(fresh.Series, regression.Series...)
		}
	}
	switch {
	case fresh != nil:
		s.askToTrack(fresh)
	case len(already) > 0:
		s.askToUntrack(already)
	default:
		screen.Fail(s.host, refusal)
	}
}

func (s *Screen) askToTrack(regression *known.Regression) {
	note := screen.NewNoteFields(s.host, "a reason or a link is needed", review.Note{})
	what := regression.Series[0].Title
	if len(regression.Series) > 1 {
		what = words.Count(len(regression.Series), "regression")
	}
	s.host.Ask(&widget.Form{
		Title:  "Track " + what,
		Intro:  intro("It stays known, in later reviews too, until it recovers or gets worse again."),
		Fields: note.Fields(),
		Submit: func() error {
			regression.Reason = note.Note().Reason
			regression.Link = note.Note().Link
			if err := regression.Check(); err != nil {
				return err
			}
			s.anchor = nil
			s.host.Track(regression, note.Note())
			return nil
		},
	})
}

func (s *Screen) askToUntrack(regressions []*known.Regression) {
	var ids, paragraphs []string
	for _, regression := range regressions {
		ids = append(ids, regression.ID)
		paragraphs = append(paragraphs, explain.KnownSubject(regression)+": "+explain.KnownWords(regression))
	}
	s.host.Ask(&widget.Form{
		Title: "Stop tracking " + words.Count(len(ids), "known regression") + "?",
		Intro: intro(paragraphs...),
		Submit: func() error {
			s.anchor = nil
			s.host.Untrack(ids)
			return nil
		},
	})
}

func intro(paragraphs ...string) func(width int) []widget.Line {
	return func(width int) []widget.Line { return widget.Paragraphs(paragraphs, width) }
}
