package app

import (
	"iter"
	"path/filepath"
	"slices"

	"plumbline/data/config"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// remember completes a plan with what the project's earlier reviews say about its rows.
// self is the folder that the plan is for, if any.
func (p Planning) remember(plan *review.Review, settings *config.Config, self string) {
	var previous *review.Review
	plan.AttachReferences(func(yield func(*review.Review) bool) {
		wanted := true
		for earlier := range p.reviewsUpTo(plan.Window.To, settings, self) {
			if previous == nil && earlier.Window.To < plan.Window.To {
				previous = earlier
			}
			wanted = wanted && yield(earlier)
			if !wanted && previous != nil {
				return
			}
		}
	})
	if previous != nil {
		plan.AttachPrevious(previous)
	}
}

// reviewsUpTo opens the reviews, other than self, whose windows end by a day, the newest first.
func (p Planning) reviewsUpTo(day model.Date, settings *config.Config, self string) iter.Seq[*review.Review] {
	folders := []string{settings.Reviews}
	if self != "" {
		folders = append(folders, filepath.Dir(self))
	}
	return func(yield func(*review.Review) bool) {
		for _, saved := range slices.Backward(store.List(folders...)) {
			if self != "" && saved.Is(self) || saved.Readable() && saved.End > day {
				continue
			}
			_, earlier, err := store.Open(saved.Dir)
			if err != nil {
				p.project.warnf("an earlier review is left out, and gives no references: %v", err)
			} else if !yield(earlier) {
				return
			}
		}
	}
}
