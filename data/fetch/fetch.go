package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"plumbline/model/words"
)

// AtOnce is how many requests are best made at a time. GitHub allows 100.
const AtOnce = 8

// mostFailures is how many builds the service may fail on before the rest are given up.
const mostFailures = 3

// Request asks for the builds of one service.
type Request struct {
	Service Service
	// Name tells this service's builds from another's with the same numbers.
	Name string
	// Patterns choose the artifacts. ** stands for any folders.
	Patterns []string
	Hardware string
	Since    time.Time
	// Results is the folder to file them in.
	Results string
	AtOnce  int
	// Progress, if set, is called as the work goes on, by one goroutine at a time.
	Progress func(Progress)
}

// Progress counts the builds that were not here before, and the files so far.
type Progress struct{ Done, Builds, Files int }

// Outcome says what became of each build. The lists are in the order of the builds' ids.
type Outcome struct {
	// Listed counts the service's builds, and Present those that an earlier fetch filed.
	Listed, Present int
	Filed           []Filed
	// Empty counts the builds that have nothing to file.
	Empty   int
	Expired []Expired
	Failed  []Failure
	// Unmatched are the names of some artifacts that no pattern matched.
	Unmatched []string
}

// Filed is a build that is now among the results.
type Filed struct {
	Build
	Files int
}

// Expired names the artifacts of a build that the service no longer has.
type Expired struct {
	Build
	Names []string
}

// Failure is a build that was not filed.
type Failure struct {
	Build
	Err error
}

// fetcher is one call of Run.
type fetcher struct {
	Request
	shelf    *shelf
	requests *semaphore.Weighted

	mutex    sync.Mutex
	outcome  Outcome
	progress Progress
	failures int // that were the service's, and no artifact's
}

// Run files each build that is not here yet, the newest first. A build appears whole or not at all,
// so after an error or an interruption another Run does the rest.
func Run(ctx context.Context, request Request) (Outcome, error) {
	builds, err := request.Service.Builds(ctx, request.Since)
	if err != nil || len(builds) == 0 {
		return Outcome{}, err
	}
	// A build that ends while the pages are read moves the others along, and one is listed twice.
	slices.SortFunc(builds, func(a, b Build) int { return cmp.Compare(b.ID, a.ID) })
	builds = slices.CompactFunc(builds, func(a, b Build) bool { return a.ID == b.ID })
	f := &fetcher{Request: request, requests: semaphore.NewWeighted(int64(request.AtOnce))}
	if f.shelf, err = openShelf(request); err != nil {
		return Outcome{}, err
	}
	defer f.shelf.close()
	f.outcome.Listed = len(builds)
	builds = slices.DeleteFunc(builds, f.wasFetched)
	f.progress.Builds = len(builds)

	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(request.AtOnce)
	for _, build := range builds {
		group.Go(func() error { return f.noteEnd(groupCtx, build, f.fetch(groupCtx, build)) })
	}
	err = group.Wait()
	slices.SortFunc(f.outcome.Filed, func(a, b Filed) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(f.outcome.Expired, func(a, b Expired) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(f.outcome.Failed, func(a, b Failure) int { return cmp.Compare(a.ID, b.ID) })
	return f.outcome, err
}

func (f *fetcher) wasFetched(build Build) bool {
	switch {
	case !f.shelf.hasSeen(build):
		return false
	case f.shelf.holds(build):
		f.outcome.Present++
	default:
		f.outcome.Empty++
	}
	return true
}

// note changes the outcome or the progress, and reports the latter.
func (f *fetcher) note(change func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	change()
	if f.Progress != nil {
		f.Progress(f.progress)
	}
}

// noteEnd returns an error only to stop the other builds.
func (f *fetcher) noteEnd(ctx context.Context, build Build, err error) (stop error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	f.note(func() {
		f.progress.Done++
		if err == nil {
			return
		}
		if _, isDamage := errors.AsType[damage](err); !isDamage {
			f.failures++
		}
		if f.failures >= mostFailures {
			stop = err
			return
		}
		f.outcome.Failed = append(f.outcome.Failed, Failure{Build: build, Err: err})
	})
	return stop
}

// inTurn waits for a free request. Turns are given in the order of asking, so builds end one after another.
func (f *fetcher) inTurn(ctx context.Context, work func() error) error {
	if err := f.requests.Acquire(ctx, 1); err != nil {
		return err
	}
	defer f.requests.Release(1)
	return work()
}

func (f *fetcher) fetch(ctx context.Context, build Build) error {
	var artifacts []Artifact
	err := f.inTurn(ctx, func() (err error) {
		artifacts, err = f.Service.Artifacts(ctx, build)
		return err
	})
	if err != nil {
		return err
	}
	draft := f.shelf.draft(build)
	expired, err := f.download(ctx, f.matching(artifacts), draft)
	if err != nil {
		return err
	}
	// What an earlier fetch filed is never traded for less.
	isFiled := draft.count() > 0 && (len(expired) == 0 || !f.shelf.holds(build))
	if isFiled {
		err = f.shelf.put(build, draft)
	} else {
		err = f.shelf.passOver(build)
	}
	if err != nil {
		return err
	}
	f.note(func() {
		switch {
		case isFiled:
			f.outcome.Filed = append(f.outcome.Filed, Filed{Build: build, Files: draft.count()})
		case f.shelf.holds(build):
			f.outcome.Present++
		default:
			f.outcome.Empty++
		}
		if len(expired) > 0 {
			f.outcome.Expired = append(f.outcome.Expired, Expired{Build: build, Names: expired})
		}
	})
	return nil
}

func (f *fetcher) matching(artifacts []Artifact) []Artifact {
	const mostExamples = 3
	return slices.DeleteFunc(artifacts, func(artifact Artifact) bool {
		matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, artifact.Name) }
		if slices.ContainsFunc(f.Patterns, matches) {
			return false
		}
		f.note(func() {
			if len(f.outcome.Unmatched) < mostExamples && !slices.Contains(f.outcome.Unmatched, artifact.Name) {
				f.outcome.Unmatched = append(f.outcome.Unmatched, artifact.Name)
			}
		})
		return true
	})
}

// download writes the artifacts to a draft, and names those that have expired.
func (f *fetcher) download(ctx context.Context, artifacts []Artifact, draft *draft) (expired []string, err error) {
	folders := folderNames(artifacts)
	group, ctx := errgroup.WithContext(ctx)
	for _, artifact := range artifacts {
		group.Go(func() error {
			files := 0
			err := f.inTurn(ctx, func() error {
				download, err := verified(ctx, artifact)
				if err == nil {
					files, err = draft.add(folders[artifact.Folder], download)
				}
				return err
			})
			if err != nil && !errors.Is(err, ErrExpired) {
				return fmt.Errorf("%s: %w", words.Clean(artifact.Name), err)
			}
			f.note(func() {
				f.progress.Files += files
				if err != nil {
					expired = append(expired, artifact.Name)
				}
			})
			return nil
		})
	}
	err = group.Wait()
	slices.Sort(expired)
	return expired, err
}
