package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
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
	// Listed counts the service's builds. Present were filed by an earlier fetch, and Empty have nothing to file.
	Listed, Present, Empty int
	Filed, Expired, Failed []Result
	// Unmatched are the names of some artifacts that no pattern matched.
	Unmatched []string
}

// Result is what became of one build.
type Result struct {
	Build
	Files int      // that are now among the results
	Names []string // of the artifacts that have expired
	Err   error    // why it was not filed
}

// fetcher is one call of Run.
type fetcher struct {
	Request
	requests *semaphore.Weighted

	mutex     sync.Mutex
	progress  Progress
	unmatched []string
	failures  int // that were the service's, and no artifact's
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
	release, err := request.holdResults()
	if err != nil {
		return Outcome{}, err
	}
	defer release()
	f := &fetcher{Request: request, requests: semaphore.NewWeighted(int64(request.AtOnce))}
	unseen := slices.DeleteFunc(slices.Clone(builds), f.hasSeen)
	f.progress.Builds = len(unseen)
	results := map[int64]Result{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(request.AtOnce)
	for _, build := range unseen {
		group.Go(func() (stop error) {
			result := Result{Build: build}
			result.Files, result.Names, result.Err = f.fetch(ctx, build)
			f.note(func() {
				f.progress.Done++
				if _, isDamage := errors.AsType[damage](result.Err); result.Err != nil && !isDamage {
					f.failures++
				}
				if result.Err != nil && f.failures >= mostFailures {
					stop = result.Err
				} else if result.Err == nil || ctx.Err() == nil {
					results[build.ID] = result
				}
			})
			return cmp.Or(ctx.Err(), stop)
		})
	}
	err = group.Wait()
	return f.outcome(builds, results), err
}

// outcome takes the builds, the newest first, and the results of those that were fetched to their end.
func (f *fetcher) outcome(builds []Build, results map[int64]Result) Outcome {
	outcome := Outcome{Listed: len(builds), Unmatched: f.unmatched}
	for _, build := range slices.Backward(builds) {
		result := results[build.ID]
		switch {
		case result.Err != nil:
			outcome.Failed = append(outcome.Failed, result)
		case result.Files > 0:
			outcome.Filed = append(outcome.Filed, result)
		case f.holds(build):
			outcome.Present++
		case f.hasSeen(build):
			outcome.Empty++
		}
		if len(result.Names) > 0 {
			outcome.Expired = append(outcome.Expired, result)
		}
	}
	return outcome
}

// note changes what the goroutines share, and reports the progress.
func (f *fetcher) note(change func()) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	change()
	if f.Progress != nil {
		f.Progress(f.progress)
	}
}

// inTurn waits for a free request. Turns are given in the order of asking, so builds end one after another.
func (f *fetcher) inTurn(ctx context.Context, work func() error) error {
	if err := f.requests.Acquire(ctx, 1); err != nil {
		return err
	}
	defer f.requests.Release(1)
	return work()
}

// fetch files a build, and names those of its artifacts that have expired.
func (f *fetcher) fetch(ctx context.Context, build Build) (files int, expired []string, err error) {
	var artifacts []Artifact
	err = f.inTurn(ctx, func() (err error) {
		artifacts, err = f.Service.Artifacts(ctx, build)
		return err
	})
	if err != nil {
		return 0, nil, err
	}
	artifacts = slices.DeleteFunc(artifacts, f.isUnwanted)
	folders := folderNames(artifacts)
	group, ctx := errgroup.WithContext(ctx)
	for _, artifact := range artifacts {
		group.Go(func() error {
			return f.inTurn(ctx, func() error {
				written, err := save(ctx, artifact, filepath.Join(f.draft(build), folders[artifact.Folder]))
				if err != nil && !errors.Is(err, ErrExpired) {
					return fmt.Errorf("%s: %w", words.Clean(artifact.Name), err)
				}
				f.note(func() {
					files += written
					f.progress.Files += written
					if err != nil {
						expired = append(expired, artifact.Name)
					}
				})
				return nil
			})
		})
	}
	if err := group.Wait(); err != nil {
		return 0, nil, err
	}
	slices.Sort(expired)
	// What an earlier fetch filed is never traded for less.
	if files == 0 || len(expired) > 0 && f.holds(build) {
		return 0, expired, f.passOver(build)
	}
	return files, expired, f.put(build)
}

func (f *fetcher) isUnwanted(artifact Artifact) bool {
	const mostExamples = 3
	matches := func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, artifact.Name) }
	if slices.ContainsFunc(f.Patterns, matches) {
		return false
	}
	f.note(func() {
		if len(f.unmatched) < mostExamples && !slices.Contains(f.unmatched, artifact.Name) {
			f.unmatched = append(f.unmatched, artifact.Name)
		}
	})
	return true
}
