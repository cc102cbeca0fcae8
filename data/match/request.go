// Package match attaches baselines to series, and so makes rows.
package match

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/series"
)

// Request says what to read and how to judge it.
type Request struct {
	Config *config.Config
	config.Inputs
	Progress *results.Progress // optional
	// CommonResultsOnly and AsOf are those of a series.Query.
	CommonResultsOnly bool
	AsOf              string
	// Trials and NoHistory are too.
	Trials    []series.Trial
	NoHistory bool
	// EverySeries gives a row to the series that have no baseline too, but for a harness's bookkeeping.
	EverySeries bool
	// EachSeriesAlone saves the search for steps in whole suites, for a caller that makes its own.
	EachSeriesAlone bool
}

func (r Request) query() series.Query {
	return series.Query{
		Config:            r.Config,
		Inputs:            r.Inputs,
		Progress:          r.Progress,
		CommonResultsOnly: r.CommonResultsOnly,
		AsOf:              r.AsOf,
		Trials:            r.Trials,
		NoHistory:         r.NoHistory,
	}
}

// NewScanner lists some results, to be read as the flags and the configuration say.
func (r Request) NewScanner(ctx context.Context, paths []string, first ...results.Format) (*results.Scanner, error) {
	return r.query().NewScanner(ctx, paths, first...)
}

// ReadTrial reads a file or a folder as the next of the request's Trials.
func (r Request) ReadTrial(ctx context.Context, location string) (series.Trial, error) {
	return r.query().ReadTrial(ctx, location, len(r.Trials))
}

// BaselinePaths returns the flags' baselines, or else the configuration's.
func (r Request) BaselinePaths() []string {
	if len(r.Baselines) > 0 {
		return r.Baselines
	}
	return r.Config.Baselines
}

// HasResultsFor reports whether the place that a model reads its results from is there.
func (r Request) HasResultsFor(modelName string) bool {
	return slices.ContainsFunc(r.query().ResultPaths(r.Config.ModelNamed(modelName)), paths.Exists)
}

// ErrNoBaselines marks a request that names no baselines.
var ErrNoBaselines = errors.New("no baselines are named; " +
	"give --baselines PATH, or set baselines in plumbline.toml " + series.HowToConfigure)

// Formats returns the syntaxes and layouts that the request's baseline files may have.
func (r Request) Formats() baseline.Formats { return formats.Baselines() }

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
