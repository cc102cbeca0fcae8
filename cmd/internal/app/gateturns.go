package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/measure"
	"plumbline/data/paths"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/gate"
	"plumbline/model/incident"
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
	request, err := g.project.flagsOnly()
	if err != nil {
		return Gated{}, err
	}
	request.NoHistory = true
	dir, err := workplace(request)
	if err != nil {
		return Gated{}, err
	}
	base, err := g.baseOf(ctx, dir, turns.Base, request)
	if err != nil {
		return Gated{}, err
	}
	runner, err := measure.Open(dir, turns.Commands)
	if err != nil {
		return Gated{}, err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	meant := g.meantSince(base, dir, request)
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
		read, err := New(g.project.quiet()).Incidents.readSeries(ctx, request)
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
func (g Gate) baseOf(ctx context.Context, dir, revision string, request match.Request) (git.Commit, error) {
	repo := git.Repository(git.WorkTree(dir))
	if revision == "" {
		branch := git.FindBase(dir, request.Config.Git.Branch)
		if dir == "." {
			branch = g.project.base()
		}
		var err error
		if revision, err = branch.Commit(); err != nil {
			return git.Commit{}, fmt.Errorf("%w; or give --base", err)
		}
	}
	base, err := repo.MergeBase(ctx, revision)
	if err != nil {
		return git.Commit{}, err
	}
	head, _ := repo.Commit(ctx, "HEAD")
	if edited, _ := repo.Uncommitted(ctx); head.SHA == base.SHA && len(edited) == 0 {
		g.project.warnf("the change is its own base, so only noise is measured; --base HEAD~1 tries the last commit")
	}
	return base, nil
}

// meantSince lists the slowdowns that the change itself accepts. The base has the earlier ones in its own speed.
func (g Gate) meantSince(base git.Commit, dir string, request match.Request) *incident.KnownList {
	folder := openTracker(request.Config, g.project.ReviewDir, g.project.Listener).folder
	var older []string
	if below, isInside := paths.Below(git.WorkTree(dir), folder.Dir); isInside {
		older = git.FindBase(git.WorkTree(dir), "").FileNames(filepath.ToSlash(below), base.SHA)
	}
	var meant []*incident.Known
	for _, record := range folder.Records {
		if record.Meant && !slices.Contains(older, record.FileName()) {
			meant = append(meant, record.Known)
		}
	}
	return incident.NewKnownList(meant)
}
