package app

import (
	"fmt"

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
func (p *Project) mergeStateOf(folder *store.Store, whole *review.Review) (mergeState, error) {
	journal, err := folder.Journal()
	if err != nil || len(journal) == 0 {
		return mergeState{}, err
	}
	repo := git.In(folder.Dir)
	base := repo.Base(p.Config.Git.Branch)
	if !base.Found() {
		return mergeState{mayBeMerged: whole.Finished()}, nil
	}
	merged := repo.FileNames(store.JournalFolder, base.Others...)
	var committed []string
	if base.CheckedOut {
		committed = repo.FileNames(store.JournalFolder, "HEAD")
	}
	if whole.Finished() {
		merged = append(merged, committed...)
	}
	return mergeState{merged: journal.Within(merged), mayBeMerged: len(merged)+len(committed) > 0}, nil
}

func (p *Project) isMerged(folder *store.Store, whole *review.Review) bool {
	state, _ := p.mergeStateOf(folder, whole) // a journal that cannot be read stops whatever would write
	return len(state.merged) > 0
}

// pastMerged returns dir, or dir-2 and so on where a merged review has taken it.
func (p *Project) pastMerged(dir string) string {
	for number, next := 2, dir; ; number++ {
		if folder, whole, err := store.Open(next); err != nil || !p.isMerged(folder, whole) {
			return next
		}
		next = fmt.Sprintf("%s-%d", dir, number)
	}
}

// WarnIfMerged says so if the review has written numbers that are already the project's baselines.
func (o *OpenReview) WarnIfMerged() {
	if o.isMerged(o.folder, o.whole) {
		o.warnf("the review in %s is merged, and the numbers that it wrote cannot be changed through it; "+
			"`plumbline start` begins the next", o.Dir())
	}
}

// IsPast reports whether the review was found without being named, and its month is over: its edits are merged, or it
// had none to make and is itself on the base branch.
func (o *OpenReview) IsPast() bool {
	if o.ReviewDir != "" || o.Inputs.To == o.whole.Window.To {
		return false
	}
	if !o.whole.Finished() || o.whole.Tally().Changed > 0 {
		return o.isMerged(o.folder, o.whole)
	}
	repo := git.In(o.Dir())
	base := repo.Base(o.Config.Git.Branch)
	branches := base.Others
	if base.CheckedOut {
		branches = append(branches, "HEAD")
	}
	return len(repo.FileNames(".", branches...)) > 0
}
