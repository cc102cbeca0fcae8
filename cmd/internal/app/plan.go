package app

import (
	"context"
	"errors"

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
type Planning struct {
	project *Project
}

// Plan judges every baseline by the results and by the earlier reviews.
func (p Planning) Plan(ctx context.Context) (*review.Review, error) {
	request, err := p.project.request()
	if err != nil {
		return nil, err
	}
	if dir := p.project.ReviewDir; dir != "" && store.Exists(dir) {
		return p.replay(ctx, request, dir)
	}
	return p.planWithMemory(ctx, request)
}

// replay works a review's rows out again: from the baselines as they were before its edits, and without the builds
// that it leaves out.
func (p Planning) replay(ctx context.Context, request match.Request, dir string) (*review.Review, error) {
	folder, saved, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	files, err := loadFiles(folder, saved, request, request.BaselinePaths())
	if err != nil {
		return nil, err
	}
	documents, err := files.Unapplied(saved)
	if err != nil {
		return nil, err
	}
	plan, err := p.planFrom(ctx, asWhenFrozen(request, saved), documents, match.RowsOnly)
	if err != nil {
		return nil, err
	}
	p.remember(plan, request.Config, dir)
	plan.Inherit(saved.Moved(files.Moves(saved, plan)))
	plan.Known = openTracker(request.Config, dir, p.project.Listener).list
	return plan, nil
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

// rowsFor gives a row to each baseline, and to each series that has none.
func (p Planning) rowsFor(ctx context.Context, request match.Request) (*review.Review, error) {
	request.EverySeries = true
	if request.NamesBaselines() {
		return p.planWithMemory(ctx, request)
	}
	rows, err := p.planFrom(ctx, request, nil, match.RowsOnly)
	if err != nil {
		return nil, err
	}
	rows.Known = openTracker(request.Config, p.project.ReviewDir, p.project.Listener).list
	return rows, nil
}

func (p Planning) planWithMemory(ctx context.Context, request match.Request) (*review.Review, error) {
	plan, err := p.plan(ctx, request, match.RowsOnly)
	if err != nil {
		return nil, err
	}
	p.remember(plan, request.Config, p.project.ReviewDir)
	plan.Known = openTracker(request.Config, p.project.ReviewDir, p.project.Listener).list
	return plan, nil
}

func (p Planning) plan(ctx context.Context, request match.Request, depth match.Depth) (*review.Review, error) {
	documents, err := request.Documents()
	if err != nil {
		return nil, err
	}
	return p.planFrom(ctx, request, documents, depth)
}

func (p Planning) planFrom(
	ctx context.Context, request match.Request, documents []*baseline.Document, depth match.Depth,
) (*review.Review, error) {
	request, renamed := withRenamesInGit(ctx, request)
	done := p.project.Listener.Reading(request.Progress)
	plan, err := match.Plan(ctx, request, documents, depth)
	done()
	if err != nil {
		return nil, err
	}
	plan.RenamedInGit = renamed
	plan.Command = commandLine("plan", request.Inputs, plan.Window)
	return plan, p.project.checkWarnings(plan.Header)
}

func (p Planning) survey(ctx context.Context, request match.Request) (*series.Survey, error) {
	done := p.project.Listener.Reading(request.Progress)
	defer done()
	return match.ReadSurvey(ctx, request)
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
