package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/measure"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Bisector searches for the commit of a step.
type Bisector struct{ *Project }

// Bisection is one search. Only Search may be called while Measure runs.
type Bisection struct {
	// SavedIn is the folder that holds the commit that was found, and is to be committed; "" if there is none.
	SavedIn string

	project  *Project // quiet, since the results are read again after each run
	request  match.Request
	dir      string
	commits  []bisect.Commit
	incident *incident.Incident // nil if the search is for any series that got worse
	kept     *store.Bisection
	commands atomic.Pointer[store.BisectCommands]
	search   atomic.Pointer[bisect.Search]
}

// Between opens the search from a good revision to a bad one.
func (b Bisector) Between(good, bad string) (*Bisection, error) {
	search, err := b.open(func(dir string) ([]git.Commit, error) {
		return git.In(dir).Between(good, bad)
	})
	if err != nil {
		return nil, err
	}
	search.request.NoHistory = true
	search.search.Store(bisect.Question{Commits: search.commits}.Weigh(nil))
	return search, nil
}

// Named opens the search for an incident of today's results, or else of the review.
func (b Bisector) Named(ctx context.Context, name string) (*Bisection, error) {
	_, found, err := Incidents(b).find(ctx, name)
	if err != nil {
		return nil, err
	}
	return b.Of(found)
}

// Of opens the search for an incident, with what CI's own runs say.
func (b Bisector) Of(i *incident.Incident) (*Bisection, error) {
	search, err := b.open(func(dir string) ([]git.Commit, error) { return commitsAround(i, dir) })
	if err != nil {
		return nil, fmt.Errorf("cannot bisect %s: %w", i.ID, err)
	}
	search.incident = i
	search.request.NoHistory = !b.hasResults()
	question := bisect.Question{Commits: search.commits, Series: bisect.SeriesOf(i), IsGuided: true}
	search.search.Store(question.Weigh(bisect.Recorded(i, search.commits)))
	return search, nil
}

// commitsAround lists the last good commit of an incident, and those up to its first bad one.
func commitsAround(i *incident.Incident, dir string) ([]git.Commit, error) {
	history, err := git.In(dir).History()
	if err != nil {
		return nil, err
	}
	good, bad := bisect.Ends(i)
	from, to, err := rangeOf(history, good, bad)
	switch {
	case err != nil:
		return nil, err
	case from == to:
		return nil, errors.New("no commit lies between its builds, so look at the machine and the dependencies")
	case to == len(history.Commits):
		return nil, errors.New("the repository's history begins after its last good build; check --repo")
	}
	commits := slices.Clone(history.Commits[from : to+1])
	slices.Reverse(commits)
	return commits, nil
}

func (b Bisector) open(list func(dir string) ([]git.Commit, error)) (*Bisection, error) {
	dir, err := b.workplace()
	if err != nil {
		return nil, err
	}
	commits, err := list(dir)
	if err != nil {
		return nil, err
	}
	search := &Bisection{project: b.quiet(), request: b.request(), dir: dir}
	for _, c := range commits {
		search.commits = append(search.commits, bisect.Commit{SHA: c.SHA, Title: c.Title, Author: c.Author})
	}
	search.kept = b.home().Bisection(commits[0].SHA, commits[len(commits)-1].SHA)
	search.commands.Store(new(search.kept.Commands))
	return search, nil
}

// Search is where the search stands.
func (b *Bisection) Search() *bisect.Search { return b.search.Load() }

// Commands are those that these commits were last measured with; "" if they were not.
func (b *Bisection) Commands() (run, setup string) {
	commands := b.commands.Load()
	return commands.Run, commands.Setup
}

// Conclude saves the commit that was found for an incident, so that it leads that incident for everyone.
func (b *Bisection) Conclude() (err error) {
	if culprit := b.Search().Culprit(); culprit != nil && b.incident != nil {
		b.SavedIn, err = b.kept.Conclude(*culprit)
	}
	return err
}

