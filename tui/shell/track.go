package shell

import (
	"cmp"
	"context"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// AskToTrack asks for the words that make a regression known, and calls then once it is.
func (s *Shell) AskToTrack(regression *incident.Known, what string, then func()) {
	const intro = "It stays known, on later mornings and in later reviews, until it recovers or gets worse again."
	form := &widget.Form{Title: "Track " + what, Intro: []string{intro}}
	note := s.NoteFields(form, "a reason or a link is needed", review.Note{})
	usual := cmp.Or(strings.Join(s.Review.OwnersOf(regression.Models()), " "), s.Who)
	owner := form.AddField("Owner", words.Join(" ", "optional: who has it, if not", usual), "")
	said := "Tracking " + words.Count(len(regression.Series), "series") + "; T again stops. Commit .plumbline/known."
	form.Submit = s.changingKnown(said, then, func() error {
		regression.Reason, regression.Link = note().Reason, note().Link
		regression.Owner = owner.Value()
		if err := regression.Check(); err != nil {
			return err
		}
		return s.backend.Track(regression, note())
	})
	s.Ask(form)
}

// AskToUntrack asks whether to forget some known regressions, and calls then once they are.
func (s *Shell) AskToUntrack(regressions []*incident.Known, then func()) {
	distinct := model.FirstOfEach(regressions, func(regression *incident.Known) *incident.Known { return regression })
	regressions = incident.NewKnownList(distinct).All()
	form := &widget.Form{Title: "Stop tracking " + words.Count(len(regressions), "known regression") + "?"}
	for _, regression := range regressions {
		form.Intro = append(form.Intro, explain.KnownSubject(regression)+": "+explain.KnownWords(regression))
	}
	said := "Stopped tracking " + words.Count(len(regressions), "regression") + "."
	form.Submit = s.changingKnown(said, then, func() error { return s.backend.Untrack(regressions) })
	s.Ask(form)
}

func (s *Shell) changingKnown(said string, then func(), change func() error) func() {
	done := func() {
		s.Say(widget.Plain, said)
		then()
	}
	return func() {
		s.Start(Work{Label: "Saving"}, func(context.Context) (func(), error) { return done, change() })
	}
}
