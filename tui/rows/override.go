package rows

import (
	"cmp"
	"fmt"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// effectOn says what a typed or named value would do to one row, and how many of the window's runs would meet it.
// Of several rows, it counts those that it would loosen.
func effectOn(rows []*model.Row, text string) widget.Line {
	if text == "" {
		return nil
	}
	look, loosened := widget.Good, 0
	for _, row := range rows {
		value, err := row.Resolve(text)
		if err != nil {
			return widget.Bad.Of(err.Error())
		}
		if row.Loosens(value) {
			look = widget.Bad | widget.Bold
			loosened++
		}
		if len(rows) == 1 {
			backtest := cmp.Or(explain.Backtest(row, value), "no runs to try it on")
			return widget.Join(look.Of(row.Effect(value)), widget.Plain.Of(" · "+backtest))
		}
	}
	return look.Of(fmt.Sprintf("loosens %d of %d", loosened, len(rows)))
}

// promptOverride gives each chosen row its own value of one kind, or a typed one, and all of them one reason.
func (s *Screen) promptOverride(row *model.Row) {
	rows := s.markedOr(row)
	form := &widget.Form{Title: "Override " + nameOf(rows)}
	var earlier review.Decision
	if len(rows) == 1 {
		earlier = cmp.Or(s.modelOf(row).Decision(row), s.modelOf(row).Reopened(row))
		form.Title += " · baseline " + row.Baseline.Or("null")
	}
	if earlier.Verb == review.Override {
		form.Title += " · was " + earlier.Value.String()
	}
	typed := form.AddField("", "a number", "")
	typed.Effect = func(text string) widget.Line { return effectOn(rows, text) }
	note := s.NoteFields(form, "needed if it loosens", earlier.Note)
	override := func(text string) {
		patch := func(r *review.Review) (review.Patch, error) { return r.Override(rows, text, note()) }
		s.Commit(shell.Change{Patch: patch, Rows: len(rows), Then: s.advance})
	}
	for _, name := range []string{model.ValueCandidate, model.ValueMean, model.ValueGuard} {
		value, err := row.Resolve(name)
		shown := value.Fit(widget.ChoiceFieldWidth - 1) // in the unit that would be typed
		if len(rows) > 1 {
			shown = "each its own"
		} else if err != nil {
			continue
		}
		form.Choices = append(form.Choices, widget.Choice{
			Label:    name[:1] + " " + name,
			Shortcut: name[:1],
			Detail:   widget.Join(widget.Plain.Of(shown).Left(widget.ChoiceFieldWidth), effectOn(rows, name)),
			Submit:   func() { override(name) },
		})
	}
	submitTyped := func() { override(typed.Value()) }
	form.Choices = append(form.Choices, widget.Choice{Label: "  typed", Field: typed, Submit: submitTyped})
	s.Ask(form)
}
