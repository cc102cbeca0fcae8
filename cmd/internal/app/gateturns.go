package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/git"
	"plumbline/data/measure"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/gate"
)

// Turns asks to measure a change and its base by turns.
type Turns struct {
	Commands
	Base    string // "" for the branch that the change goes into
	MaxRuns int    // of each side
	// Thorough keeps measuring after one series is surely worse, to find them all.
	Thorough bool
	// Progress hears of each run before it begins.
	Progress func(turn int, side string)
}

// ByTurns measures the user's work and its base on this machine, until the verdict is sure.
func (g Gate) ByTurns(ctx context.Context, turns Turns) (_ Gated, err error) {
	request := g.request()
	request.NoHistory = true
	dir, err := g.workplace()
	if err != nil {
		return Gated{}, err
	}
	base, err := g.baseOf(git.In(dir), turns.Base)
	if err != nil {
		return Gated{}, err
	}
	runner, err := measure.Open(dir, turns.Commands)
	if err != nil {
		return Gated{}, err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	// The base has the slowdowns that were accepted before in its own speed.
	known := g.known()
	meant := known.Meant(git.In(known.Dir()).FileNames(".", base.SHA))
	sides := []struct{ name, commit string }{{"the base", base.SHA}, {"the change", measure.Working}}
	for turn := 1; ; turn++ {
		for _, side := range sides {
			turns.Progress(turn, side.name)
			trial, _, err := measureOnce(ctx, runner, side.commit, request)
			if failure := failureIn(err); failure != nil {
				cause := "at " + side.name + ", " + failure.Cause
				return Gated{Judgement: gate.NotChecked(cause), LastLines: failure.LastLines}, nil
			}
			if err != nil {
				return Gated{}, err
			}
			request.Trials = append(request.Trials, trial)
		}
		read, err := g.quiet().readSeries(ctx, request)
		if empty, isEmpty := errors.AsType[*series.EmptyError](err); isEmpty {
			return Gated{Judgement: gate.NotChecked(empty.Message)}, nil
		}
		if err != nil {
			return Gated{}, err
		}
		all := slices.DeleteFunc(seriesOf(read), func(s *gate.Series) bool { return len(s.Trials) == 0 })
		for _, s := range all {
			s.Known = meant.Ahead(s.Row)
		}
		j, isSettled := gate.ByTurns(all, turn, turn == turns.MaxRuns)
		if isSettled || turn == turns.MaxRuns || j.Verdict == gate.Worse && !turns.Thorough {
			j.Against = "as many of its base, " + model.ShortCommit(base.SHA) + ", by turns"
			return Gated{Judgement: j, notOnMain: model.DateOf(base.Time) - 1, isLocal: true}, nil
		}
	}
}

// baseOf returns the newest commit that the change shares with a revision, or else with the branch that it goes into.
func (g Gate) baseOf(repo git.Repository, revision string) (base git.Commit, err error) {
	if revision == "" {
		branch := g.base()
		if repo.Dir != "." { // CI speaks of another repository
			branch = repo.Base(g.Config.Git.Branch)
		}
		if revision, err = branch.Commit(); err != nil {
			return base, fmt.Errorf("%w; or give --base", err)
		}
	}
	base, err = repo.MergeBase("HEAD", revision, "name a commit that this one comes from")
	if edited, _ := repo.Uncommitted(); err == nil && repo.Head() == base.SHA && len(edited) == 0 {
		g.warnf("the change is its own base, so only noise is measured; --base HEAD~1 tries the last commit")
	}
	return base, err
}
