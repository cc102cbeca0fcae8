package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/apply"
	"plumbline/data/match"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// Refreshed is the outcome of Refresh.
type Refreshed struct {
	Dir     string
	Review  *review.Review
	Changes review.Refreshed
	// OwnWindow holds the refreshed models whose window is not the review's.
	OwnWindow []*review.ModelReview
	// KeptRuns names the models whose results were not read again.
	KeptRuns []string
	// Withdrawn names the files out of which an adoption was taken again, since its case is a renamed one.
	Withdrawn []string
}

// Refresh reads the results and the baselines again, and keeps the decisions that they leave valid.
func (r Reviews) Refresh(ctx context.Context) (Refreshed, error) { return r.refresh(ctx, false) }

// refresh reads no build that is newer than the review's, if sameBuilds is set.
func (r Reviews) refresh(ctx context.Context, sameBuilds bool) (Refreshed, error) {
	dir, _, err := r.find()
	if err != nil {
		return Refreshed{}, err
	}
	folder, _, err := store.OpenToRefresh(dir)
	if err != nil {
		return Refreshed{}, err
	}
	r.checkShared(folder)
	refresh := refresher{Project: r.Project, folder: folder, sameBuilds: sameBuilds, outcome: Refreshed{Dir: dir}}
	err = folder.Locked(ctx, func(before *review.Review) error {
		refresh.before = before
		if err := refresh.replaceEvidence(ctx); err != nil {
			return err
		}
		after, err := folder.Load()
		if err != nil {
			return err
		}
		refresh.outcome.Review = after
		refresh.outcome.Changes = review.CompareRefresh(refresh.before, after)
		return nil
	})
	return refresh.outcome, err
}

// refresher is one refresh, under the review's lock.
type refresher struct {
	*Project
	folder  *store.Store
	before  *review.Review
	outcome Refreshed

	sameBuilds bool
}

func (r *refresher) replaceEvidence(ctx context.Context) error {
	project, err := r.over(r.folder)
	if err != nil {
		return err
	}
	p := Planning{project}
	request, err := r.adjust(p.request())
	if err != nil {
		return err
	}
	frozen := r.before
	plan, files, err := p.replan(ctx, request, r.folder, frozen, match.WithAddable)
	if err != nil {
		return err
	}
	moves := files.Moves(frozen, plan)
	r.before = frozen.Moved(moves)
	ids := moves.IDs(frozen)
	err = r.checkSameGround(frozen, plan, moves)
	if err == nil {
		err = r.carryOver(ctx, p, request, plan)
	}
	successor := r.successorIn(plan, frozen, ids)
	if err == nil {
		err = r.checkHarmless(files, frozen, plan, successor)
	}
	// The warnings are given even after an error, and only now does the plan know what the review has adopted.
	strictErr := r.checkWarnings(plan.WithoutAdoptedWarnings().Header)
	if err := cmp.Or(strictErr, err); err != nil {
		return err
	}
	if err := r.withdraw(ctx, files, frozen, successor); err != nil {
		return err
	}
	if err := r.folder.RecordMoves(ids); err != nil {
		return err
	}
	if err := p.keepRenames(plan); err != nil {
		return err
	}
	if err := p.home().Known().FileInherited(); err != nil {
		return err
	}
	if r.someModelsOnly() {
		return r.folder.ReplaceModels(plan.Models)
	}
	plan.Name = r.before.Name
	return r.folder.Replace(plan, originOf(request))
}

// carryOver completes a fresh plan, and gives it what the review has: owners' own runs, commits and answers.
func (r *refresher) carryOver(ctx context.Context, p Planning, request match.Request, plan *review.Review) error {
	if r.someModelsOnly() {
		r.markOwnResults(plan)
	} else {
		r.keepOwnRuns(plan, request)
	}
	if err := p.complete(ctx, request, plan); err != nil {
		return err
	}
	if !r.someModelsOnly() { // commits are in review.json, which only a whole refresh writes
		p.commitFinder().freeze(plan, r.before.Commits)
	}
	plan.Inherit(r.before)
	return cmp.Or(r.checkSameModels(plan), plan.CheckRegrouped(r.before))
}

// errOtherRows marks a review that is older than a change to the baseline files, such as a rename.
var errOtherRows = errors.New("some of the review's rows are no longer in the baseline files")

// checkSameGround keeps a refresh that nobody asked for from moving the window, or from dropping a row.
// It renames a row only to answer one of the review's own questions.
func (r *refresher) checkSameGround(frozen, plan *review.Review, moves review.Moves) error {
	if !r.sameBuilds {
		return nil
	}
	planned := plan.ModelsByRow()
	isAsked := slices.ContainsFunc(frozen.Questions, r.Config.Aliases.Renames.Answers)
	for _, row := range frozen.Rows() {
		to, hasMoved := moves[row.ID]
		isFollowed := hasMoved && (isAsked || to.Name() == row.Name())
		if !isFollowed && !row.Addable && planned[row.ID] == nil {
			return errOtherRows
		}
	}
	if plan.Window.To != frozen.Window.To {
		return errors.New("the results here are not those of the review's window")
	}
	return nil
}

