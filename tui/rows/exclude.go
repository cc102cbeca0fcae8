package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// promptExclude asks which builds to leave out, and then for which rows and why.
func (s *Screen) promptExclude(row *model.Row) {
	form := &widget.Form{
		Title:   "Leave out of " + row.Title(),
		Choices: slices.Concat(s.stepChoices(row), s.takeBackChoices(row)),
	}
	builds, likeliest := s.buildChoices(row)
	stepIsLikelier := row.Has(model.Shift) && len(row.OutliersInWindow()) == 0
	if likeliest >= 0 && !stepIsLikelier {
		form.Chosen.At = len(form.Choices) + likeliest
	}
	form.Choices = append(form.Choices, builds...)
	if len(form.Choices) == 0 {
		s.host.Say(widget.Faint, "This row has no runs to leave out.")
		return
	}
	s.host.Ask(form)
}

func (s *Screen) leaveOutChoice(row *model.Row, label, detail string, request review.ExclusionRequest) widget.Choice {
	submit := func() error {
		s.promptExclusionReach(row, label, request)
		return nil
	}
	return widget.Choice{Label: label, Detail: widget.Remark(detail), Submit: submit}
}

func (s *Screen) stepChoices(row *model.Row) []widget.Choice {
	var choices []widget.Choice
	for _, step := range slices.Backward(row.Analysis.Steps) {
		build := row.Series().Builds[step.Index]
		request := review.ExclusionRequest{Builds: []string{build.ExactKey()}, Before: true}
		detail := "a step from " + row.Show(step.Before) + " to " + row.Show(step.After)
		choices = append(choices, s.leaveOutChoice(row, "All before "+build.String(), detail, request))
	}
	return choices
}

func (s *Screen) takeBackChoices(row *model.Row) []widget.Choice {
	m := s.modelOf(row)
	var choices []widget.Choice
	for i, exclusion := range m.Answers.Exclusions {
		if exclusion.Covers(row) {
			choices = append(choices, widget.Choice{
				Label:  "Take back " + exclusion.What(),
				Detail: widget.Remark(explain.ExcludedRows(m, exclusion) + ": " + exclusion.Reason),
				Submit: func() error { return s.rejudge(m.Withdraw(i), nil) },
			})
		}
	}
	return choices
}

// buildChoices lists the newest builds. The likeliest bad one is the window's newest outlier,
// or else its newest build; -1 if the window has none.
func (s *Screen) buildChoices(row *model.Row) (choices []widget.Choice, likeliest int) {
	const mostBuilds = 200
	series := row.Series()
	likeliest = -1
	foundOutlier := false
	for i := len(series.Builds) - 1; i >= 0 && len(choices) < mostBuilds; i-- {
		build := series.Builds[i]
		isOutlier := slices.Contains(row.Analysis.Outliers, i)
		detail := row.Show(series.Values[i])
		if isOutlier {
			detail += " · outlier"
		}
		if !row.Window.Holds(build) {
			detail += " · outside the window"
		} else if likeliest < 0 || isOutlier && !foundOutlier {
			likeliest = len(choices)
			foundOutlier = isOutlier
		}
		request := review.ExclusionRequest{Builds: []string{build.ExactKey()}}
		choices = append(choices, s.leaveOutChoice(row, build.String(), detail, request))
	}
	return choices, likeliest
}

func (s *Screen) promptExclusionReach(row *model.Row, what string, forModel review.ExclusionRequest) {
	oneModel := &review.Review{Header: s.host.Review().Header, Models: []*review.ModelReview{s.modelOf(row)}}
	note := screen.NewNoteFields(s.host, "needed: it goes in the PR body", review.Note{})
	reach := func(label string, request review.ExclusionRequest) widget.Choice {
		submit := func() error { return s.rejudge(oneModel.Exclude(request, note.Note())) }
		choice := widget.Choice{Label: label, Submit: submit}
		trial, _ := oneModel.Exclude(request, review.Note{Reason: "a trial"})
		if after, err := oneModel.Apply(trial); err == nil {
			choice.Detail = widget.Remark(explain.Rejudging(oneModel, after))
		}
		return choice
	}
	forRow := forModel
	forRow.Row = row
	s.host.Ask(&widget.Form{
		Title:   "Leave out " + strings.Replace(what, "All", "all", 1),
		Fields:  note.Fields(),
		Choices: []widget.Choice{reach("For this row", forRow), reach("For the model", forModel)},
	})
}

// rejudge commits a patch of exclusions, given as the review's methods return it.
func (s *Screen) rejudge(patch review.Patch, err error) error {
	if err != nil {
		return err
	}
	before := s.host.Review()
	describe := func(after *review.Review) string { return explain.Rejudging(before, after) }
	s.host.Commit(screen.Change{Patch: patch, Describe: describe})
	return nil
}
