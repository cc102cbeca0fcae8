package app

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
)

// commitFinder reads a repository's history once, and only if an incident needs it.
type commitFinder struct {
	settings *config.Config
	history  func() (*git.History, error)
}

// commitFinder looks in the repository that --repo names, or else in the configuration's.
func (p *Project) commitFinder() commitFinder {
	named := cmp.Or(p.Inputs.Repo, p.Config.Git.Repo)
	repo := cmp.Or(named, p.Config.Home())
	read := func() (*git.History, error) {
		if !paths.Exists(repo) || named == "" && paths.WorkTree(repo) == "" {
			return nil, fmt.Errorf("%q is in no git repository", paths.Public(repo))
		}
		history, err := git.In(repo).History()
		if err != nil { // the note is published, and git's own words may spell paths in full
			return nil, fmt.Errorf("`git log` fails in %q", paths.Public(repo))
		}
		return history, nil
	}
	return commitFinder{settings: p.Config, history: sync.OnceValues(read)}
}

// find returns the commits of some incidents, and those of their recoveries.
func (f commitFinder) find(incidents []*incident.Incident) []model.CommitRange {
	var ranges []model.CommitRange
	for _, i := range incidents {
		causes := f.between(i.Previous, i.Build, i.Models())
		if fix := i.Recovery(); fix != nil {
			fixes := f.between(fix.Previous, fix.Build, i.Models())
			markReverts(fixes.List, causes.List)
			ranges = append(ranges, likeliestFirst(fixes))
		}
		ranges = append(ranges, likeliestFirst(causes))
	}
	return ranges
}

// freeze notes in a fresh plan the commits of each of its incidents.
// Where this machine's repository gives none, it keeps those that were found before.
func (f commitFinder) freeze(plan *review.Review, before []model.CommitRange) {
	plan.Commits = f.find(plan.Judge().Incidents)
	for i, commits := range plan.Commits {
		same := func(old model.CommitRange) bool { return old.Between == commits.Between }
		if at := slices.IndexFunc(before, same); at >= 0 && commits.By == "" {
			plan.Commits[i] = before[at]
		}
	}
}

func markReverts(fixes, causes []model.Commit) {
	for i, fix := range fixes {
		if at := slices.IndexFunc(causes, func(c model.Commit) bool { return c.RevertedBy == fix.SHA }); at >= 0 {
			fixes[i].Reverts = causes[at].SHA
		}
	}
}

func likeliestFirst(commits model.CommitRange) model.CommitRange {
	slices.SortStableFunc(commits.List, func(a, b model.Commit) int { return a.Rank() - b.Rank() })
	if len(commits.List) > mostCommits {
		commits.Note = fmt.Sprintf("these are the first %d of %d commits", mostCommits, len(commits.List))
		commits.List = commits.List[:mostCommits]
	}
	return commits
}

// mostCommits keeps a long gap between two builds from swelling a review.
const mostCommits = 500

// between lists the commits that the last of two builds has and the first lacks.
func (f commitFinder) between(first, last *model.Build, models []string) model.CommitRange {
	commits := model.CommitRange{Between: [2]string{first.ExactKey(), last.ExactKey()}}
	history, err := f.history()
	if err != nil {
		commits.Note = fmt.Sprintf("no commits: %v; give --repo, or set repo under [git]", err)
		return commits
	}
	from, to, err := rangeOf(history, first, last)
	if err != nil {
		commits.Note = "no commits: " + err.Error()
		return commits
	}
	commits.By = model.ByCommit
	if first.Commit == "" || last.Commit == "" {
		commits.By = model.ByDate
	}
	if from == to {
		commits.Note = "no commit lies between the two builds, so look at the machine and the dependencies"
		if commits.By == model.ByDate && to == 0 {
			newest := model.DateOf(history.Commits[0].Time)
			commits.Note = "the repository has no commit after " + newest.String() + "; fetch it, " +
				"or if it is up to date, look at the machine and the dependencies"
		}
		return commits
	}
	commits.List = f.describe(history, from, to, models)
	return commits
}

var errShallow = errors.New("the repository is a shallow clone that does not reach the last good build; " +
	"run `git fetch --unshallow`, or check out with fetch-depth: 0")

// rangeOf returns the range of the history that the bad build has and the good one lacks.
func rangeOf(history *git.History, good, bad *model.Build) (from, to int, err error) {
	if good.Commit == "" || bad.Commit == "" {
		return betweenTimes(history, good, bad)
	}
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
		at := slices.IndexFunc(history.Commits, func(c git.Commit) bool { return c.Time.Unix() <= build.RanAt() })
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

// describe lists the commits from..to, with what makes each more or less likely to have moved some models.
func (f commitFinder) describe(history *git.History, from, to int, models []string) []model.Commit {
	var commits []model.Commit
	changed, revertedBy := history.Changed(from, to), history.Reverts(from, to)
	isCode := func(file string) bool { return !documentation.MatchString(file) }
	for _, c := range history.Commits[from:to] {
		commit := model.Commit{SHA: c.SHA, Title: c.Title, Author: c.Author, Date: model.DateOf(c.Time)}
		commit.OnlyDocs = len(changed[c.SHA]) > 0 && !slices.ContainsFunc(changed[c.SHA], isCode)
		commit.RevertedBy = revertedBy[c.SHA]
		commits = append(commits, commit)
	}
	for _, m := range f.settings.Models {
		if len(m.Paths) == 0 || !slices.Contains(models, m.Name) {
			continue
		}
		touched := history.Changed(from, to, m.Paths...)
		for i, commit := range commits {
			if len(touched[commit.SHA]) > 0 {
				commits[i].Touches = append(commits[i].Touches, m.Name)
			}
		}
	}
	return commits
}

var documentation = regexp.MustCompile(`(?i)^docs?/|\.(md|mdx|rst|adoc)$|(^|/)(readme|license|changelog)(\.txt)?$`)
