package app

import (
	"fmt"

	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/store"
	"plumbline/model/review"
)

// mergeState is how far the edits that a review has written have come.
type mergeState struct {
	// merged have reached the base branch.
	merged store.Journal
	// mayBeMerged means that nothing shows them to be still on their way there.
	mayBeMerged bool
}

// mergeStateOf asks git. On the base branch itself a commit is no merge, until every model has been signed or skipped.
func mergeStateOf(folder *store.Store, whole *review.Review, settings *config.Config) (mergeState, error) {
	journal, err := folder.Journal()
	if err != nil || len(journal) == 0 {
		return mergeState{}, err
	}
	base := git.FindBase(folder.Dir, settings.Git.Branch)
	if !base.Found() {
		return mergeState{mayBeMerged: whole.Finished()}, nil
	}
	merged := base.FileNames(store.JournalFolder, base.Others...)
	var committed []string
	if base.CheckedOut {
		committed = base.FileNames(store.JournalFolder, "HEAD")
	}
	if whole.Finished() {
		merged = append(merged, committed...)
	}
	return mergeState{merged: journal.Within(merged), mayBeMerged: len(merged)+len(committed) > 0}, nil
}

// pastMerged returns dir, or dir-2 and so on where a merged review has taken it.
func pastMerged(dir string, settings *config.Config) string {
	next := dir
	for number := 2; isMerged(next, settings); number++ {
		next = fmt.Sprintf("%s-%d", dir, number)
	}
	return next
}

// isMerged is false of a review that cannot be read, which store.Create then reports.
func isMerged(dir string, settings *config.Config) bool {
	folder, whole, err := store.Open(dir)
	if err != nil {
		return false
	}
	state, err := mergeStateOf(folder, whole, settings)
	return err == nil && len(state.merged) > 0
}

// WarnIfMerged says so if the review has written numbers that are already the project's baselines.
func (o *OpenReview) WarnIfMerged() {
	settings, err := o.project.settings()
	if err != nil {
		return
	}
	if state, err := mergeStateOf(o.folder, o.whole, settings); err == nil && len(state.merged) > 0 {
		o.project.warnf("the review in %s is merged, and the numbers that it wrote cannot be changed through it; "+
			"`plumbline start` begins the next", o.Dir())
	}
}

// IsPast reports whether the review was found without being named, and its month is over: its edits are merged, or it
// had none to make and is itself on the base branch.
func (o *OpenReview) IsPast() bool {
	settings, err := o.project.settings()
	if err != nil || o.project.ReviewDir != "" || o.project.Inputs.To == o.whole.Window.To {
		return false
	}
	if o.whole.Finished() && o.whole.Tally().Changed == 0 {
		base := git.FindBase(o.Dir(), settings.Git.Branch)
		branches := base.Others
		if base.CheckedOut {
			branches = append(branches, "HEAD")
		}
		return len(base.FileNames(".", branches...)) > 0
	}
	state, err := mergeStateOf(o.folder, o.whole, settings)
	return err == nil && len(state.merged) > 0
}
