package match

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

// source is one set of result paths, which one or more models read.
type source struct {
	paths   []string
	scanner *results.Scanner
	results []*results.Result
}

// collection is every run of the history, and the window.
type collection struct {
	Request
	sources   []*source
	window    model.Window
	since     model.Date // where the history starts; 0 for all of it
	history   *results.History
	counted   map[*model.Build]bool // the dated builds that may set the window
	builds    []*model.Build        // those, in order
	dates     []model.Date          // on which they ran, ascending
	undated   []string              // files whose runs have no date
	warnings  []model.Warning
	fileKinds *fileKinds

	asOf         *model.Build    // the one that AsOf names, once it is read
	laterFolders map[string]bool // for each folder with runs, whether they are all after asOf
}

// runFilter says which runs may set the window's end.
type runFilter func(*results.Result) bool

// collect reads the results of some models.
func collect(ctx context.Context, request Request, models []config.Model, counts runFilter) (*collection, error) {
	c := &collection{Request: request}
	if c.Progress == nil {
		c.Progress = &results.Progress{}
	}
	for _, m := range models {
		if err := c.addSource(ctx, m); err != nil {
			return nil, err
		}
	}
	if len(c.sources) == 0 {
		return nil, ErrNoResults
	}
	c.fileKinds = newFileKinds(c.sources)
	if err := c.readHistory(ctx, counts); err != nil {
		return nil, err
	}
	for _, s := range c.sources {
		c.warnings = slices.Concat(c.warnings, s.scanner.Warnings())
		if !c.windowHasResults() {
			if err := s.scanner.ListAll(ctx); err != nil { // to say which dates do have some
				return nil, err
			}
		}
	}
	return c, c.finishAsOf()
}

// addSource lists a model's results, unless another model reads the same ones.
func (c *collection) addSource(ctx context.Context, m config.Model) error {
	locations := c.resultPaths(m)
	if len(locations) == 0 || c.sourceOf(m) != nil {
		return nil
	}
	// A model's own results are often on its owner's machine alone.
	if len(c.Models) == 0 && len(m.Results) > 0 && !slices.ContainsFunc(locations, paths.Exists) {
		command := "plumbline start --refresh --model " + words.ShellQuote(m.Name)
		message := fmt.Sprintf("skipped: the results of %s are not here; its owner can run `%s`", m.Name, command)
		warning := model.Warning{File: filepath.ToSlash(locations[0]), Message: message, Skipped: true}
		c.warnings = append(c.warnings, warning)
		return nil
	}
	scanner, err := c.NewScanner(ctx, locations)
	if err != nil {
		return err
	}
	c.sources = append(c.sources, &source{paths: locations, scanner: scanner})
	return nil
}

// readHistory finds the window and reads back to the history's start.
// File names give a first guess at the window; the runs then say whether to go further back.
func (c *collection) readHistory(ctx context.Context, counts runFilter) error {
	end := c.To
	if unread := c.unread(); end == 0 && len(unread) > 0 {
		end = unread[len(unread)-1]
	}
	c.since = c.historyStart(c.windowEndingOn(end))
	for {
		readFrom := c.since
		if err := c.readSince(ctx, readFrom); err != nil {
			return err
		}
		wantsOlder := c.findWindow(counts)
		c.since = c.historyStart(c.window)
		if unread := c.unread(); wantsOlder && len(unread) > 0 {
			c.since = min(c.since, c.historyStart(c.windowEndingOn(unread[len(unread)-1])))
		}
		if c.since >= readFrom {
			return nil
		}
	}
}

func (c *collection) sourceOf(m config.Model) *source {
	paths := c.resultPaths(m)
	for _, s := range c.sources {
		if slices.Equal(s.paths, paths) {
			return s
		}
	}
	return nil
}

func (c *collection) unread() []model.Date {
	var dates []model.Date
	for _, s := range c.sources {
		dates = append(dates, s.scanner.Unread()...)
	}
	slices.Sort(dates)
	return dates
}

func (c *collection) readSince(ctx context.Context, since model.Date) error {
	for _, s := range c.sources {
		if err := s.scanner.ReadSince(ctx, since, c.Progress); err != nil {
			return err
		}
		found, err := s.scanner.Results()
		if err != nil {
			return err
		}
		s.results = found
	}
	c.history = results.NewHistory(c.allResults())
	c.cutAfterAsOf()
	c.history.Arrange(c.repository())
	return nil
}

func (c *collection) allResults() []*results.Result {
	all := c.sources[0].results
	for _, s := range c.sources[1:] {
		all = slices.Concat(all, s.results)
	}
	return all
}
