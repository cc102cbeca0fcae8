package triage

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

const reasonNeeded = "needed: it goes in the PR body"

// decide commits a patch, given as the review's methods return it.
func (s *triageScreen) decide(patch review.Patch, err error) error {
	if err == nil {
		s.host.Commit(screen.Change{Patch: patch})
	}
	return err
}

// undecided counts an incident's rows that got worse and await a decision.
func (s *triageScreen) undecided(incident *triage.Incident) int {
	open, _ := s.host.Review().Bulk(incident.Worsened(), false)
	return len(open)
}

func (s *triageScreen) promptKeep(incident *triage.Incident) {
	open := s.undecided(incident)
	if open == 0 {
		s.host.Say(widget.Faint, "None of this incident's rows that got worse awaits a decision.")
		return
	}
	r := s.host.Review()
	note := screen.NewNoteFields(s.host, reasonNeeded, review.Note{})
	intro := "This decides " + words.Count(open, "undecided row") + " that got worse: " +
		"a regression is accepted as seen, and a proposal is rejected."
	s.host.Ask(&widget.Form{
		Title:  "Keep the baselines of incident " + incident.ID,
		Intro:  func(width int) []widget.Line { return widget.Plain.Wrap(intro, width) },
		Fields: note.Fields(),
		Submit: func() error { return s.decide(r.KeepBaselines(incident.Worsened(), note.Note())) },
	})
}

func (s *triageScreen) promptRelax(incident *triage.Incident) {
	r := s.host.Review()
	rows := incident.Worsened()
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
		Title:  "Relax the baselines of incident " + incident.ID,
		Fields: note.Fields(),
		Choices: []widget.Choice{
			relaxTo(model.ValueGuard, "what 99 nights in 100 meet at the new level"),
			relaxTo(model.ValueCandidate, "the rule's, from the window's mean"),
			relaxTo(model.ValueMean, "of the whole window"),
		},
	})
}
