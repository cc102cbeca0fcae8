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

	"plumbline/data/formats"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/textfile"
)

// findBaselines searches below the working directory. It names the folders of
// vllm-omni files, so that new ones are picked up, and plain files one by one.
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
		if document, _ := known.Parse(entry.Name(), location, raw); document != nil && known.LooksLikeBaseline(document, raw) {
			if folder := filepath.Dir(location); document.Unmistakable() && folder != dir {
				location = folder
			}
			found[location] = true
		}
		return nil
	})
	return outermost(found), err
}

// nightFolder matches the name of a folder for one build or one day.
var nightFolder = regexp.MustCompile(`^[0-9][0-9_.-]*$`)

// findResults searches below the working directory, and names the folders that hold the nights.
func findResults(ctx context.Context, dir string, options results.Options, progress *results.Progress) ([]string, error) {
	scanner, err := results.NewScanner(ctx, []string{dir}, formats.Results(), options)
	if err == nil {
		err = scanner.ReadSince(ctx, 0, progress)
	}
	if err != nil {
		return nil, err
	}
	files := map[string]bool{}
	for _, result := range scanner.Results() {
		files[result.File] = true
	}
	for _, warning := range scanner.Warnings() {
		if path.Ext(warning.File) != ".json" {
			files[warning.File] = true // a table that needs a setting; reading it again says which
		}
	}
	found := map[string]bool{}
	for file := range files {
		parts := strings.Split(file, "/")
		switch night := slices.IndexFunc(parts[:len(parts)-1], nightFolder.MatchString); {
		case night >= 0:
			parts = parts[:night]
		case len(parts) > 1:
			parts = parts[:len(parts)-1]
		}
		found[filepath.Join(dir, filepath.Join(parts...))] = true
	}
	return outermost(found), nil
}

// outermost lists the paths that are within no other.
func outermost(locations map[string]bool) []string {
	all := slices.Sorted(maps.Keys(locations))
	return slices.DeleteFunc(slices.Clone(all), func(inner string) bool {
		return slices.ContainsFunc(all, func(outer string) bool { return outer != inner && paths.Contains(outer, inner) })
	})
}
