package series

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/config"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// Source is one set of result paths, which one or more models read.
type Source struct {
	Results []*results.Result

	paths   []string
	scanner *results.Scanner
}

// Archive is every result of the history, with its builds in order, and the window.
type Archive struct {
	Query
	Sources []*Source
	Window  model.Window

	since    model.Date // where the history starts; 0 for all of it
	history  *results.History
	counted  map[*model.Build]bool // the dated builds that may set the window
	builds   []*model.Build        // those, in order
	dates    []model.Date          // on which they ran, ascending
	older    []model.Date          // of the results that were not read, by their names
	undated  []string              // files whose runs have no date
	warnings []model.Warning

	onlyTrials *Source // of the models whose results are not here; nil without trials

	asOf         *model.Build    // the one that AsOf names, once it is read
	laterFolders map[string]bool // for each folder with runs, whether they are all after asOf
}

// Filter says which runs may set the window's end.
type Filter func(*results.Result) bool

// Read reads the results of some models. The zero Model stands for the common results.
func Read(ctx context.Context, query Query, models []config.Model, counts Filter) (*Archive, error) {
	a := &Archive{Query: query}
	if a.Progress == nil {
		a.Progress = &results.Progress{}
	}
	for _, m := range models {
		if err := a.addSource(ctx, m); err != nil {
			return nil, err
		}
	}
	if len(a.Sources) == 0 && len(a.Trials) > 0 {
		a.addTrials()
		return a, nil
	}
	if len(a.Sources) == 0 {
		return nil, ErrNoResults
	}
	if err := a.readHistory(ctx, counts); err != nil {
		return nil, err
	}
	for _, s := range a.Sources {
		a.warnings = slices.Concat(a.warnings, s.scanner.Warnings())
		if !a.windowHasResults() {
			if err := s.scanner.ListAll(ctx); err != nil { // to say which dates do have some
				return nil, err
			}
		}
	}
	a.older = a.unread()
	err := a.finishAsOf()
	a.addTrials()
	return a, err
}

// addSource lists a model's results, unless another model reads the same ones.
func (a *Archive) addSource(ctx context.Context, m config.Model) error {
	locations := a.ResultPaths(m)
	if len(locations) == 0 || a.SourceOf(m) != nil {
		return nil
	}
	// A model's own results are often on its owner's machine alone.
	if len(a.Models) == 0 && len(m.Results) > 0 && !slices.ContainsFunc(locations, paths.Exists) {
		command := "plumbline start --refresh --model " + words.ShellQuote(m.Name)
		message := fmt.Sprintf("skipped: the results of %s are not here; its owner can run `%s`", m.Name, command)
		warning := model.Warning{File: filepath.ToSlash(locations[0]), Message: message, Skipped: true}
		a.warnings = append(a.warnings, warning)
		return nil
	}
	scanner, err := a.NewScanner(ctx, locations)
	if err != nil {
		return err
	}
	a.Sources = append(a.Sources, &Source{paths: locations, scanner: scanner})
	return nil
}

// readHistory finds the window and reads back to the history's start.
// File names give a first guess at the window; the runs then say whether to go further back.
func (a *Archive) readHistory(ctx context.Context, counts Filter) error {
	end := a.To
	if unread := a.unread(); end == 0 && len(unread) > 0 {
		end = unread[len(unread)-1]
	}
	a.since = a.historyStart(a.windowEndingOn(end))
	for {
		readFrom := a.since
		if err := a.readSince(ctx, readFrom); err != nil {
			return err
		}
		wantsOlder := a.findWindow(counts)
		a.since = a.historyStart(a.Window)
		if unread := a.unread(); wantsOlder && len(unread) > 0 {
			a.since = min(a.since, a.historyStart(a.windowEndingOn(unread[len(unread)-1])))
		}
		if a.since >= readFrom {
			return nil
		}
	}
}

// SourceOf returns the source that a model reads; nil if it was not read.
func (a *Archive) SourceOf(m config.Model) *Source {
	paths := a.ResultPaths(m)
	for _, s := range a.Sources {
		if slices.Equal(s.paths, paths) {
			return s
		}
	}
	return a.onlyTrials
}

func (a *Archive) unread() []model.Date {
	var dates []model.Date
	for _, s := range a.Sources {
		dates = append(dates, s.scanner.Unread()...)
	}
	slices.Sort(dates)
	return dates
}

func (a *Archive) readSince(ctx context.Context, since model.Date) error {
	for _, s := range a.Sources {
		if err := s.scanner.ReadSince(ctx, since, a.Progress); err != nil {
			return err
		}
		found, err := s.scanner.Results()
		if err != nil {
			return err
		}
		s.Results = found
		if len(a.Trials) > 0 { // a harness may write a pull request's files among main's
			s.Results = results.Without(found, a.trialResults())
		}
	}
	a.history = results.NewHistory(a.allResults())
	a.cutAfterAsOf()
	a.history.Arrange(a.repository())
	return nil
}

func (a *Archive) allResults() []*results.Result {
	all := a.Sources[0].Results
	for _, s := range a.Sources[1:] {
		all = slices.Concat(all, s.Results)
	}
	return all
}

// Release forgets the results, which take most of the memory. The window and the warnings stay.
func (a *Archive) Release() { a.Sources = nil }