// Recall takes in the runs that were kept for the last commands, if there are any, in place of CI's.
func (b *Bisection) Recall(ctx context.Context) error {
	b.request.Trials = nil
	runs := b.kept.Runs()
	for _, run := range runs {
		if run.Failure == "" {
			trial, err := b.request.ReadTrial(ctx, run.Dir)
			if err != nil {
				return fmt.Errorf("the run in %s is damaged; delete it: %w", run.Dir, err)
			}
			b.request.Trials = append(b.request.Trials, trial)
		}
	}
	if len(runs) == 0 {
		return nil
	}
	search, err := b.weigh(ctx, runs)
	if err == nil {
		b.search.Store(search)
	}
	return err
}

// Guide saves what CI's runs show. If they are unsure, and runs on this machine have found the commit, it saves that.
func (b *Bisection) Guide(ctx context.Context) error {
	guided := b.Search()
	if guided.Verdict == bisect.Unsure {
		if err := b.Recall(ctx); err != nil || b.Search().Verdict != bisect.Found {
			b.search.Store(guided)
		}
	}
	return b.Conclude()
}

// Measure runs whichever commit tells most, until the search is sure or has had its runs. It resumes from the runs
// that these commands have had, and tells progress before each new one.
func (b *Bisection) Measure(ctx context.Context, commands Commands, maxRuns int, progress func()) (err error) {
	b.kept.Commands = store.BisectCommands{Run: commands.Run, Setup: commands.Setup}
	b.commands.Store(new(b.kept.Commands))
	b.search.Store(bisect.Question{Commits: b.commits}.Weigh(nil))
	if err := b.Recall(ctx); err != nil {
		return err
	}
	runner, err := measure.Open(b.dir, commands)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, runner.Close()) }()
	for b.Search().Next != nil && b.Search().Runs < maxRuns {
		progress()
		if err := b.measureNext(ctx, runner); err != nil {
			return err
		}
	}
	return b.Conclude()
}

func (b *Bisection) measureNext(ctx context.Context, runner *measure.Runner) error {
	run := store.KeptRun{Commit: b.Search().Next.SHA}
	trial, dir, err := measureOnce(ctx, runner, run.Commit, b.request)
	var search *bisect.Search
	if err == nil {
		run.Dir = dir
		b.request.Trials = append(b.request.Trials, trial)
		if search, err = b.weigh(ctx, append(b.kept.Runs(), run)); err != nil {
			b.request.Trials = b.request.Trials[:len(b.request.Trials)-1]
		}
	}
	isEnd := run.Commit == b.commits[0].SHA || run.Commit == b.commits[len(b.commits)-1].SHA
	switch failure := failureIn(err); {
	case failure != nil && isEnd:
		return fmt.Errorf("both ends must be measured, and at %s %w", model.ShortCommit(run.Commit), err)
	case failure != nil:
		run = store.KeptRun{Commit: run.Commit, Failure: failure.Summary()}
		search, err = b.weigh(ctx, append(b.kept.Runs(), run))
	}
	if err != nil {
		return err
	}
	b.search.Store(search)
	return b.kept.Keep(run)
}

// weigh reads the request's trials, which are those of the runs that did not fail.
// It returns a *measure.Failure if the last of them has none of the series.
func (b *Bisection) weigh(ctx context.Context, kept []store.KeptRun) (*bisect.Search, error) {
	read, err := b.project.readSeries(ctx, b.request)
	if err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(eachLoad(read.Rows()), func(row *model.Row) bool { return len(row.Series().Trials) == 0 })
	question := bisect.Question{Commits: b.commits}
	var values []map[string]float64
	question.Series, values = bisect.InTrials(b.incident, rows, len(b.request.Trials))
	runs := make([]bisect.Run, len(kept))
	for n, run := range kept {
		runs[n] = bisect.Run{Commit: run.Commit, Failure: run.Failure}
		if run.Failure == "" {
			runs[n].Values, values = values[0], values[1:]
		}
	}
	if last := runs[len(runs)-1]; last.Failure == "" && len(last.Values) == 0 {
		return nil, &measure.Failure{Cause: lacking(question.Series, rows)}
	}
	return question.Weigh(runs), nil
}

func lacking(wanted []bisect.Series, rows []*model.Row) string {
	const shown = 3
	names := words.Each(wanted, func(series bisect.Series) string { return series.Name })
	others := words.Each(rows, (*model.Row).SeriesName)
	return fmt.Sprintf("--run gave no value of %s; it measures %s",
		cmp.Or(words.Some(names, shown, ", "), "any series"), cmp.Or(words.Some(others, shown, ", "), "nothing"))
}
