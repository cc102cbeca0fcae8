package tui

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// promptSign shows what a signature would vouch for, before it is given.
func (a *app) promptSign(m *review.ModelReview) {
	if m == nil {
		a.say(faint, "Choose a model first.")
		return
	}
	signing := m.Unskipped()
	tally, consequences := signing.Tally, explain.Consequences(signing)
	summary := fmt.Sprintf("%d of %d decided; %s would change.", tally.Decided, tally.Total, words.Count(tally.Changed, "baseline"))
	if backtest := signing.Backtest(); backtest.Runs > 0 {
		summary += fmt.Sprintf(" Of their %d runs in the window, %d meet the new value.", backtest.Runs, backtest.Met)
	}
	if len(consequences) == 0 {
		summary += " Nothing is loosened, and no regression is kept."
	}
	signer := "as " + a.Who + words.If(len(m.Owners) > 0 && !a.isMine(m), ", on behalf of "+strings.Join(m.Owners, ", "))
	ready := say(signer)
	if tally.Undecided() > 0 {
		ready = func() line { return caution.of("not yet: " + words.Count(tally.Undecided(), "row") + " undecided") }
	}
	note := newField(reasonLabel, "a note with the signature; needed to skip", "")
	f := &form{
		title:   "Sign off " + m.Name,
		intro:   func(width int) []line { return paragraphLines(append([]string{summary}, consequences...), width) },
		choices: []choice{{label: "Sign", detail: ready}, {label: "Skip", detail: say("none of its rows is written")}},
		fields:  []*field{note},
	}
	if m.Answers.Signoff != (review.Signoff{}) {
		f.choices = append(f.choices, choice{label: "Withdraw", detail: say(explain.SignoffStory(m))})
	}
	f.submit = func() error {
		patch, err := []func(review.Note) (review.Patch, error){
			m.Sign, m.Skip, func(review.Note) (review.Patch, error) { return m.Unsign(), nil },
		}[f.chosen.at](a.note(note.value(), ""))
		if err != nil {
			return err
		}
		return a.commit(patch, func() string { return m.Name + ": " + explain.SignoffStory(a.sheets[m.Name]) + "." })
	}
	a.open(f)
}

// askWho asks which of the listed owners the user is, and lands on their models.
func (a *app) askWho() {
	owners := a.Review.Owners()
	if len(owners) == 0 {
		a.say(faint, "No model lists owners; you decide as "+a.Who+".")
		return
	}
	f := &form{title: "Which of these are you?", intro: func(width int) []line {
		return faint.wrap("Your models open first. This is remembered outside the review; p changes it.", width)
	}}
	for _, owner := range owners {
		var models []string
		for _, m := range a.Review.Models {
			if m.OwnedBy(owner) {
				models = append(models, m.Name)
			}
		}
		f.choices = append(f.choices, choice{label: owner, detail: say(strings.Join(models, ", "))})
	}
	f.chosen.at = slices.IndexFunc(owners, func(owner string) bool { return review.SamePerson(owner, a.Who) })
	if f.chosen.at < 0 {
		f.chosen.at, owners = len(owners), append(owners, a.Who)
		f.choices = append(f.choices, choice{label: "None of these", detail: say("go on as " + a.Who)})
	}
	f.submit = func() error {
		a.Who = owners[f.chosen.at]
		a.rows.land()
		a.say(plain, "You are "+a.Who+"; p changes that.")
		a.report(a.Backend.Remember(a.Who))
		return nil
	}
	a.open(f)
}
