package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/shell"
	"plumbline/tui/widget"
)

// AskToLeaveOut asks which builds to leave out, and then for which rows and why.
// It starts on the given build or, for nil, on the likeliest choice.
func (s *Screen) AskToLeaveOut(row *model.Row, build *model.Build) {
	const mostBuilds = 200
	m, series := s.modelOf(row), row.Series()
	form := &widget.Form{Title: "Leave out of " + row.Title()}
	offer := func(label, detail string, from *model.Build, allBefore bool) {
		request := review.ExclusionRequest{Builds: []string{from.ExactKey()}, Before: allBefore}
		form.Offer(label, detail, func() { s.askForWhichRows(row, strings.Replace(label, "All", "all", 1), request) })
	}
	if patch := s.reviewOf(m).ReachBack(); !patch.Empty() { // for someone who has declined the offer
		form.Offer("Reach back", "earlier builds for the rows with too few runs", func() { s.rejudge(patch) })
	} else if build == nil {
		build = row.LikeliestBadBuild()
	}
	for _, step := range slices.Backward(row.Analysis.Steps) {
		first, detail := series.Builds[step.Index], "a step from "+row.Show(step.Before)+" to "+row.Show(step.After)
		offer("All before "+first.String(), detail, first, true)
	}
	for i, exclusion := range m.Answers.Exclusions {
		if exclusion.Covers(row) {
			detail := explain.ExcludedRows(m, exclusion) + ": " + exclusion.Reason
			form.Offer("Take back "+exclusion.What(), detail, func() { s.rejudge(m.Withdraw(i)) })
		}
	}
	for i := len(series.Builds) - 1; i >= max(0, len(series.Builds)-mostBuilds); i-- {
		one, detail := series.Builds[i], row.Show(series.Values[i])
		if slices.Contains(row.Analysis.Outliers, i) {
			detail += " · outlier"
		}
		if !row.Window.Holds(one) {
			detail += " · outside the window"
		}
		if build != nil && one.ExactKey() == build.ExactKey() {
			form.Chosen.At = len(form.Choices)
		}
		offer(one.String(), detail, one, false)
	}
	if len(form.Choices) == 0 {
		s.Say(widget.Faint, "This row has no runs to leave out.")
		return
	}
	s.Ask(form)
}

// reviewOf is the review with only some of its models.
func (s *Screen) reviewOf(models ...*review.ModelReview) *review.Review {
	return &review.Review{Header: s.Review.Header, Models: models}
}

func (s *Screen) askForWhichRows(row *model.Row, what string, forModels review.ExclusionRequest) {
	form := &widget.Form{Title: "Leave out " + what}
	note := s.NoteFields(form, shell.ReasonNeeded, review.Note{})
	offer := func(label, detail string, r *review.Review, request review.ExclusionRequest) {
		form.Offer(label, detail, func() {
			if patch, err := r.Exclude(request, note()); err != nil {
				s.Fail(err)
			} else {
				s.rejudge(patch)
			}
		})
	}
	alone, forRow := s.reviewOf(s.modelOf(row)), forModels
	forRow.Row = row
	offer("For this row", effectOfLeavingOut(alone, forRow), alone, forRow)
	offer("For the model", effectOfLeavingOut(alone, forModels), alone, forModels)
	if len(s.Review.Models) > 1 { // a trial of every model would hold the key up in a large review
		detail := "each then needs a sign-off: " + words.Some(s.Review.ModelNames(), 3, ", ")
		offer("For every model", detail, s.Review, forModels)
	}
	s.Ask(form)
}

func effectOfLeavingOut(r *review.Review, request review.ExclusionRequest) string {
	trial, _ := r.Exclude(request, review.Note{Reason: "a trial"})
	after, err := r.Apply(trial)
	if err != nil {
		return ""
	}
	return explain.Rejudging(r, after)
}

// rejudge commits a patch of exclusions.
func (s *Screen) rejudge(patch review.Patch) {
	s.Commit(shell.Change{
		Patch:    func(*review.Review) (review.Patch, error) { return patch, nil },
		Describe: explain.Rejudging,
		Then:     func() { s.offerToReachBack(patch) },
	})
}

// offerToReachBack asks, if that would help the models that a patch has changed. What was said moves into the prompt.
func (s *Screen) offerToReachBack(saved review.Patch) {
	const offer = "Each can take as many earlier builds as it lost, from the review's own history. The PR body says so."
	changed := s.reviewOf()
	for _, change := range saved.Exclusions {
		changed.Models = append(changed.Models, s.Model(change.Model))
	}
	patch := changed.ReachBack()
	after, err := changed.Apply(patch)
	if patch.Empty() || err != nil {
		return
	}
	s.Ask(&widget.Form{
		Title:  "Reach back for the rows with too few runs?",
		Intro:  append([]string{s.Said(), offer}, explain.Reaches(after)...),
		Submit: func() { s.rejudge(patch) },
	})
	s.Say(widget.Plain, "")
}
