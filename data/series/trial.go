package series

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"plumbline/data/formats"
	"plumbline/data/results"
	"plumbline/data/textfile"
	"plumbline/model"
)

// Trial is a run that is no part of history, such as a pull request's. It is read beside history so that its
// series get the same names and units, and its values go into their Trials.
type Trial struct {
	Results []*results.Result
	// Faults name what could not be read, and the runs that failed.
	Faults []model.Warning
}

// trialWeeks is the default history beside trials, which need only main's level and noise, and are waited for.
const trialWeeks = 9

// ReadTrial reads a file or a folder, which needs no date, as the trial with a number.
func (q Query) ReadTrial(ctx context.Context, location string, number int) (Trial, error) {
	if _, err := os.Stat(location); err != nil {
		return Trial{}, fmt.Errorf("it cannot be read: %w", textfile.Cause(err))
	}
	q.isTrial = true
	scanner, err := q.NewScanner(ctx, []string{location}, formats.SourceOfTrial(q.Config, location))
	if err != nil {
		return Trial{}, err
	}
	if err := scanner.ReadSince(ctx, 0, &results.Progress{}); err != nil {
		return Trial{}, err
	}
	trial := Trial{Results: scanner.Trial(number, q.Hardware)}
	trial.Faults = slices.DeleteFunc(scanner.Warnings(), func(w model.Warning) bool { return !w.Skipped })
	for _, result := range trial.Results {
		if result.Failure != "" {
			failed := fmt.Sprintf("a run of %s failed: %s", result.Subject.Key(), result.Failure)
			trial.Faults = append(trial.Faults, model.Warning{File: result.File, Message: failed})
		}
	}
	if len(trial.Results)+len(trial.Faults) == 0 {
		return trial, errors.New("it holds no result; docs/formats.md lists the formats")
	}
	trial.Faults = tidy(trial.Faults)
	return trial, nil
}

func (q Query) trialResults() (all []*results.Result) {
	for _, trial := range q.Trials {
		all = append(all, trial.Results...)
	}
	return all
}

// addTrials gives the trials' results to every source, and to one more for the models that have none here.
func (a *Archive) addTrials() {
	if len(a.Trials) == 0 {
		return
	}
	a.onlyTrials = &Source{}
	a.Sources = append(a.Sources, a.onlyTrials)
	for _, s := range a.Sources {
		s.Results = append(s.Results, a.trialResults()...)
	}
}
