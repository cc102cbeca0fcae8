// Package match joins configuration, baseline files and results into rows.
package match

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/results"
)

// Request says what to read and how to judge it.
type Request struct {
	Config *config.Config
	config.Inputs
	Progress *results.Progress // optional
	// CommonResultsOnly keeps Results from replacing a model's own, even where Models names it.
	CommonResultsOnly bool
	// Repo, if set, has the commits that were measured, in place of [git] repo.
	Repo string
	// AsOf, if set, names the newest build to read, by its id, its commit or its day.
	AsOf string
	// EverySeries gives a row to the series that have no baseline too, but for a harness's bookkeeping.
	EverySeries bool
	// EachSeriesAlone saves the search for steps in whole suites, for a caller that makes its own.
	EachSeriesAlone bool
}

// BaselinePaths returns the flags' baselines, or else the configuration's.
func (r Request) BaselinePaths() []string {
	if len(r.Baselines) > 0 {
		return r.Baselines
	}
	return r.Config.Baselines
}

// repository is the folder whose git history orders the builds; "" if there is none.
func (r Request) repository() string {
	return cmp.Or(r.Repo, r.Config.Git.Repo, git.WorkTree(r.Config.Home()))
}

const howToConfigure = "(`plumbline init` writes one; `plumbline demo` needs neither)"

// ErrNoResults marks a request that names no results.
var ErrNoResults = errors.New("no results are named; " +
	"give --results PATH, or set results in plumbline.toml " + howToConfigure)

// resultPaths returns where a model's results are. Its own replace the common ones,
// unless the flags name both the model and the results.
func (r Request) resultPaths(m config.Model) []string {
	switch {
	case len(r.Results) > 0 && (len(m.Results) == 0 || len(r.Models) > 0 && !r.CommonResultsOnly):
		return r.Results
	case len(m.Results) > 0:
		return m.Results
	}
	return r.Config.ResultPaths()
}

// HasResultsFor reports whether the place that a model reads its results from is there.
func (r Request) HasResultsFor(modelName string) bool {
	return slices.ContainsFunc(r.resultPaths(settingsOf(modelName, r.Config)), paths.Exists)
}

// NewScanner lists some results, to be read as the flags and the configuration say.
// The configuration's common results take in the files of each [[source]]; any others, only those that they hold.
func (r Request) NewScanner(ctx context.Context, paths []string, first ...results.Format) (*results.Scanner, error) {
	reading := r.Read.Over(r.Config.Read)
	options := results.Options{DateOrder: reading.DateOrder, Decimal: reading.Mark(), Branch: r.Config.Git.Branch}
	options.MaxFailedPct = reading.MaxFailed()
	options.IgnoredColumn = r.Config.Read.IgnoreColumns.Matches
	declared := formats.Sources(r.Config)
	known := slices.Concat(first, []results.Format{declared}, formats.Results())
	if !slices.Equal(paths, r.Config.ResultPaths()) {
		return results.NewScanner(ctx, paths, known, options)
	}
	scanner, err := results.NewScanner(ctx, r.Config.Results, known, options)
	if err == nil {
		declared.AddTo(scanner)
	}
	return scanner, err
}

// ErrNoBaselines marks a request that names no baselines.
var ErrNoBaselines = errors.New("no baselines are named; " +
	"give --baselines PATH, or set baselines in plumbline.toml " + howToConfigure)

// Formats returns the syntaxes and layouts that the request's baseline files may have.
func (r Request) Formats() baseline.Formats { return formats.Baselines() }

// Documents loads the request's baseline files.
func (r Request) Documents() ([]*baseline.Document, error) {
	if !r.NamesBaselines() {
		return nil, ErrNoBaselines
	}
	return r.Load(r.BaselinePaths())
}
