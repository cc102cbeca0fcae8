package app

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
)

// baselinePaths returns the flags' baselines, or else the review's, or else the configuration's.
func (o *OpenReview) baselinePaths() ([]string, error) {
	remembered := o.folder.Origin.Baselines
	if given := o.project.Inputs.Baselines; len(given) > 0 {
		return given, nil
	}
	settings, err := o.project.settings()
	if err != nil {
		return nil, err
	}
	return stillOrConfigured(remembered, settings)
}

// stillOrConfigured returns the paths that a review remembers, or the configuration's if the baselines have left them.
func stillOrConfigured(remembered []string, settings *config.Config) ([]string, error) {
	nowhereElse := len(settings.Baselines) == 0 || slices.EqualFunc(remembered, settings.Baselines, samePath)
	if len(remembered) == 0 { // its baselines were all named by layouts
		return settings.Baselines, nil
	}
	if allExist(remembered) && (nowhereElse || holdBaselines(remembered, settings)) {
		return remembered, nil
	}
	if len(settings.Baselines) > 0 && allExist(settings.Baselines) {
		return settings.Baselines, nil
	}
	return nil, fmt.Errorf("the review's baselines are no longer in %s; say where they are now with --baselines, or "+
		"in plumbline.toml, and `plumbline start --refresh` will remember it", strings.Join(remembered, ", "))
}

func samePath(a, b string) bool { return paths.Portable(a) == paths.Portable(b) }

func allExist(locations []string) bool {
	return !slices.ContainsFunc(locations, func(location string) bool {
		_, err := os.Stat(location)
		return errors.Is(err, os.ErrNotExist)
	})
}

func holdBaselines(locations []string, settings *config.Config) bool {
	_, err := match.Request{Config: settings, Inputs: config.Inputs{Baselines: locations}}.Load(locations)
	return !errors.Is(err, baseline.ErrNone)
}

func (o *OpenReview) files() (apply.Files, error) {
	paths, err := o.baselinePaths()
	if err != nil {
		return apply.Files{}, err
	}
	// The layouts are the user's own, and never those of a configuration that the review names.
	request, err := o.project.flagsOnly()
	if err != nil {
		return apply.Files{}, err
	}
	if len(request.Baselines)+len(o.folder.Origin.Inputs.Baselines) > 0 {
		request.Baselines = paths
	}
	return loadFiles(o.folder, o.Review, request, paths)
}

// checkLayouts refuses a review whose rows came through a [[layout]], if the configuration has none.
func checkLayouts(saved *review.Review, settings *config.Config) error {
	for _, m := range saved.Models {
		at := slices.IndexFunc(m.Frozen, func(row *model.Row) bool { return row.Declared })
		if at >= 0 && len(settings.Layouts) == 0 {
			return fmt.Errorf("the review read %s through a [[layout]], and your configuration has none; "+
				"add it to plumbline.toml, or name a configuration that has it with --config", m.Frozen[at].File)
		}
	}
	return nil
}

func loadFiles(
	folder *store.Store, saved *review.Review, request match.Request, paths []string,
) (files apply.Files, err error) {
	if err := checkLayouts(saved, request.Config); err != nil {
		return files, err
	}
	// An addition that was written and then taken back is known only among the addable rows.
	for _, m := range saved.Models {
		if _, err := m.LoadAddable(); err != nil {
			return files, err
		}
	}
	files.Documents, err = request.Load(paths)
	if err != nil {
		return files, err
	}
	journal, err := folder.Journal()
	files.Journal = journal.All()
	return files, err
}
