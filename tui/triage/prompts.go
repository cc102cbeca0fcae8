package triage

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

const reasonNeeded = "needed: it goes in the PR body"

// decide commits a patch, given as the review's methods return it.
func (s *reviewScreen) decide(patch review.Patch, err error) error {
	if err == nil {
		s.host.Commit(screen.Change{Patch: patch})
	}
	return err
}

func (s *reviewScreen) promptKeep(e *entry) {
	open := e.undecided
	if open == 0 {
		s.host.Say(widget.Faint, "None of this incident's rows that got worse awaits a decision.")
		return
	}
	r := s.host.Review()
	note := screen.NewNoteFields(s.host, reasonNeeded, review.Note{})
	intro := "This decides " + words.Count(open, "undecided row") + " that got worse: " +
		"it keeps their baselines, and rejects any proposal."
	s.host.Ask(&widget.Form{
		Title:  "Keep the baselines of incident " + e.incident.ID,
		Intro:  []string{intro},
		Fields: note.Fields(),
		Submit: func() error { return s.decide(r.KeepBaselines(e.worsened, note.Note())) },
	})
}

func (s *reviewScreen) promptRelax(e *entry) {
	r := s.host.Review()
	rows := e.worsened
	note := screen.NewNoteFields(s.host, reasonNeeded, review.Note{})
	relaxTo := func(value, meaning string) widget.Choice {
		trial, _ := r.RelaxBaselines(rows, value, review.Note{Reason: "a trial"})
		return widget.Choice{
			Label:  "To " + value,
			Detail: widget.Remark(fmt.Sprintf("loosens %d · %s", len(trial.Decisions), meaning)),
			Submit: func() error { return s.decide(r.RelaxBaselines(rows, value, note.Note())) },
		}
	}
	s.host.Ask(&widget.Form{
		Title:  "Relax the baselines of incident " + e.incident.ID,
		Fields: note.Fields(),
		Choices: []widget.Choice{
			relaxTo(model.ValueGuard, "what 99 builds in 100 meet at the new level"),
			relaxTo(model.ValueCandidate, "the rule's, from the window's mean"),
			relaxTo(model.ValueMean, "of the whole window"),
		},
	})
}

// leaveOutHint offers the key on an incident of one build.
func (s *reviewScreen) leaveOutHint() string {
	if i := s.incident(); i != nil && i.Largest().Move.Lone {
		return "leave out"
	}
	return ""
}

// promptLeaveOut asks about the chosen series or, if that has no row, about the incident's first that has one.
func (s *reviewScreen) promptLeaveOut(e *entry) {
	for _, one := range slices.Concat([]series{*s.series()}, e.series) {
		if row := s.host.Model(one.Row.Model).ListedRow(one.Row.ID); row != nil {
			s.host.AskToLeaveOut(row, one.move.Build)
			return
		}
	}
	s.host.Say(widget.Faint, "These series have no baseline, and so no row to leave a build out of.")
}
