package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"plumbline/data/match"
	"plumbline/data/store"
	"plumbline/model/review"
)

// Started is the outcome of Start.
type Started struct {
	Dir     string
	Review  *review.Review
	Existed bool // the folder already held this very evidence
	Current bool // later commands find it without --review
}

// Start freezes a review, and makes it the one that Open finds.
func (r Reviews) Start(ctx context.Context) (Started, error) {
	request, err := r.project.request()
	if err != nil {
		return Started{}, err
	}
	plan, err := r.planning.plan(ctx, request, match.WithAddable)
	if err != nil {
		return Started{}, err
	}
	dir := r.project.ReviewDir
	if dir == "" {
		dir = pastMerged(filepath.Join(request.Config.Reviews, plan.Name), request.Config)
		plan.Name = filepath.Base(dir) // known regressions tell two reviews of one window apart by it
	}
	if plan.Template, err = request.Config.Template(); err != nil {
		return Started{}, err
	}
	r.planning.remember(plan, request.Config, dir)
	if err := r.planning.addEverySeries(ctx, request, plan, dir); err != nil {
		return Started{}, err
	}
	tracker := openTracker(request.Config, dir, r.project.Listener)
	plan.Known = tracker.list
	newCommitFinder(request.Repo, request.Config).freeze(plan, nil)
	created, same, err := store.Create(ctx, dir, plan, originOf(request))
	if err != nil {
		return Started{}, err
	}
	if !created && !same {
		return Started{}, fmt.Errorf("%s is already a review, with other evidence; "+
			"`plumbline start --refresh` updates it and keeps its decisions, or give --review a new folder", dir)
	}
	err = cmp.Or(tracker.adopt(), tracker.noteRecoveries(plan.Rows()), r.project.keepRenames(plan, request.Config))
	if err != nil {
		return Started{}, err
	}
	r.project.ReviewDir = dir
	checkShared(&store.Store{Dir: dir}, r.project)
	started := Started{Dir: dir, Review: plan, Existed: !created}
	started.Current, err = store.MakeCurrent(store.List(request.Config.Reviews), dir)
	return started, err
}

// originOf is what a review remembers of the request that it came from.
func originOf(request match.Request) store.Origin {
	origin := store.Origin{Inputs: request.Inputs, Baselines: request.BaselinePaths()}
	origin.Inputs.Config = request.Config.Path
	return origin
}
