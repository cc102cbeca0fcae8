package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"plumbline/data/buildkite"
	"plumbline/data/config"
	"plumbline/data/fetch"
	"plumbline/data/github"
	"plumbline/data/web"
	"plumbline/model/words"
)

// Fetcher files the builds of CI services among the results.
type Fetcher struct{ *Project }

// Fetching asks for the builds of every [[fetch]].
type Fetching struct {
	Env web.Environment
	Now time.Time
	// Progress, if set, hears how far each has come.
	Progress func(name string, progress fetch.Progress)
}

// Fetched is the outcome of one [[fetch]].
type Fetched struct {
	fetch.Outcome
	Name, Results string
	Since         time.Time
	// Unconfigured means that nothing names Results, so other commands will not look there.
	Unconfigured bool
}

// fetchedWeeks is how far back a fetch goes without --from, as the history does.
const fetchedWeeks = 12

// Fetch goes on to the next [[fetch]] when one fails. Even with an error, it returns what was filed.
func (f Fetcher) Fetch(ctx context.Context, fetching Fetching) ([]Fetched, error) {
	request := f.request()
	if len(request.Config.Fetches) == 0 {
		return nil, errors.New("nothing says what to fetch; add a [[fetch]] to plumbline.toml, as docs/github.md shows")
	}
	folder, unconfigured, err := resultsFolder(request)
	if err != nil {
		return nil, err
	}
	since := fetching.Now.UTC().AddDate(0, 0, -7*fetchedWeeks).Truncate(24 * time.Hour)
	if from := f.Inputs.From; from != 0 {
		since = from.Time()
	}
	var all []Fetched
	var faults []error
	for _, source := range request.Config.Fetches {
		fetched := Fetched{Name: source.Name(), Results: folder, Since: since, Unconfigured: unconfigured}
		source.Hardware = cmp.Or(strings.TrimSpace(f.Inputs.Hardware), source.Hardware)
		faults = append(faults, fetched.run(ctx, source, request.Config.Git.Branch, fetching))
		if fetched.Listed > 0 {
			all = append(all, fetched)
		}
	}
	return all, errors.Join(faults...)
}

func (f *Fetched) run(ctx context.Context, source config.Fetch, branch string, fetching Fetching) error {
	service, builds, err := serviceOf(ctx, source, branch, fetching.Env)
	if err != nil {
		return err
	}
	request := fetch.Request{
		Service:  service,
		Name:     f.Name,
		Patterns: source.Artifacts,
		Hardware: source.Hardware,
		Since:    f.Since,
		Results:  f.Results,
		AtOnce:   fetch.AtOnce,
	}
	if fetching.Progress != nil {
		request.Progress = func(progress fetch.Progress) { fetching.Progress(f.Name, progress) }
	}
	f.Outcome, err = fetch.Run(ctx, request)
	switch {
	case err != nil:
		return err
	case f.Listed == 0:
		return fmt.Errorf("%s has no finished %s since %s; check [[fetch]] and [git] branch, or give an earlier --from",
			f.Name, builds, f.Since.Format(time.DateOnly))
	case f.Empty == f.Listed && len(f.Expired) == 0:
		remedy := "check `artifacts` under [[fetch]]"
		if len(f.Unmatched) > 0 {
			remedy += " against names such as " + words.Clean(strings.Join(f.Unmatched, ", "))
		}
		patterns := strings.Join(source.Artifacts, " or ")
		return fmt.Errorf("no build of %s still has an artifact that matches %s; %s", f.Name, patterns, remedy)
	}
	var faults []error
	for _, failure := range f.Failed {
		faults = append(faults, fmt.Errorf("build %d of %s was not filed: %w", failure.ID, f.Name, failure.Err))
	}
	return errors.Join(faults...)
}

// serviceOf also says which builds count, as "scheduled build of main".
func serviceOf(
	ctx context.Context, source config.Fetch, branch string, env web.Environment,
) (service fetch.Service, builds string, err error) {
	if source.Buildkite != "" {
		pipeline, err := buildkite.Connect(env, source.Buildkite)
		if err != nil {
			return nil, "", err
		}
		pipeline.Branch = cmp.Or(branch, "main")
		pipeline.Message = source.Message
		if source.Message != "" {
			return pipeline, fmt.Sprintf("build of %s whose message has %q", pipeline.Branch, source.Message), nil
		}
		return pipeline, "scheduled build of " + pipeline.Branch, nil
	}
	client, err := github.ConnectTo(ctx, env, source.GitHub)
	if err == nil && branch == "" {
		branch, err = client.DefaultBranch(ctx)
	}
	builds = "run of " + branch + " for a schedule, a push or a dispatch"
	return github.Workflow{Client: client, File: source.Workflow, Branch: branch}, builds, err
}
