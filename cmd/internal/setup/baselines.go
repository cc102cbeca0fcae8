package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/match"
	"plumbline/data/parallel"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/words"
)

// findBaselines examines what the flags name, or else everything below the project's folder.
func (d *draft) findBaselines(ctx context.Context) error {
	named := d.inputs.Baselines
	roots := named
	if len(named) == 0 {
		roots = []string{d.dir}
	}
	d.inputs.Baselines = nil
	for _, root := range roots {
		_, err := os.Stat(root)
		if err != nil && len(named) == 1 {
			continue // it is where the first baselines go
		}
		candidates, err := d.examineAll(ctx, root)
		if err != nil {
			return err
		}
		for _, found := range candidates {
			if found.shape != nil {
				d.shapes = append(d.shapes, found.shape)
			}
			if found.shape != nil || found.document != nil {
				delete(d.unreadable, found.location)
			}
		}
		d.inputs.Baselines = append(d.inputs.Baselines, pathsFor(root, candidates, len(named) > 0)...)
	}
	if len(d.inputs.Baselines) == 0 {
		return nil
	}
	var err error
	d.documents, err = formats.Baselines().Load(d.inputs.Baselines)
	// A file that another refers to needs no layout of its own.
	d.shapes = slices.DeleteFunc(d.shapes, func(s *shape) bool {
		return slices.ContainsFunc(d.documents, func(loaded *baseline.Document) bool {
			return relativeTo(d.dir, loaded.Path) == s.file
		})
	})
	return err
}

func (d *draft) examineAll(ctx context.Context, root string) ([]examined, error) {
	if !isFolder(root) {
		if file := d.results[filepath.Clean(root)]; file != nil {
			return nil, fmt.Errorf("%s holds results (%s), not baselines; give it with --results", root, file.format)
		}
		found := d.examine(filepath.Clean(root), true)
		if found.document == nil && found.shape == nil {
			_, err := formats.Baselines().Load([]string{root}) // which gives the cause
			return nil, err
		}
		return []examined{found}, nil
	}
	files := dataFiles(root)
	candidates := make([]examined, len(files))
	err := parallel.For(ctx, len(files), func(_, i int) {
		candidates[i].location = files[i]
		switch file := d.results[files[i]]; {
		case file != nil:
			candidates[i].wouldLoad = formats.Baselines().MayHold(filepath.Base(files[i]))
		case filepath.Base(files[i]) != results.BuildFileName:
			candidates[i] = d.examine(files[i], false)
		}
	})
	return candidates, err
}

// pathsFor names a root's baseline files. It names a folder instead, so that new files are picked up, where the user
// did or the layout is unmistakable, and nothing else in it would be read.
func pathsFor(root string, candidates []examined, named bool) []string {
	isSafe := func(folder string) bool {
		return !slices.ContainsFunc(candidates, func(f examined) bool {
			return f.wouldLoad && f.document == nil && paths.Contains(folder, f.location)
		})
	}
	found := map[string]bool{}
	for _, f := range candidates {
		switch folder := filepath.Dir(f.location); {
		case f.document == nil:
		case named && isSafe(root):
			return []string{root}
		case f.document.Unmistakable() && folder != filepath.Clean(root) && isSafe(folder):
			found[folder] = true
		default:
			found[f.location] = true
		}
	}
	return outermost(found)
}

const firstBaselines = "baselines.json"

// createBaselines makes a plain file with a null for each series of the results. The place is a file or a folder.
func (d *draft) createBaselines(ctx context.Context, place string, settings *config.Config) error {
	target := place
	if !strings.EqualFold(filepath.Ext(target), ".json") {
		target = filepath.Join(target, firstBaselines)
	}
	if _, err := os.Lstat(target); err == nil {
		_, cause := formats.Baselines().Load([]string{target})
		const taken = "%s is there, and is not replaced; name a new file with --baselines"
		return errors.Join(cause, fmt.Errorf(taken, target))
	}
	request := d.request(settings)
	request.Baselines = nil
	survey, err := match.ReadSurvey(ctx, request)
	if err != nil {
		return err
	}
	series := survey.FirstBaselines()
	d.surveyed = survey.Days()
	content, err := plainFile(series, request)
	if err != nil {
		return err
	}
	document, err := formats.Baselines().Parse(filepath.Base(target), target, content)
	if err != nil {
		return err
	}
	// Ordinary builds miss the goals that ratchet sets. A margin asks for it all the same.
	if rule := d.inputs.Rule.Over(settings.Rule); rule.Policy == "" && rule.MarginPct == nil {
		d.inputs.Rule.Policy = model.Guard
	}
	d.inputs.Baselines = []string{target}
	d.documents = []*baseline.Document{document}
	d.outcome.Warnings = append(d.outcome.Warnings, survey.Header().Warnings...)
	d.unreadable = nil // those warnings name them
	d.outcome.add(target, content, words.Count(len(series), "baseline")+", null until the first review sets them")
	return nil
}
