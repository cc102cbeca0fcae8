package app

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/series"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// Planning turns results and baselines into rows. It writes nothing.
type Planning struct{ *Project }

// Plan judges every baseline by the results and by the earlier reviews.
func (p Planning) Plan(ctx context.Context) (*review.Review, error) {
	if p.ReviewDir != "" && store.Exists(p.ReviewDir) {
		return p.replay(ctx)
	}
	return p.rows(ctx, p.request())
}

// replay works the named review's rows out again: from the baselines as they were before its edits, and without the
// builds that it leaves out.
func (p Planning) replay(ctx context.Context) (*review.Review, error) {
	folder, saved, err := store.Open(p.ReviewDir)
	if err != nil {
		return nil, err
	}
	if p.Project, err = p.over(folder); err != nil {
		return nil, err
	}
	depth := match.RowsOnly
	if slices.ContainsFunc(saved.Rows(), func(row *model.Row) bool { return row.Ungated }) { // it has adopted some
		depth = match.WithAddable
	}
	plan, files, err := p.replan(ctx, asWhenFrozen(p.request(), saved), folder, saved, depth)
	if err != nil {
		return nil, err
	}
	p.remember(plan)
	plan.Inherit(saved.Moved(files.Moves(saved, plan)))
	plan = plan.WithoutAdoptedWarnings()
	return plan, p.checkWarnings(plan.Header)
}

// replan plans from a review's baseline files with its own edits taken back. It leaves the warnings to its caller.
func (p Planning) replan(
	ctx context.Context, request match.Request, folder *store.Store, saved *review.Review, depth match.Depth,
) (*review.Review, apply.Files, error) {
	files, err := loadFiles(folder, saved, request, request.BaselinePaths())
	if err != nil {
		return nil, files, err
	}
	files.Renames.Same = slices.Concat(files.Renames.Same, request.RenamesInGit(ctx), files.RenamesShown(saved))
	documents, err := files.Unapplied(saved)
	if err != nil {
		return nil, files, err
	}
	plan, err := p.planFrom(ctx, request, documents, depth)
	return plan, files, err
}

// asWhenFrozen makes a request for a review's own window stop at the newest day that the review saw.
// Later builds could show a step within the window, and so change a candidate.
func asWhenFrozen(request match.Request, saved *review.Review) match.Request {
	if request.To != saved.Window.To && (request.LastBuild == "" || request.LastBuild != saved.Window.LastBuild) {
		return request
	}
	newest := saved.Window.To
	for _, row := range saved.Rows() {
		for _, build := range row.Series().Builds {
			newest = max(newest, build.Date)
		}
	}
	request.AsOf = newest.String()
	return request
}

// rows plans with all that the project remembers.
func (p Planning) rows(ctx context.Context, request match.Request) (*review.Review, error) {
	plan, err := p.plan(ctx, request, match.RowsOnly)
	if err == nil {
		p.remember(plan)
	}
	return plan, err
}

// everySeries gives a row to each baseline, and to each series that has none.
//
// It reads the results before the history too, if a step among them may be why a row misses its baseline or its
// reference. A history whose length was given, or that only trials are compared with, stays as it is.
func (p Planning) everySeries(ctx context.Context, request match.Request) (*review.Review, error) {
	request.EverySeries = true
	plan, err := p.rows(ctx, request)
	if err != nil || request.HistoryWeeks != nil || len(request.Trials) > 0 || !plan.NeedsOlderResults() {
		return plan, err
	}
	request.HistoryWeeks = new(0)
	if whole, err := p.again().rows(ctx, request); err == nil { // old results that cannot be read take nothing away
		plan.TakeOlderSteps(whole)
	}
	return plan, ctx.Err()
}

// again is for a second reading, which has nothing new to warn of.
func (p Planning) again() Planning {
	quiet := p.quiet()
	quiet.Strict = false
	return Planning{quiet}
}

func (p Planning) plan(ctx context.Context, request match.Request, depth match.Depth) (_ *review.Review, err error) {
	var documents []*baseline.Document
	if request.NamesBaselines() || !request.EverySeries {
		if documents, err = request.Documents(); err != nil {
			return nil, err
		}
	}
	plan, err := p.planFrom(ctx, request, documents, depth)
	if err != nil {
		return nil, err
	}
	return plan, p.checkWarnings(plan.Header)
}

func (p Planning) planFrom(
	ctx context.Context, request match.Request, documents []*baseline.Document, depth match.Depth,
) (*review.Review, error) {
	renamed := request.RenamesInGit(ctx)
	request.Config = new(*request.Config)
	request.Config.Aliases.Renames.Same = slices.Concat(request.Config.Aliases.Renames.Same, renamed)
	done := p.Listener.Reading(request.Progress)
	plan, err := match.Plan(ctx, request, documents, depth)
	done()
	if err != nil {
		return nil, err
	}
	plan.RenamedInGit = renamed
	plan.Command = commandLine("plan", request.Inputs, plan.Window)
	return plan, nil
}

// remember completes a plan with the known regressions, and with what the earlier reviews say about its rows.
func (p Planning) remember(plan *review.Review) {
	plan.Known = p.known().List
	plan.Remember(func(yield func(*review.Review) bool) {
		folders := []string{p.Config.Reviews}
		if p.ReviewDir != "" {
			folders = append(folders, filepath.Dir(p.ReviewDir))
		}
		for _, saved := range slices.Backward(store.List(folders...)) {
			if p.ReviewDir != "" && saved.Is(p.ReviewDir) || saved.Readable() && saved.End > plan.Window.To {
				continue
			}
			if _, earlier, err := store.Open(saved.Dir); err != nil {
				p.warnf("an earlier review is left out, and gives no references: %v", err)
			} else if !yield(earlier) {
				return
			}
		}
	})
}

// complete makes a plan ready to be frozen. It gets all that a morning judges, so that the two agree.
func (p Planning) complete(ctx context.Context, request match.Request, plan *review.Review) (err error) {
	if plan.Template, err = p.Config.Template(); err != nil {
		return err
	}
	p.remember(plan)
	every, err := p.again().everySeries(ctx, request)
	if err == nil {
		plan.TakeEverySeries(every)
	}
	return err
}

// commandLine spells the command that gives the same rows again, with paths from the working directory.
func commandLine(command string, inputs config.Inputs, window model.Window) string {
	return inputs.MapPaths(paths.Public).Command(command, window)
}

// WarningsOf returns the warnings that may explain why a use case found nothing to judge.
func WarningsOf(err error) []model.Warning {
	if empty, ok := errors.AsType[*series.EmptyError](err); ok {
		return empty.Warnings
	}
	return nil
}
