package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/measure"
	"plumbline/data/paths"
	"plumbline/data/series"
	"plumbline/model"
)

// Commands say how to measure a commit.
type Commands = measure.Commands

// workplace is the folder whose counterpart in a work tree the commands run in: the working directory if it is in
// the repository that is measured, and otherwise the top of that.
func (p *Project) workplace() (string, error) {
	repo := cmp.Or(p.Inputs.Repo, p.Config.Git.Repo, ".")
	top := paths.WorkTree(repo)
	switch {
	case top == "" || !paths.Exists(repo):
		return "", fmt.Errorf("%q is in no git repository; give --repo, or set repo under [git]", paths.Portable(repo))
	case top == git.Top():
		return ".", nil
	}
	return top, nil
}

// measureOnce runs a commit, and reads that as the request's next trial. The folder of its results lasts until
// the next run. If the commit is at fault, the error is a *measure.Failure.
func measureOnce(
	ctx context.Context, runner *measure.Runner, commit string, request match.Request,
) (trial series.Trial, dir string, err error) {
	output, err := runner.Run(ctx, commit)
	if err != nil {
		return trial, "", err
	}
	if written, _ := os.ReadDir(output.Dir); len(written) == 0 {
		if err := os.WriteFile(filepath.Join(output.Dir, nameFor(output.Printed)), output.Printed, 0o666); err != nil {
			return trial, "", err
		}
	}
	trial, err = request.ReadTrial(ctx, output.Dir)
	switch {
	case ctx.Err() != nil:
		return trial, "", ctx.Err()
	case err != nil:
		return trial, "", &measure.Failure{Cause: "--run gave no result", LastLines: output.LastLines}
	case len(trial.Faults) > 0:
		cause := "--run gave a bad result (" + trial.Faults[0].String() + ")"
		return trial, "", &measure.Failure{Cause: cause, LastLines: output.LastLines}
	}
	return trial, output.Dir, nil
}

func failureIn(err error) *measure.Failure {
	failure, _ := errors.AsType[*measure.Failure](err)
	return failure
}

// eachLoad gives a row to each series of some rows.
func eachLoad(rows []*model.Row) []*model.Row {
	var all []*model.Row
	for _, row := range rows {
		for load := range row.AllSeries {
			all = append(all, row.Through(load))
		}
	}
	return all
}
