package app

import (
	"errors"
	"fmt"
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
	if given := o.Inputs.Baselines; len(given) > 0 {
		return given, nil
	}
	return stillOrConfigured(o.folder.Origin.Baselines, o.Config)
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
	return !slices.ContainsFunc(locations, func(location string) bool { return !paths.Exists(location) })
}

func holdBaselines(locations []string, settings *config.Config) bool {
	_, err := match.NewRequest(settings, config.Inputs{Baselines: locations}).Load(locations)
	return !errors.Is(err, baseline.ErrNone)
}

func (o *OpenReview) files() (apply.Files, error) {
	paths, err := o.baselinePaths()
	if err != nil {
		return apply.Files{}, err
	}
	// The layouts are the user's own, and never those of a configuration that the review names.
	request := o.request()
	if len(request.Baselines)+len(o.folder.Origin.Inputs.Baselines) > 0 {
		request.Baselines = paths
	}
	return loadFiles(o.folder, o.Review, request, paths)
}

func loadFiles(
	folder *store.Store, saved *review.Review, request match.Request, paths []string,
) (files apply.Files, err error) {
	for _, m := range saved.Models {
		at := slices.IndexFunc(m.Frozen, func(row *model.Row) bool { return row.Declared })
		if at >= 0 && len(request.Config.Layouts) == 0 {
			return files, fmt.Errorf("the review read %s through a [[layout]], and your configuration has none; "+
				"add it to plumbline.toml, or name a configuration that has it with --config", m.Frozen[at].File)
		}
		// An addition that was written and then taken back is known only among the addable rows.
		if _, err := m.LoadAddable(); err != nil {
			return files, err
		}
	}
	if files.Documents, err = request.Load(paths); err != nil {
		return files, err
	}
	journal, err := folder.Journal()
	files.Journal, files.Renames = journal.All(), request.Config.Aliases.Renames
	return files, err
}
