package rows

import (
	"context"
	"fmt"
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// unadopted names what the listed models have without a baseline.
func (s *Screen) unadopted() []string {
	var names []string
	for _, m := range s.Review.Models {
		if s.model == "" || s.model == m.Name {
			for _, one := range m.StillUnadopted() {
				names = append(names, one.String())
			}
		}
	}
	return model.SortedSet(names)
}

// promptAdd offers to adopt what is measured without a baseline, or else the metrics that the cursor's case lacks.
func (s *Screen) promptAdd() {
	r, m := s.Review, s.CurrentModel()
	if m == nil {
		s.Say(widget.Faint, "No row is listed here.")
		return
	}
	work := shell.Work{Label: "Reading the metrics that could be added", Rows: len(m.Rows)}
	s.Start(work, func(context.Context) (func(), error) {
		m.WithAddable() // read once, and kept
		if adoptions := adoptionsFor(r, m); len(adoptions) > 0 {
			return func() { s.askWhichToAdopt(m, adoptions) }, nil
		}
		return func() { s.askWhichToAdd(m) }, nil
	})
}

// adoptionsFor lists the model's own adoptions, then the same for every model that has them too, and then the rest.
func adoptionsFor(r *review.Review, m *review.ModelReview) []review.Adoption {
	if !slices.ContainsFunc(r.Models, func(other *review.ModelReview) bool { return len(other.StillUnadopted()) > 0 }) {
		return nil
	}
	var own, shared, others []review.Adoption
	for _, adoption := range r.Adoptions() {
		if !slices.Contains(adoption.Models, m.Name) {
			others = append(others, adoption)
			continue
		}
		own = append(own, adoption.In(m.Name))
		if len(adoption.Models) > 1 {
			shared = append(shared, adoption)
		}
	}
	return slices.Concat(own, shared, others)
}

func (s *Screen) askWhichToAdopt(m *review.ModelReview, adoptions []review.Adoption) {
	form := &widget.Form{
		Title: "Adopt what is measured and has no baseline",
		Intro: append([]string{"Each metric gets the rule's candidate as its first baseline."}, s.unusedNote()...),
	}
	note := s.NoteFields(form, shell.ReasonNeeded, review.Note{})
	for _, adoption := range adoptions {
		label := "Adopt " + adoption.String()
		if len(adoption.Models) > 1 {
			label += " everywhere"
		}
		form.Offer(label, adoption.Size(), s.adding(shell.Change{
			Patch:    func(r *review.Review) (review.Patch, error) { return r.Adopt(adoption, note()) },
			Describe: func(_, _ *review.Review) string { return explain.Adopted(adoption) },
		}))
	}
	form.Offer("Add a single metric instead", "", func() { s.askWhichToAdd(m) })
	s.Ask(form)
}

// unusedNote tells of the runs that the choices leave out, if there are any.
func (s *Screen) unusedNote() []string {
	if len(model.WhyUnused(s.Review.Warnings)) == 0 {
		return nil
	}
	return []string{"Some runs have no place in the files; the warnings say why, and what to do."}
}

func (s *Screen) askWhichToAdd(m *review.ModelReview) {
	form := &widget.Form{Title: "Add a metric", Intro: s.unusedNote()}
	reason := form.AddField(shell.ReasonLabel, "needed", "")
	value := form.AddField("Value", "optional: the candidate", "")
	offer := func(label string, addable, beside *model.Row) {
		form.Offer(label, describeAddable(addable), s.adding(shell.Change{
			Patch: func(r *review.Review) (review.Patch, error) {
				return r.Add(beside, addable.Metric, value.Value(), s.Note(reason.Value(), ""))
			},
		}))
	}
	var besideRow []*model.Row
	if s.Current() != nil {
		besideRow = m.AddableBeside(s.Current())
	}
	for _, addable := range besideRow {
		if !m.Decision(addable).Made() {
			form.Title = "Add a metric to " + s.Current().Label()
			if addable.Element != "" {
				form.Title += ", and its other loads"
			}
			offer(addable.Metric, addable, s.Current())
		}
	}
	for _, addable := range m.WithAddable() {
		if addable.Ungated && !m.Decision(addable).Made() && !slices.Contains(besideRow, addable) {
			offer(addable.Title(), addable, addable)
		}
	}
	switch causes := model.WhyUnused(s.Review.Warnings); {
	case len(form.Choices) > 0:
		s.Ask(form)
	case len(causes) > 0:
		s.Ask(&widget.Form{Title: "Measured, but cannot be adopted", Intro: causes, Submit: func() {}})
	default:
		s.Say(widget.Faint, "The window's runs have no metric that the file lacks.")
	}
}

func describeAddable(row *model.Row) string {
	candidate := string(row.Status)
	if row.Candidate.Known {
		candidate = "candidate " + row.Spell(row.Candidate)
	}
	return fmt.Sprintf("%s · mean %s · n %d", candidate, row.Spell(row.RoundedMean()), row.N)
}

// adding makes the action that commits a change, and then moves to the first row that it adds.
func (s *Screen) adding(change shell.Change) func() {
	var saved review.Patch
	makePatch := change.Patch
	change.Patch = func(r *review.Review) (_ review.Patch, err error) {
		saved, err = makePatch(r)
		return saved, err
	}
	change.Then = func() {
		if len(saved.Decisions) > 0 {
			s.reveal(s.Model(saved.Decisions[0].Model).Row(saved.Decisions[0].Row))
		}
	}
	return func() { s.Commit(change) }
}
