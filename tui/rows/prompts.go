package rows

import (
	"fmt"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// effect says what a value would do to a row's gate, and how many of the window's runs would meet it.
func effect(row *model.Row, value model.Number) widget.Line {
	look := widget.Good
	if row.Loosens(value) {
		look = widget.Bad | widget.Bold
	}
	return widget.Join(look.Of(row.Effect(value)), widget.Plain.Of(" · "+row.Backtest(value).String()))
}

func typedEffect(row *model.Row, text string) widget.Line {
	if text == "" {
		return nil
	}
	value, err := row.Resolve(text)
	if err != nil {
		return widget.Bad.Of(err.Error())
	}
	return effect(row, value)
}

func (s *Screen) promptOverride(row *model.Row) {
	r := s.host.Review()
	earlier := s.modelOf(row).Decision(row)
	if !earlier.Made() {
		earlier = s.modelOf(row).Reopened(row)
	}
	typed := widget.NewField("", "a number", "")
	note := screen.NewNoteFields(s.host, "needed if it loosens", earlier.Note)
	override := func(text string) error {
		return s.decideAndAdvance(r.Override([]*model.Row{row}, text, note.Note()))
	}
	form := &widget.Form{
		Title:  fmt.Sprintf("Override %s · baseline %s", row.Title(), row.Baseline.Or("null")),
		Fields: []*widget.Field{typed, note.Reason, note.Link},
	}
	if earlier.Verb == review.Override {
		form.Title += " · was " + earlier.Value.String()
	}
	for _, name := range []string{model.ValueCandidate, model.ValueMean, model.ValueGuard} {
		value, err := row.Resolve(name)
		if err != nil {
			continue
		}
		shown := widget.Plain.Of(value.Fit(widget.ChoiceFieldWidth - 1)).Left(widget.ChoiceFieldWidth)
		form.Choices = append(form.Choices, widget.Choice{
			Label:    name[:1] + " " + name,
			Shortcut: name[:1],
			Detail:   func() widget.Line { return widget.Join(shown, effect(row, value)) },
			Submit:   func() error { return override(name) },
		})
	}
	form.Choices = append(form.Choices, widget.Choice{
		Label:  "  typed",
		Field:  typed,
		Detail: func() widget.Line { return typedEffect(row, typed.Value()) },
		Submit: func() error { return override(typed.Value()) },
	})
	s.host.Ask(form)
}

// promptReason annotates a row's decision or, if it has none, decides it with a reason.
func (s *Screen) promptReason(row *model.Row) {
	r := s.host.Review()
	earlier := s.modelOf(row).Decision(row)
	note := screen.NewNoteFields(s.host, "it goes in the PR body", earlier.Note)
	form := &widget.Form{Title: "Reason for " + row.Title(), Fields: note.Fields()}
	decideAs := func(verb review.Verb) func() error {
		return func() error { return s.decideAndAdvance(r.Decide(verb, []*model.Row{row}, note.Note())) }
	}
	switch {
	case earlier.Made():
		form.Title += ", " + earlier.Verb.Past()
		form.Submit = func() error { return s.decide(r.Annotate(row, note.Note())) }
	case row.Status.Awaits():
		form.Choices = []widget.Choice{
			{Label: "Accept", Detail: widget.Remark(row.Effect(row.Proposed)), Submit: decideAs(review.Accept)},
			{Label: "Reject", Detail: widget.Remark("keeps the baseline"), Submit: decideAs(review.Reject)},
		}
	default:
		s.host.Say(widget.Faint, "This row awaits no decision; o overrides it.")
		return
	}
	s.host.Ask(form)
}

func (s *Screen) promptRemove(row *model.Row) {
	r := s.host.Review()
	note := screen.NewNoteFields(s.host, "needed: removals lead the PR body", review.Note{})
	s.host.Ask(&widget.Form{
		Title:  "Remove " + row.Title(),
		Fields: note.Fields(),
		Submit: func() error { return s.decideAndAdvance(r.Remove(row, note.Note())) },
	})
}
