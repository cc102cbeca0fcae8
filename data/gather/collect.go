package gather

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/config"
	"plumbline/data/formats"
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
	sources  []*source
	window   model.Window
	since    model.Date // where the history starts; 0 for all of it
	dates    []model.Date
	undated  []string // files whose runs have no date
	warnings []model.Warning
}

// collect reads the results of some models. counts says which runs may set the window's end.
func collect(ctx context.Context, request Request, models []config.Model, counts func(*results.Result) bool) (*collection, error) {
	c := &collection{Request: request}
	if c.Progress == nil {
		c.Progress = &results.Progress{}
	}
	reading := request.Read.Over(request.Config.Read)
	for _, m := range models {
		paths := request.resultPaths(m)
		if len(paths) == 0 || c.sourceOf(m) != nil {
			continue
		}
		// A model's own results are often on its owner's machine alone.
		if len(request.Models) == 0 && len(m.Results) > 0 && !slices.ContainsFunc(paths, exists) {
			c.warnings = append(c.warnings, model.Warning{File: filepath.ToSlash(paths[0]), Skipped: true,
				Message: fmt.Sprintf("skipped: the results of %s are not here; its owner can run `plumbline start --refresh --model %s`", m.Name, words.ShellQuote(m.Name))})
			continue
		}
		options := results.Options{DateOrder: reading.DateOrder, Decimal: reading.Mark()}
		scanner, err := results.NewScanner(ctx, paths, formats.Results(), options)
		if err != nil {
			return nil, err
		}
		c.sources = append(c.sources, &source{paths: paths, scanner: scanner})
	}
	if len(c.sources) == 0 {
		return nil, ErrNoResults
	}
	// File names give a first guess at the window; the runs then say whether to go further back.
	end := request.To
	if unread := c.unread(); end == 0 && len(unread) > 0 {
		end = unread[len(unread)-1]
	}
	for since := c.historyStart(c.windowEndingOn(end)); ; since = c.since {
		if err := c.readSince(ctx, since); err != nil {
			return nil, err
		}
		c.findWindow(counts)
		if c.since = c.historyStart(c.window); c.since >= since {
			break
		}
	}
	for _, s := range c.sources {
		c.warnings = append(c.warnings, s.scanner.Warnings()...)
		if !c.windowHasResults() {
			if err := s.scanner.ListAll(ctx); err != nil { // to say which dates do have some
				return nil, err
			}
		}
	}
	return c, nil
}

func (c *collection) sourceOf(m config.Model) *source {
	paths := c.resultPaths(m)
	if at := slices.IndexFunc(c.sources, func(s *source) bool { return slices.Equal(s.paths, paths) }); at >= 0 {
		return c.sources[at]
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
		s.results = s.scanner.Results()
	}
	return nil
}
