package setup

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/model"
)

// resultFile is a file that a format has recognised.
type resultFile struct {
	format string
	runs   []*results.Result // none if it could not be read
}

func (f *resultFile) isDated() bool {
	return slices.ContainsFunc(f.runs, func(run *results.Result) bool { return run.Build.Date != 0 })
}

// foundResults is the result files, by location.
type foundResults map[string]*resultFile

// scanResults reads what the flags name, or else everything below the project's folder.
func (d *draft) scanResults(ctx context.Context) error {
	d.results = foundResults{}
	d.unreadable = map[string]model.Warning{}
	roots := d.inputs.Results
	if len(roots) == 0 {
		roots = []string{d.dir}
		if hidden := filepath.Join(d.dir, ".asv", "results"); isFolder(hidden) { // where asv's template keeps them
			roots = append(roots, hidden)
		}
	}
	for _, root := range roots {
		if err := d.scanRoot(ctx, root); err != nil {
			return err
		}
	}
	d.setUndatedTablesAside()
	d.measuredModels = map[string]bool{}
	for _, run := range d.results.runs() {
		d.measuredModels[run.Subject.Model] = true
	}
	return nil
}

func (d *draft) scanRoot(ctx context.Context, root string) error {
	scanner, err := d.request(&config.Config{}).NewScanner(ctx, []string{root})
	if err != nil {
		return err
	}
	if err := scanner.ReadSince(ctx, 0, d.progress); err != nil {
		return err
	}
	folder := root
	if !isFolder(root) {
		folder = filepath.Dir(root)
	}
	gaveRuns, byName := scanner.Files(), map[string]*resultFile{}
	for name, format := range scanner.Formats() {
		byName[name] = &resultFile{format: format}
		if gaveRuns[name] || path.Ext(name) != ".json" { // or it is a table that needs a setting
			d.results[filepath.Join(folder, name)] = byName[name]
		}
	}
	runs, err := scanner.Results()
	if err != nil { // nothing says which branch counts, and only the configuration can
		d.warn(err.Error())
	}
	for _, run := range runs {
		byName[run.File].runs = append(byName[run.File].runs, run)
	}
	for _, warning := range scanner.Warnings() {
		if warning.Skipped && !gaveRuns[warning.File] {
			d.unreadable[filepath.Join(folder, warning.File)] = warning
		}
	}
	return nil
}

// setUndatedTablesAside takes out the tables that are named like baselines, or that lie apart from dated results.
func (d *draft) setUndatedTablesAside() {
	dated := maps.Clone(d.results)
	maps.DeleteFunc(dated, func(_ string, file *resultFile) bool { return !file.isDated() })
	roots := dated.roots(d.dir)
	for location, file := range d.results {
		isNamed := func(named string) bool { return filepath.Clean(named) == location }
		if file.format != formats.Table || file.isDated() || slices.ContainsFunc(d.inputs.Results, isNamed) {
			continue
		}
		holdsIt := func(root string) bool { return paths.Contains(root, location) }
		liesApart := len(file.runs) > 0 && len(roots) > 0 && !slices.ContainsFunc(roots, holdsIt)
		name := relativeTo(d.dir, location)
		isBaselines := namedLikeBaselines(name) || slices.ContainsFunc(d.inputs.Baselines, isNamed)
		if isBaselines || liesApart && len(d.inputs.Results) == 0 {
			delete(d.results, location)
			delete(d.unreadable, location)
		}
	}
}

func isFolder(location string) bool {
	info, err := os.Stat(location)
	return err == nil && info.IsDir()
}

func (f foundResults) runs() []*results.Result {
	var runs []*results.Result
	for _, file := range f {
		runs = append(runs, file.runs...)
	}
	return runs
}

// builds returns the day of each dated build.
func (f foundResults) builds() map[string]model.Date {
	days := map[string]model.Date{}
	for _, run := range f.runs() {
		if build := run.Build; build.Date != 0 {
			days[build.Date.String()+build.ID+build.Commit] = build.Date
		}
	}
	return days
}

// undated lists the files whose runs all lack a date.
func (f foundResults) undated() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(location string) bool {
		return len(f[location].runs) == 0 || f[location].isDated()
	})
}

// roots names the folders below dir that hold the builds.
func (f foundResults) roots(dir string) []string {
	found := map[string]bool{}
	for location, file := range f {
		name := relativeTo(dir, location)
		if file.format == formats.ASV && strings.Count(name, "/") > 1 { // each machine has a folder
			name = path.Dir(name)
		}
		found[filepath.Join(dir, resultsRoot(name))] = true
	}
	return outermost(found)
}

// buildFolder matches the name of a folder for one build or one day.
var buildFolder = regexp.MustCompile(`^[0-9][0-9_.-]*$|^\d{4}-\d\d-\d\d`)

// resultsRoot returns the folder above a file's build folder, or else the file's folder, or else the file.
func resultsRoot(file string) string {
	parts := strings.Split(file, "/")
	folders := parts[:len(parts)-1]
	if len(folders) == 0 {
		return file
	}
	if build := slices.IndexFunc(folders, buildFolder.MatchString); build >= 0 {
		folders = folders[:build]
	}
	return filepath.Join(folders...)
}

// outermost lists the paths that are within no other.
func outermost(locations map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(locations)), func(inner string) bool {
		for below := inner; filepath.Dir(below) != below; below = filepath.Dir(below) {
			if outer := filepath.Dir(below); locations[outer] && paths.Contains(outer, inner) {
				return true
			}
		}
		return false
	})
}

// relativeTo spells a location as the configuration in a folder would.
func relativeTo(dir, location string) string {
	if dir != "." || !filepath.IsLocal(location) {
		dir, _ = filepath.Abs(dir)
		location, _ = filepath.Abs(location)
	}
	return filepath.ToSlash(paths.RelativeTo(dir, location))
}
