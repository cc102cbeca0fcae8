package workflow

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/store"
	"plumbline/model/review"
)

// baselinePaths is where the flags say, or else where the review remembers, or else where the configuration says.
func (o *OpenReview) baselinePaths() ([]string, error) {
	remembered := o.folder.Origin.Baselines
	if given := o.project.Inputs.Baselines; len(given) > 0 {
		return given, nil
	}
	settings, err := o.project.Config()
	if err != nil {
		return nil, err
	}
	return stillOrConfigured(remembered, settings)
}

// stillOrConfigured returns the paths that a review remembers, or the configuration's if the baselines have left them.
func stillOrConfigured(remembered []string, settings *config.Config) ([]string, error) {
	nowhereElse := len(settings.Baselines) == 0 || slices.EqualFunc(remembered, settings.Baselines, samePath)
	if allExist(remembered) && (nowhereElse || holdBaselines(remembered)) {
		return remembered, nil
	}
	if len(settings.Baselines) > 0 && allExist(settings.Baselines) {
		return settings.Baselines, nil
	}
	return nil, fmt.Errorf("the review's baselines are no longer in %s; say where they are now with --baselines, or "+
		"in plumbline.toml, and `plumbline start --refresh` will remember it", strings.Join(remembered, ", "))
}

func samePath(a, b string) bool { return store.Portable(a) == store.Portable(b) }

func allExist(locations []string) bool {
	return !slices.ContainsFunc(locations, func(location string) bool {
		_, err := os.Stat(location)
		return errors.Is(err, os.ErrNotExist)
	})
}

func holdBaselines(locations []string) bool {
	_, err := formats.Baselines().Load(locations)
	return !errors.Is(err, baseline.ErrNone)
}

func (o *OpenReview) files() (apply.Files, error) {
	paths, err := o.baselinePaths()
	if err != nil {
		return apply.Files{}, err
	}
	return loadFiles(o.folder, o.Review, paths)
}

func loadFiles(folder *store.Store, saved *review.Review, paths []string) (files apply.Files, err error) {
	// An addition that was written and then taken back is known only among the addable rows.
	for _, m := range saved.Models {
		if _, err := m.LoadAddable(); err != nil {
			return files, err
		}
	}
	files.Documents, err = formats.Baselines().Load(paths)
	if err != nil {
		return files, err
	}
	journal, err := folder.Journal()
	files.Journal = journal.All()
	return files, err
}
