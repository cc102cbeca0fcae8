package setup

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/textfile"
)

// findBaselines searches below a folder. It names the folders of files with an unmistakable
// layout, so that new ones are picked up, and other files one by one.
func findBaselines(dir string) ([]string, error) {
	known := formats.Baselines()
	found := map[string]bool{}
	err := filepath.WalkDir(dir, func(location string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || location == dir:
			return nil //nolint:nilerr // a folder that cannot be listed holds nothing that we could use
		case entry.IsDir() && paths.Ignored(entry.Name()):
			return filepath.SkipDir
		case entry.IsDir() || !known.MayHold(entry.Name()):
			return nil
		}
		raw, _ := textfile.Read(location)
		document, _ := known.Parse(entry.Name(), location, raw)
		if document == nil || !known.LooksLikeBaseline(document, raw) {
			return nil
		}
		if folder := filepath.Dir(location); document.Unmistakable() && folder != dir {
			location = folder
		}
		found[location] = true
		return nil
	})
	return outermost(found), err
}

// findResults searches below a folder, and names the folders that hold the builds.
func findResults(ctx context.Context, dir string, read config.Reading, progress *results.Progress) ([]string, error) {
	options := results.Options{DateOrder: read.DateOrder, Decimal: read.Mark()}
	scanner, err := results.NewScanner(ctx, []string{dir}, formats.Results(), options)
	if err != nil {
		return nil, err
	}
	if err := scanner.ReadSince(ctx, 0, progress); err != nil {
		return nil, err
	}
	files := scanner.Files()
	for _, warning := range scanner.Warnings() {
		if path.Ext(warning.File) != ".json" {
			files[warning.File] = true // a table that needs a setting; reading it again says which
		}
	}
	found := map[string]bool{}
	for file := range files {
		found[filepath.Join(dir, resultsRoot(file))] = true
	}
	return outermost(found), nil
}

// buildFolder matches the name of a folder for one build or one day.
var buildFolder = regexp.MustCompile(`^[0-9][0-9_.-]*$`)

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
	all := slices.Sorted(maps.Keys(locations))
	return slices.DeleteFunc(slices.Clone(all), func(inner string) bool {
		holdsIt := func(outer string) bool { return outer != inner && paths.Contains(outer, inner) }
		return slices.ContainsFunc(all, holdsIt)
	})
}
