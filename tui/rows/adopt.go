package rows

import (
	"slices"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// adoptionsFor lists the model's own adoptions, then the same for every model that has them too, and then the rest.
func adoptionsFor(r *review.Review, m *review.ModelReview) []review.Adoption {
	hasAny := func(other *review.ModelReview) bool { return len(other.StillUnadopted()) > 0 }
	if !slices.ContainsFunc(r.Models, hasAny) {
		return nil
	}
	var own, shared, others []review.Adoption
	for _, adoption := range r.Adoptions() {
		switch {
		case !slices.Contains(adoption.Models, m.Name):
			others = append(others, adoption)
		case len(adoption.Models) > 1:
			shared = append(shared, adoption)
			fallthrough
		default:
			own = append(own, adoption.In(m.Name))
		}
	}
	return slices.Concat(own, shared, others)
}

func (s *Screen) askWhichToAdopt(m *review.ModelReview, adoptions []review.Adoption) {
	r := s.host.Review()
	note := screen.NewNoteFields(s.host, "needed: it goes in the PR body", review.Note{})
	form := &widget.Form{
		Title:  "Adopt what is measured and has no baseline",
		Intro:  append([]string{"Each metric gets the rule's candidate as its first baseline."}, unusedNote(r)...),
		Fields: note.Fields(),
	}
	for _, adoption := range adoptions {
		submit := func() error {
			patch, err := r.Adopt(adoption, note.Note())
			return s.addAndReveal(patch, err, func(*review.Review) string { return explain.Adopted(adoption) })
		}
		label, size := "Adopt "+adoption.String(), widget.Remark(adoption.Size())
		if len(adoption.Models) > 1 {
			label += " everywhere"
		}
		form.Choices = append(form.Choices, widget.Choice{Label: label, Detail: size, Submit: submit})
	}
	form.Offer("Add a single metric instead", "", func() { s.askWhichToAdd(m) })
	s.host.Ask(form)
}

// unusedNote tells of the runs that the choices leave out, if there are any.
func unusedNote(r *review.Review) []string {
	if len(model.WhyUnused(r.Warnings)) == 0 {
		return nil
	}
	return []string{"Some runs have no place in the files; the warnings say why, and what to do."}
}

// unadopted names what the listed models have without a baseline.
func (s *Screen) unadopted() []string {
	var names []string
	for _, m := range s.host.Review().Models {
		if s.model == "" || s.model == m.Name {
			for _, one := range m.StillUnadopted() {
				names = append(names, one.String())
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func adoptLine(names []string, width int) widget.Line {
	key := widget.Join((widget.Bold | widget.Accent).Of("+"), widget.Faint.Of(" adopts"))
	const lead = " ○ No baseline yet for "
	listed := widget.Elide(words.Some(names, 3, ", "), width-widget.TextWidth(lead)-key.Width()-2)
	return widget.Join(widget.Plain.Of(lead+listed+"; "), key)
}

// adoptHint offers the key while the listed models have something to adopt.
func (s *Screen) adoptHint() string {
	if s.host.Review() == nil || len(s.unadopted()) == 0 {
		return ""
	}
	return "adopt"
}
