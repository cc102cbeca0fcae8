package screen

import (
	"cmp"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/widget"
)

// Tracker changes the project's known regressions, as slow work.
type Tracker interface {
	Editor
	// Track takes the owner from the regression. Without one, it is the models' owners'.
	Track(regression *incident.Known, note review.Note)
	Untrack(regressions []*incident.Known)
}

// AskToTrack asks for the words that make a regression known. It calls accepted, if set, once it has them.
func AskToTrack(host Tracker, regression *incident.Known, what string, accepted func()) {
	const intro = "It stays known, on later mornings and in later reviews, until it recovers or gets worse again."
	note := NewNoteFields(host, "a reason or a link is needed", review.Note{})
	usual := cmp.Or(strings.Join(host.Review().OwnersOf(regression.Models()), " "), host.Who())
	owner := widget.NewField("Owner", words.Join(" ", "optional: who has it, if not", usual), "")
	host.Ask(&widget.Form{
		Title:  "Track " + what,
		Intro:  []string{intro},
		Fields: append(note.Fields(), owner),
		Submit: func() error {
			regression.Reason = note.Note().Reason
			regression.Link = note.Note().Link
			regression.Owner = owner.Value()
			if err := regression.Check(); err != nil {
				return err
			}
			if accepted != nil {
				accepted()
			}
			host.Track(regression, note.Note())
			return nil
		},
	})
}

// AskToUntrack asks whether to forget some known regressions. It calls accepted, if set, on a yes.
func AskToUntrack(host Tracker, regressions []*incident.Known, accepted func()) {
	var paragraphs []string
	for _, regression := range regressions {
		paragraphs = append(paragraphs, explain.KnownSubject(regression)+": "+explain.KnownWords(regression))
	}
	host.Ask(&widget.Form{
		Title: "Stop tracking " + words.Count(len(regressions), "known regression") + "?",
		Intro: paragraphs,
		Submit: func() error {
			if accepted != nil {
				accepted()
			}
			host.Untrack(regressions)
			return nil
		},
	})
}
