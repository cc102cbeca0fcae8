package rows

import (
	"cmp"
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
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

// rangeEffect counts what a value would do to several rows.
func rangeEffect(rows []*model.Row, text string) widget.Line {
	if text == "" {
		return nil
	}
	loosened := 0
	for _, row := range rows {
		value, err := row.Resolve(text)
		if err != nil {
			return widget.Bad.Of(err.Error())
		}
		if row.Loosens(value) {
			loosened++
		}
	}
	if loosened == 0 {
		return widget.Good.Of("loosens none")
	}
	return (widget.Bad | widget.Bold).Of(fmt.Sprintf("loosens %d of %d", loosened, len(rows)))
}

// promptOverrideRange gives each row its own value of the kind chosen, and all of them one reason.
func (s *Screen) promptOverrideRange(rows []*model.Row) {
	r := s.host.Review()
	typed := widget.NewField("", "a number", "")
	note := screen.NewNoteFields(s.host, "one for all; needed if any loosens", review.Note{})
	override := func(text string) error {
		if _, err := rows[0].Resolve(text); err != nil {
			return err
		}
		given := note.Note()
		s.host.Commit(screen.Change{
			Rows:  len(rows),
			Build: func() (review.Patch, error) { return r.Override(rows, text, given) },
			Then:  func(said string) { s.afterBulk(said, len(rows), 0) },
		})
		return nil
	}
	form := &widget.Form{
		Title:  "Override the " + words.Count(len(rows), "row") + " marked",
		Fields: []*widget.Field{typed, note.Reason, note.Link},
	}
	for _, name := range []string{model.ValueCandidate, model.ValueMean, model.ValueGuard} {
		detail := widget.Join(widget.Plain.Of("each its own").Left(widget.ChoiceFieldWidth), rangeEffect(rows, name))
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
		Detail: func() widget.Line { return rangeEffect(rows, typed.Value()) },
		Submit: func() error { return override(typed.Value()) },
	})
	s.host.Ask(form)
}

func (s *Screen) promptOverride(row *model.Row) {
	if rows := s.markedOr(row); len(rows) > 1 {
		s.promptOverrideRange(rows)
		return
	}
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