func (r *refresher) someModelsOnly() bool { return len(r.Inputs.Models) > 0 }

// checkSameModels refuses a refresh of some models that would leave one of their rows in another model too.
func (r *refresher) checkSameModels(plan *review.Review) error {
	if !r.someModelsOnly() {
		return nil
	}
	planned := plan.ModelsByRow()
	for _, row := range r.before.Rows() {
		if m := planned[row.ID]; m != nil && plan.Model(row.Model) == nil {
			const remedy = "refresh the whole review first, without --model"
			return fmt.Errorf("nothing was changed: rows of %s are now in %s; %s", row.Model, m.Name, remedy)
		}
	}
	return nil
}

// adjust makes a request with the review's inputs one for a refresh.
func (r *refresher) adjust(request match.Request) (_ match.Request, err error) {
	remembered := r.folder.Origin.Inputs
	if r.Inputs.Hardware != "" && r.Inputs.Hardware != remembered.Hardware {
		return request, fmt.Errorf(
			"a refresh cannot change the review's hardware to %s; leave --hardware out, or start another review",
			r.Inputs.Hardware)
	}
	if len(r.Inputs.Baselines) == 0 && len(request.Baselines) > 0 {
		request.Baselines, err = stillOrConfigured(request.Baselines, request.Config)
		if err != nil {
			return request, err
		}
	}
	if r.sameBuilds {
		request.AsOf = r.before.Window.To.String()
		request = asWhenFrozen(request, r.before)
	}
	// Results that the review only remembers are the common ones, and must not displace a model's own.
	request.CommonResultsOnly = len(r.Inputs.Results) == 0 && len(remembered.Models) == 0
	return request, nil
}

func (r *refresher) markOwnResults(plan *review.Review) {
	for _, m := range plan.Models {
		m.OwnResults = len(r.Inputs.Results) > 0
		if m.Window.Dates() != r.before.Window.Dates() {
			r.outcome.OwnWindow = append(r.outcome.OwnWindow, m)
		}
		if r.Inputs.NamesEvidence() || plan.Window.Dates() != r.before.Window.Dates() {
			m.Command = plan.Command
		}
	}
}

// keepOwnRuns gives back their runs to the models whose results are an owner's, or are not on this machine.
func (r *refresher) keepOwnRuns(plan *review.Review, request match.Request) {
	for i, m := range plan.Models {
		was := r.before.Model(m.Name)
		if was != nil && (was.OwnResults || !request.HasResultsFor(m.Name)) {
			plan.Models[i] = m.WithRunsOf(was)
			r.outcome.KeptRuns = append(r.outcome.KeptRuns, m.Name)
		}
	}
}

// checkHarmless refuses a plan that would disturb what is merged, or lose track of a loosening that is written.
func (r *refresher) checkHarmless(files apply.Files, frozen, plan *review.Review, successor apply.Successor) error {
	state, err := r.mergeStateOf(r.folder, frozen)
	if err != nil {
		return err
	}
	was := frozen.Window
	apart := plan.Window.From > was.To || plan.Window.To < was.From
	if apart && state.mayBeMerged && files.HoldsEdits(frozen) {
		const finished = "nothing was changed: the review of %s has written its numbers, " +
			"and a refresh would move it to %s, and take them back; %s"
		return fmt.Errorf(finished, was.Dates(), plan.Window.Dates(), apply.NextReview)
	}
	files.Merged = state.merged
	return files.CheckRefresh(frozen, successor)
}

// successorIn says what a plan makes of frozen's rows. ids gives the new id of each that has moved.
func (r *refresher) successorIn(plan, frozen *review.Review, ids map[model.RowID]model.RowID) apply.Successor {
	planned := plan.ModelsByRow()
	return func(row *model.Row) (*review.ModelReview, *model.Row) {
		id := cmp.Or(ids[row.ID], row.ID)
		if m := planned[id]; m != nil {
			return m, m.Row(id)
		}
		if r.someModelsOnly() && plan.Model(row.Model) == nil {
			return frozen.Model(row.Model), row
		}
		return nil, nil
	}
}

func (r *refresher) withdraw(ctx context.Context, files apply.Files, old *review.Review, next apply.Successor) error {
	withdrawal, err := files.Withdrawal(old, next)
	if err != nil || len(withdrawal.Edits) == 0 {
		return err
	}
	for _, edit := range withdrawal.Edits {
		r.outcome.Withdrawn = append(r.outcome.Withdrawn, edit.Before.Path)
	}
	return withdrawal.Write(ctx, r.folder, apply.NewBounds(r.folder.Dir, r.Inputs.Baselines, r.Config), false)
}
