// Package series turns results into series, each with its key, unit and direction. It knows no baseline file.
package series

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
)

// Query says which results to read, and how.
type Query struct {
	Config *config.Config
	config.Inputs
	Progress *results.Progress // optional
	// CommonResultsOnly keeps Results from replacing a model's own, even where Models names it.
	CommonResultsOnly bool
	// AsOf, if set, names the last build to read, by its id, its commit or its day.
	AsOf string
	// Trials are read beside history, or with NoHistory in its place.
	Trials    []Trial
	NoHistory bool

	isTrial bool // what is read is a trial
}

// HowToConfigure ends a message about something that the configuration lacks.
const HowToConfigure = "(`plumbline init` writes one; `plumbline demo` needs neither)"

// ErrNoResults marks a query that names no results.
var ErrNoResults = errors.New("no results are named; " +
	"give --results PATH, or set results in plumbline.toml " + HowToConfigure)

// ResultPaths returns where a model's results are. Its own replace the common ones,
// unless the flags name both the model and the results.
func (q Query) ResultPaths(m config.Model) []string {
	switch {
	case q.NoHistory:
		return nil
	case len(q.Results) > 0 && (len(m.Results) == 0 || len(q.Models) > 0 && !q.CommonResultsOnly):
		return q.Results
	case len(m.Results) > 0:
		return m.Results
	}
	return q.Config.ResultPaths()
}

// repository is the folder whose git history orders the builds; "" if there is none.
func (q Query) repository() string {
	return cmp.Or(q.Repo, q.Config.Git.Repo, paths.WorkTree(q.Config.Home()))
}

// CanonicalHardware resolves an alias: the configuration's, or else a built-in one.
func (q Query) CanonicalHardware(label string) string {
	return cmp.Or(q.Config.Hardware.Alias(label), formats.Baselines().HardwareAlias(label), label)
}

// NewScanner lists some results, to be read as the flags and the configuration say.
// The configuration's common results take in the files of each [[source]]; any others, only those that they hold.
func (q Query) NewScanner(ctx context.Context, paths []string, first ...results.Format) (*results.Scanner, error) {
	reading := q.Read.Over(q.Config.Read)
	options := results.Options{DateOrder: reading.DateOrder, Decimal: reading.Mark(), Branch: q.Config.Git.Branch}
	options.MaxFailedPct = reading.MaxFailed()
	options.IgnoredColumn = q.Config.Read.IgnoreColumns.Matches
	options.SplitBy = q.Config.Read.SplitBy
	options.IsTrial = q.isTrial
	declared := formats.Sources(q.Config)
	known := slices.Concat(first, []results.Format{declared.Format()}, formats.Results())
	if !slices.Equal(paths, q.Config.ResultPaths()) {
		return results.NewScanner(ctx, paths, known, options)
	}
	scanner, err := results.NewScanner(ctx, q.Config.Results, known, options)
	if err == nil {
		declared.AddTo(scanner)
	}
	return scanner, err
}
