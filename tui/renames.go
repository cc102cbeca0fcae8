package tui

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// openQuestions returns the renames that the review asks about, and that nobody has answered.
func (a *app) openQuestions() []model.Rename {
	return model.Without(a.Review.Questions, a.answered.Answers)
}

func (a *app) askOfRenamesAgain() {
	if len(a.openQuestions()) == 0 {
		a.Say(widget.Faint, "No test seems to have been renamed; `plumbline rename OLD NEW` joins any two.")
	}
	a.askOfRenames()
}

// askOfRenames asks about the first new name, and then about the next, until none is left or the user cancels.
// A config that was renamed in several models takes one answer.
func (a *app) askOfRenames() {
	open := a.openQuestions()
	if len(open) == 0 {
		return
	}
	name := open[0].New.Own()
	open = slices.DeleteFunc(open, func(question model.Rename) bool { return question.New.Own() != name })
	form := &widget.Form{Title: "Is this the same test?"}
	var offered []string
	for _, same := range model.GroupBy(open, func(question model.Rename) string { return question.Old.Own() }) {
		old := strconv.Quote(same[0].Old.Own())
		offered = append(offered, old)
		form.Offer("Yes, it is "+old, testsOf(same), func() { a.answerRenames(model.Renames{Same: same}) })
	}
	form.Offer("No, it is a test of its own", "", func() { a.answerRenames(model.Renames{Different: open}) })
	const intro = "The newest results have %q, and not %s. If it is the same test, its history, its reference and " +
		"any known regression carry over. Either answer is kept for good, and no baseline file changes."
	form.Intro = []string{fmt.Sprintf(intro, name, strings.Join(offered, " or "))}
	a.Ask(form)
}

// testsOf says whose cases were renamed; "" for a test itself.
func testsOf(renames []model.Rename) string {
	if renames[0].New.Case == "" {
		return ""
	}
	tests := words.Each(renames, func(rename model.Rename) string { return rename.New.Test })
	return "in " + words.Some(tests, 3, ", ")
}

func (a *app) answerRenames(answers model.Renames) {
	a.Start(shell.Work{Label: "Reading the results again"}, func(ctx context.Context) (func(), error) {
		said, err := a.backend.Answer(ctx, answers)
		if err != nil {
			return nil, err
		}
		answered := a.backend.Answered()
		if err := a.backend.Reload(ctx); err != nil {
			return nil, err
		}
		return func() {
			a.answered = answered
			a.renamed()
			a.Say(widget.Plain, said)
			a.askOfRenames()
		}, nil
	})
}
