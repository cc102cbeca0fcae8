// Package match attaches baselines to series, and so makes rows.
package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/baseline/mapped"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/series"
	"plumbline/data/sides"
)

// Request says what to read and how to judge it.
type Request struct {
	series.Query
	// EverySeries gives a row to the series that have no baseline too, but for a harness's bookkeeping.
	EverySeries bool
	// EachSeriesAlone saves the search for steps in whole suites, for a caller that makes its own.
	EachSeriesAlone bool
}

// NewRequest returns the request of some flags, over a configuration.
func NewRequest(settings *config.Config, inputs config.Inputs) Request {
	return Request{Query: series.Query{Config: settings, Inputs: inputs, Progress: &results.Progress{}}}
}

// ReadTrial reads a file or a folder as the next of the request's Trials.
func (r Request) ReadTrial(ctx context.Context, location string) (series.Trial, error) {
	return r.Query.ReadTrial(ctx, location, len(r.Trials))
}

// BaselinePaths returns the flags' baselines, or else the configuration's.
func (r Request) BaselinePaths() []string { return r.Inputs.BaselinePaths(r.Config) }

// baselinePlaces also has the folders and files in which the layouts look.
func (r Request) baselinePlaces() []string {
	return slices.Concat(r.BaselinePaths(), r.Config.Roots(r.Config.LayoutMappings))
}

// NamesBaselines reports whether the flags, `baselines` or a [[layout]] name any.
func (r Request) NamesBaselines() bool { return len(r.baselinePlaces()) > 0 }

// Sides reads what an audit compares.
func (r Request) Sides() sides.Reader { return sides.Reader{Config: r.Config, Inputs: r.Inputs} }

// HasResultsFor reports whether the place that a model reads its results from is there.
func (r Request) HasResultsFor(modelName string) bool {
	return slices.ContainsFunc(r.ResultPaths(r.Config.ModelNamed(modelName)), paths.Exists)
}

// ErrNoBaselines marks a request that names no baselines.
var ErrNoBaselines = errors.New("no baselines are named; " +
	"give --baselines PATH, or set baselines in plumbline.toml " + series.HowToConfigure)

// Documents loads the request's baseline files.
func (r Request) Documents() ([]*baseline.Document, error) {
	if !r.NamesBaselines() && r.Config.Path != "" {
		const unnamed = "no baselines are named in %s; set baselines there, or finish its [[layout]] and remove " +
			"the # before each of its lines (docs/layouts.md), or give --baselines PATH"
		return nil, fmt.Errorf(unnamed, r.Config.Path)
	}
	if !r.NamesBaselines() {
		return nil, ErrNoBaselines
	}
	return r.Load(r.BaselinePaths())
}

// Load reads the baseline files in some paths, and those of the configuration's layouts.
// Where the flags name baselines, a layout reads only what is among them.
func (r Request) Load(roots []string) ([]*baseline.Document, error) {
	declared, err := mapped.Files(baseline.Disk{}, r.Config.Home(), r.Config.LayoutMappings)
	if len(r.Baselines) > 0 {
		declared = baseline.Within(baseline.Disk{}, declared, roots...)
	} else if err != nil {
		return nil, err
	}
	return formats.Baselines().Load(roots, declared...)
}
