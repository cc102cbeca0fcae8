package rows

import (
	"cmp"
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// effect says what a value would do to a row's baseline, and how many of the window's runs would meet it.
func effect(row *model.Row, value model.Number) widget.Line {
	look := widget.Good
	if row.Loosens(value) {
		look = widget.Bad | widget.Bold
	}
	backtest := cmp.Or(explain.Backtest(row, value), "no runs to try it on")
	return widget.Join(look.Of(row.Effect(value)), widget.Plain.Of(" · "+backtest))
}

// effectOn says what a typed or named value would do to one row, or counts how many of several it would loosen.
func effectOn(rows []*model.Row, text string) widget.Line {
	if text == "" {
		return nil
	}
	loosened := 0
	for _, row := range rows {
		value, err := row.Resolve(text)
		switch {
		case err != nil:
			return widget.Bad.Of(err.Error())
		case len(rows) == 1:
			return effect(row, value)
		case row.Loosens(value):
			loosened++
		}
	}
	if loosened == 0 {
		return widget.Good.Of("loosens none")
	}
	return (widget.Bad | widget.Bold).Of(fmt.Sprintf("loosens %d of %d", loosened, len(rows)))
}

// promptOverride gives each chosen row its own value of one kind, or a typed one, and all of them one reason.
func (s *Screen) promptOverride(row *model.Row) {
	r, rows := s.host.Review(), s.markedOr(row)
	form := &widget.Form{Title: "Override " + nameOf(rows)}
	var earlier review.Decision
	if len(rows) == 1 {
		earlier = cmp.Or(s.modelOf(row).Decision(row), s.modelOf(row).Reopened(row))
		form.Title += " · baseline " + row.Baseline.Or("null")
	}
	if earlier.Verb == review.Override {
		form.Title += " · was " + earlier.Value.String()
	}
	typed := widget.NewField("", "a number", "")
	note := screen.NewNoteFields(s.host, "needed if it loosens", earlier.Note)
	form.Fields = []*widget.Field{typed, note.Reason, note.Link}
	override := func(text string) error {
		if _, err := row.Resolve(text); err != nil {
			return err
		}
		given := note.Note()
		s.host.Commit(screen.Change{
			Rows:  len(rows),
			Build: func() (review.Patch, error) { return r.Override(rows, text, given) },
			Then:  s.advance,
		})
		return nil
	}
	for _, name := range []string{model.ValueCandidate, model.ValueMean, model.ValueGuard} {
		value, err := row.Resolve(name)
		shown := value.Fit(widget.ChoiceFieldWidth - 1) // in the unit that would be typed
		if len(rows) > 1 {
			shown = "each its own"
		} else if err != nil {
			continue
		}
		detail := widget.Join(widget.Plain.Of(shown).Left(widget.ChoiceFieldWidth), effectOn(rows, name))
		form.Choices = append(form.Choices, widget.Choice{
			Label:    name[:1] + " " + name,
			Shortcut: name[:1],
			Detail:   func() widget.Line { return detail },
			Submit:   func() error { return override(name) },
		})
	}
	form.Choices = append(form.Choices, widget.Choice{
		Label:  "  typed",
		Field:  typed,
		Detail: func() widget.Line { return effectOn(rows, typed.Value()) },
		Submit: func() error { return override(typed.Value()) },
	})
	s.host.Ask(form)
}
