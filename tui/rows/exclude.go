package rows

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// excludeHint offers the key on a row with an odd build, or that lacks runs since one was left out.
func (s *Screen) excludeHint() string {
	switch row := s.Current(); {
	case row == nil:
	case row.Has(model.Outlier):
		return "leave out"
	case row.Status == model.Insufficient && len(row.LeftOut) > 0:
		return "reach back"
	}
	return ""
}

func (s *Screen) promptExclude(row *model.Row) { s.AskToLeaveOut(row, nil) }

// AskToLeaveOut asks which builds to leave out, and then for which rows and why.
// It starts on the given build or, for nil, on the likeliest choice.
func (s *Screen) AskToLeaveOut(row *model.Row, build *model.Build) {
	reachBack := s.reachBackChoices(row)
	form := &widget.Form{
		Title:   "Leave out of " + row.Title(),
		Choices: slices.Concat(reachBack, s.stepChoices(row), s.takeBackChoices(row)),
	}
	builds, likeliest := s.buildChoices(row)
	stepIsLikelier := row.Has(model.Shift) && len(row.OutliersInWindow()) == 0
	if likeliest >= 0 && !stepIsLikelier && len(reachBack) == 0 {
		form.Chosen.At = len(form.Choices) + likeliest
	}
	if build != nil {
		all := row.Series().Builds
		at := slices.IndexFunc(all, func(other *model.Build) bool { return other.ExactKey() == build.ExactKey() })
		if newer := len(all) - 1 - at; newer < len(builds) {
			form.Chosen.At = len(form.Choices) + newer
		}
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
		s.promptExclusionScope(row, label, request)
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

// promptExclusionScope asks for which rows builds are left out, and why.
func (s *Screen) promptExclusionScope(row *model.Row, what string, forModels review.ExclusionRequest) {
	whole, oneModel := s.host.Review(), s.alone(row)
	note := screen.NewNoteFields(s.host, "needed: it goes in the PR body", review.Note{})
	scope := func(label string, r *review.Review, request review.ExclusionRequest) widget.Choice {
		submit := func() error { return s.rejudge(r.Exclude(request, note.Note())) }
		choice := widget.Choice{Label: label, Submit: submit}
		trial, _ := r.Exclude(request, review.Note{Reason: "a trial"})
		if after, err := r.Apply(trial); err == nil {
			choice.Detail = widget.Remark(explain.Rejudging(r, after))
		}
		return choice
	}
	forRow := forModels
	forRow.Row = row
	choices := []widget.Choice{scope("For this row", oneModel, forRow), scope("For the model", oneModel, forModels)}
	if len(whole.Models) > 1 {
		// A trial of every model would hold the key up in a large review.
		submit := func() error { return s.rejudge(whole.Exclude(forModels, note.Note())) }
		detail := widget.Remark("each then needs a sign-off: " + words.Some(whole.ModelNames(), 3, ", "))
		choices = append(choices, widget.Choice{Label: "For every model", Detail: detail, Submit: submit})
	}
	title := "Leave out " + strings.Replace(what, "All", "all", 1)
	s.host.Ask(&widget.Form{Title: title, Fields: note.Fields(), Choices: choices})
}

// alone is the review with only a row's model.
func (s *Screen) alone(row *model.Row) *review.Review {
	return &review.Review{Header: s.host.Review().Header, Models: []*review.ModelReview{s.modelOf(row)}}
}

// rejudge commits a patch of exclusions, given as the review's methods return it.
func (s *Screen) rejudge(patch review.Patch, err error) error {
	if err != nil {
		return err
	}
	before := s.host.Review()
	describe := func(after *review.Review) string { return explain.Rejudging(before, after) }
	s.host.Commit(screen.Change{Patch: patch, Describe: describe, Then: func(said string) {
		changed := &review.Review{Header: before.Header}
		for _, change := range patch.Exclusions {
			changed.Models = append(changed.Models, s.host.Model(change.Model))
		}
		s.offerToReachBack(changed, said)
	}})
	return nil
}

// offerToReachBack asks, if that would help. What was just said moves into the prompt.
func (s *Screen) offerToReachBack(r *review.Review, said string) {
	patch := r.ReachBack()
	after, err := r.Apply(patch)
	if patch.Empty() || err != nil {
		return
	}
	const offer = "Each can take as many earlier builds as it lost, from the review's own history. The PR body says so."
	s.host.Say(widget.Plain, "")
	s.host.Ask(&widget.Form{
		Title:  "Reach back for the rows with too few runs?",
		Intro:  append([]string{said, offer}, explain.Reaches(after)...),
		Submit: func() error { return s.rejudge(patch, nil) },
	})
}

// reachBackChoices makes the offer again to someone who has declined it.
func (s *Screen) reachBackChoices(row *model.Row) []widget.Choice {
	patch := s.alone(row).ReachBack()
	if patch.Empty() {
		return nil
	}
	return []widget.Choice{{
		Label:  "Reach back",
		Detail: widget.Remark("earlier builds for the rows with too few runs"),
		Submit: func() error { return s.rejudge(patch, nil) },
	}}
}
