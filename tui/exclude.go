package tui

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// promptExclude asks which nights to leave out, and then for which rows and why.
func (s *rowsScreen) promptExclude(row *model.Row) {
	m, series := s.sheetOf(row), row.Series()
	f := &form{title: "Leave out of " + row.Title()}
	var actions []func() error
	offer := func(label, detail string, request review.ExclusionRequest) {
		f.choices = append(f.choices, choice{label: label, detail: say(detail)})
		actions = append(actions, func() error { s.promptExclusionReach(row, label, request); return nil })
	}
	for _, step := range slices.Backward(row.Analysis.Steps) {
		build := series.Builds[step.Index]
		offer("All before "+build.String(), "a step of "+model.StepChange(step).Percent(), review.ExclusionRequest{Builds: []string{build.Key()}, Before: true})
	}
	for i, exclusion := range m.Answers.Exclusions {
		if exclusion.Covers(row) {
			f.choices = append(f.choices, choice{label: "Take back " + exclusion.What(), detail: say(explain.ExcludedRows(m, exclusion) + ": " + exclusion.Reason)})
			actions = append(actions, func() error { return s.rejudge(m.Withdraw(i), nil) })
		}
	}
	// The cursor starts on the window's newest outlier, which is the likeliest bad night; or else on its newest night.
	const mostNights = 200
	placed, onOutlier := row.Has(model.Shift), false
	for i := len(series.Builds) - 1; i >= max(0, len(series.Builds)-mostNights); i-- {
		build, isOutlier := series.Builds[i], slices.Contains(row.Analysis.Outliers, i)
		if row.Window.Holds(build) && (!placed || isOutlier && !onOutlier) {
			f.chosen.at, placed, onOutlier = len(f.choices), true, isOutlier
		}
		detail := words.Join(" · ", row.Show(series.Values[i]), words.If(isOutlier, "outlier"), words.If(!row.Window.Holds(build), "outside the window"))
		offer(build.String(), detail, review.ExclusionRequest{Builds: []string{build.Key()}})
	}
	if len(actions) == 0 {
		s.say(faint, "This row has no runs to leave out.")
		return
	}
	f.submit = func() error { return actions[f.chosen.at]() }
	s.open(f)
}

func (s *rowsScreen) promptExclusionReach(row *model.Row, what string, request review.ExclusionRequest) {
	r := &review.Review{Header: s.Review.Header, Models: []*review.ModelReview{s.sheetOf(row)}}
	reason, link := reasonFields("needed: it goes in the PR body", review.Note{})
	f := &form{title: "Leave out " + strings.Replace(what, "All", "all", 1), fields: []*field{reason, link}}
	forRow := request
	forRow.Row = row
	reaches := []review.ExclusionRequest{forRow, request}
	for i, label := range []string{"For this row", "For the model"} {
		patch, _ := r.Exclude(reaches[i], review.Note{Reason: "a trial"})
		if after, err := r.Apply(patch); err == nil {
			f.choices = append(f.choices, choice{label: label, detail: say(explain.Rejudging(r, after))})
		}
	}
	f.submit = func() error {
		return s.rejudge(r.Exclude(reaches[f.chosen.at], s.note(reason.value(), link.value())))
	}
	s.open(f)
}

func (a *app) rejudge(patch review.Patch, err error) error {
	if err != nil {
		return err
	}
	before := a.Review
	return a.commit(patch, func() string { return explain.Rejudging(before, a.Review) })
}
