package rows

import (
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// promptAdd offers to adopt what the model has without a baseline, or else the metrics that the cursor's case lacks.
func (s *Screen) promptAdd() {
	m := s.currentModel()
	if m == nil {
		s.host.Say(widget.Faint, "No row is listed here.")
		return
	}
	r := s.host.Review()
	var adoptions []review.Adoption
	s.host.Start(screen.Work{
		Label: "Reading the metrics that could be added",
		Rows:  len(m.Rows),
		Run: func() error {
			m.WithAddable() // read once, and kept
			adoptions = adoptionsFor(r, m)
			return nil
		},
		Done: func(error) {
			if len(adoptions) > 0 {
				s.askWhichToAdopt(m, adoptions)
			} else {
				s.askWhichToAdd(m)
			}
		},
	})
}

func (s *Screen) askWhichToAdd(m *review.ModelReview) {
	r := s.host.Review()
	reason := widget.NewField(screen.ReasonLabel, "needed", "")
	value := widget.NewField("Value", "optional: the candidate", "")
	form := &widget.Form{Title: "Add a metric", Fields: []*widget.Field{reason, value}}
	offer := func(label string, addable, beside *model.Row) {
		submit := func() error {
			patch, err := r.Add(beside, addable.Metric, value.Value(), s.host.Note(reason.Value(), ""))
			return s.addAndReveal(patch, err, nil)
		}
		detail := widget.Remark(describeAddable(addable))
		form.Choices = append(form.Choices, widget.Choice{Label: label, Detail: detail, Submit: submit})
	}

	row := s.Current()
	var besideRow []*model.Row
	if row != nil {
		besideRow = m.AddableBeside(row)
	}
	for _, addable := range besideRow {
		if !m.Decision(addable).Made() {
			form.Title = titleForAdding(row, addable)
			offer(addable.Metric, addable, row)
		}
	}
	for _, addable := range m.WithAddable() {
		if addable.Ungated && !m.Decision(addable).Made() && !slices.Contains(besideRow, addable) {
			offer(addable.Title(), addable, addable)
		}
	}
	causes := model.WhyUnused(r.Warnings)
	switch {
	case len(form.Choices) > 0:
		form.Intro = unusedNote(r)
		s.host.Ask(form)
	case len(causes) > 0:
		dismiss := func() error { return nil }
		s.host.Ask(&widget.Form{Title: "Measured, but cannot be adopted", Intro: causes, Submit: dismiss})
	default:
		s.host.Say(widget.Faint, "The window's runs have no metric that the file lacks.")
	}
}

func titleForAdding(beside, addable *model.Row) string {
	title := "Add a metric to " + beside.Label()
	if addable.Element != "" {
		title += ", and its other loads"
	}
	return title
}

func describeAddable(row *model.Row) string {
	candidate := string(row.Status)
	if row.Candidate.Known {
		candidate = "candidate " + row.Spell(row.Candidate)
	}
	return fmt.Sprintf("%s · mean %s · n %d", candidate, row.Spell(row.RoundedMean()), row.N)
}

func (s *Screen) addAndReveal(patch review.Patch, err error, describe func(*review.Review) string) error {
	if err != nil {
		return err
	}
	reveal := func(string) {
		if len(patch.Decisions) == 0 {
			return
		}
		added := patch.Decisions[0]
		s.Reveal(s.host.Model(added.Model).Row(added.Row))
	}
	s.host.Commit(screen.Change{Patch: patch, Describe: describe, Then: reveal})
	return nil
}
