package app

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/triage"
)

// suspectFinder reads a repository's history once, and only if an incident needs it.
type suspectFinder struct {
	settings *config.Config
	history  func() (*git.History, error)
}

// newSuspectFinder looks in the repository that --repo names, or else in the configuration's.
func newSuspectFinder(repoFlag string, settings *config.Config) suspectFinder {
	repo := cmp.Or(repoFlag, settings.Git.Repo, settings.Home())
	read := func() (*git.History, error) {
		if _, err := os.Stat(repo); err != nil || repoFlag+settings.Git.Repo == "" && git.WorkTree(repo) == "" {
			return nil, fmt.Errorf("%q is in no git repository", paths.Portable(repo))
		}
		return git.ReadHistory(repo)
	}
	return suspectFinder{settings: settings, history: sync.OnceValues(read)}
}

// freeze notes in a fresh plan the suspects of each of its incidents.
func (f suspectFinder) freeze(plan *review.Review) {
	plan.Suspects = nil
	for _, incident := range triage.Examine(plan.Rows()).Incidents {
		plan.Suspects = append(plan.Suspects, f.find(incident))
	}
}

// refreeze is freeze for a refresh. It keeps the earlier suspects where this machine's repository gives none.
func (f suspectFinder) refreeze(plan, before *review.Review) {
	f.freeze(plan)
	for i, suspects := range plan.Suspects {
		same := func(old model.Suspects) bool { return old.Between == suspects.Between }
		if at := slices.IndexFunc(before.Suspects, same); at >= 0 && suspects.By == "" {
			plan.Suspects[i] = before.Suspects[at]
		}
	}
}

// mostSuspects keeps a long gap between two builds from swelling a review.
const mostSuspects = 500

func (f suspectFinder) find(incident *triage.Incident) model.Suspects {
	suspects := model.Suspects{Between: incident.Keys()}
	history, err := f.history()
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n")
		suspects.Note = fmt.Sprintf("no suspects: %s; give --repo, or set repo under [git]",
			strings.TrimPrefix(cause, "fatal: "))
		return suspects
	}
	by, between := model.ByDate, betweenTimes
	if incident.Previous.Commit != "" && incident.Build.Commit != "" {
		by, between = model.ByCommit, betweenCommits
	}
	from, to, err := between(history, incident.Previous, incident.Build)
	if err != nil {
		suspects.Note = "no suspects: " + err.Error()
		return suspects
	}
	suspects.By = by
	if from == to {
		suspects.Note = "no commit lies between the two builds, so look at the machine and the dependencies"
		if by == model.ByDate && to == 0 {
			newest := model.DateOf(history.Commits[0].Time)
			suspects.Note = "the repository has no commit after " + newest.String() + "; fetch it, " +
				"or if it is up to date, look at the machine and the dependencies"
		}
		return suspects
	}
	suspects.Commits = f.describe(history, from, to, incident.Models())
	if len(suspects.Commits) > mostSuspects {
		suspects.Note = fmt.Sprintf("these are the first %d of %d commits", mostSuspects, len(suspects.Commits))
		suspects.Commits = suspects.Commits[:mostSuspects]
	}
	return suspects
}

var errShallow = errors.New("the repository is a shallow clone that does not reach the last good build; " +
	"run `git fetch --unshallow`, or check out with fetch-depth: 0")

// betweenCommits returns the range of the history that the bad build has and the good one lacks.
func betweenCommits(history *git.History, good, bad *model.Build) (from, to int, err error) {
	from, _ = history.Place(bad.Commit)
	to, exact := history.Place(good.Commit)
	switch {
	case good.Commit == bad.Commit:
		return 0, 0, nil
	case to < 0 && history.Cut:
		return 0, 0, errShallow
	case from < 0 || to < 0:
		missing := good.Commit
		if from < 0 {
			missing = bad.Commit
		}
		return 0, 0, fmt.Errorf("the repository's HEAD does not hold the commit %s; fetch it, or check --repo", missing)
	case from > to:
		return 0, 0, errors.New("the first bad build ran an older commit than the last good one")
	case !exact:
		to++ // the merge that brought the good commit may have brought more
	}
	return from, to, nil
}

// betweenTimes returns the range of the history that was committed between the builds' first runs.
func betweenTimes(history *git.History, good, bad *model.Build) (from, to int, err error) {
	firstBy := func(build *model.Build) int {
		start := cmp.Or(build.Start, build.Date.Time().Unix())
		at := slices.IndexFunc(history.Commits, func(c git.Commit) bool { return c.Time.Unix() <= start })
		if at < 0 {
			return len(history.Commits)
		}
		return at
	}
	from, to = firstBy(bad), firstBy(good)
	switch {
	case to == len(history.Commits) && history.Cut:
		return 0, 0, errShallow
	case from == len(history.Commits):
		return 0, 0, errors.New("the repository's history begins after these builds; check --repo")
	}
	return from, max(from, to), nil
}

// describe lists the commits from..to, with those that touch the paths of some models first.
func (f suspectFinder) describe(history *git.History, from, to int, models []string) []model.Commit {
	var commits []model.Commit
	for _, c := range history.Commits[from:to] {
		commit := model.Commit{SHA: c.SHA, Title: c.Title, Author: c.Author, Date: model.DateOf(c.Time)}
		commits = append(commits, commit)
	}
	for _, m := range f.settings.Models {
		if len(m.Paths) == 0 || !slices.Contains(models, m.Name) {
			continue
		}
		touching, _ := history.Touching(from, to, m.Paths) // paths only order the list
		for i, commit := range commits {
			if touching[commit.SHA] {
				commits[i].Touches = append(commits[i].Touches, m.Name)
			}
		}
	}
	touches := func(commit model.Commit) int { return min(1, len(commit.Touches)) }
	slices.SortStableFunc(commits, func(a, b model.Commit) int { return touches(b) - touches(a) })
	return commits
}
