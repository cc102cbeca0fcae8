package tui

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Each prompt keeps the review that it opened on, so that its patch is refused if the disk has moved on.

func reasonFields(placeholder string, earlier review.Note) (reason, link *field) {
	return newField(reasonLabel, placeholder, earlier.Reason), newField("Link", "optional: where it is tracked", earlier.Link)
}

// effect says what a value would do to a row's gate, and how many of the window's runs would meet it.
func effect(row *model.Row, value model.Number) line {
	look := good
	if row.Loosens(value) {
		look = bad | bold
	}
	return join(look.of(row.Effect(value)), plain.of(" · "+row.Backtest(value).String()))
}

func (s *rowsScreen) promptOverride(row *model.Row) {
	const valueWidth = 14
	r, earlier := s.Review, s.sheetOf(row).Decision(row)
	if !earlier.Made() {
		earlier = s.sheetOf(row).Reopened(row)
	}
	typed := newField("", "a number", "")
	reason, link := reasonFields("needed if it loosens", earlier.Note)
	f := &form{title: fmt.Sprintf("Override %s · baseline %s", row.Title(), row.Baseline.Or("null")), fields: []*field{typed, reason, link}}
	var names []string
	for _, name := range []string{model.ValueCandidate, model.ValueMean, model.ValueGuard} {
		if value, err := row.Resolve(name); err == nil {
			detail := join(plain.of(value.Fit(valueWidth-1)).left(valueWidth), effect(row, value))
			names, f.choices = append(names, name), append(f.choices, choice{label: name[:1] + " " + name, shortcut: name[:1], detail: func() line { return detail }})
		}
	}
	f.choices = append(f.choices, choice{label: "  typed", field: typed, detail: func() line {
		value, err := row.Resolve(typed.value())
		switch {
		case typed.value() == "":
			return nil
		case err != nil:
			return bad.of(err.Error())
		}
		return effect(row, value)
	}})
	if earlier.Verb == review.Override {
		f.title += " · was " + earlier.Value.String()
	}
	f.submit = func() error {
		text := append(slices.Clone(names), typed.value())[f.chosen.at]
		return s.decideAndAdvance(r.Override([]*model.Row{row}, text, s.note(reason.value(), link.value())))
	}
	s.open(f)
}

func (s *rowsScreen) promptReason(row *model.Row) {
	r, earlier := s.Review, s.sheetOf(row).Decision(row)
	reason, link := reasonFields("it goes in the PR body", earlier.Note)
	f := &form{title: words.Join(", ", "Reason for "+row.Title(), words.If(earlier.Made(), earlier.Verb.Past())), fields: []*field{reason, link}}
	verbs := []review.Verb{review.Accept, review.Reject}
	if !earlier.Made() {
		if !row.Status.Awaits() {
			s.say(faint, "This row awaits no decision; o overrides it.")
			return
		}
		f.choices = []choice{{label: "Accept", detail: say(row.Effect(row.Proposed))}, {label: "Reject", detail: say("keeps the baseline")}}
	}
	f.submit = func() error {
		note := s.note(reason.value(), link.value())
		if earlier.Made() {
			return s.decide(r.Annotate(row, note))
		}
		return s.decideAndAdvance(r.Decide(verbs[f.chosen.at], []*model.Row{row}, note))
	}
	s.open(f)
}

func (s *rowsScreen) promptRemove(row *model.Row) {
	r := s.Review
	reason, link := reasonFields("needed: removals lead the PR body", review.Note{})
	s.open(&form{title: "Remove " + row.Title(), fields: []*field{reason, link}, submit: func() error {
		return s.decideAndAdvance(r.Remove(row, s.note(reason.value(), link.value())))
	}})
}

// promptAdd offers the metrics that the cursor's case lacks, and then those of the model's cases without any baseline.
func (s *rowsScreen) promptAdd() {
	r, m, row := s.Review, s.currentSheet(), s.current()
	if m == nil {
		s.say(faint, "No row is listed here.")
		return
	}
	var addable []*model.Row
	if row != nil {
		addable = m.AddableBeside(row)
	}
	besideRow := len(addable)
	for _, candidate := range m.WithAddable() {
		if candidate.Ungated && !slices.Contains(addable[:besideRow], candidate) {
			addable = append(addable, candidate)
		}
	}
	reason, value := newField(reasonLabel, "needed", ""), newField("Value", "optional: the candidate", "")
	f := &form{title: "Add a metric", fields: []*field{reason, value}}
	var additions []func(review.Note) (review.Patch, error)
	for i, candidate := range addable {
		if m.Decision(candidate).Made() {
			continue
		}
		beside, label := candidate, candidate.Title()
		if i < besideRow {
			beside, label, f.title = row, candidate.Metric, "Add a metric to "+row.Label()+words.If(candidate.Element != "", ", and the rest of its sweep")
		}
		f.choices = append(f.choices, choice{label: label, detail: say(fmt.Sprintf("%s · mean %s · n %d",
			words.If(candidate.Candidate.Known, "candidate ")+candidate.Candidate.Or(string(candidate.Status)), candidate.RoundedMean(), candidate.N))})
		additions = append(additions, func(note review.Note) (review.Patch, error) {
			return r.Add(beside, candidate.Metric, value.value(), note)
		})
	}
	if len(additions) == 0 {
		s.say(faint, "The window's runs have no metric that the file lacks.")
		return
	}
	f.submit = func() error {
		patch, err := additions[f.chosen.at](s.note(reason.value(), ""))
		if err = s.decide(patch, err); err == nil && !patch.Empty() {
			s.reveal(m.Row(patch.Decisions[0].Row))
		}
		return err
	}
	s.open(f)
}
