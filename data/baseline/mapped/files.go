package mapped

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/pattern"
)

// Files finds the files of some [[layout]] tables, whose patterns are relative to home.
// The error is about the first pattern that fits none; the others' files come with it.
func Files(source baseline.Source, home string, mappings []*pattern.Mapping) ([]baseline.DeclaredFile, error) {
	return find(source, mappings, func(files pattern.Files) string { return files.RootFrom(home) })
}

// FilesBelow is Files for a folder that stands for the one in which the patterns start, as a copy of it does.
func FilesBelow(source baseline.Source, folder string, mappings []*pattern.Mapping) []baseline.DeclaredFile {
	found, _ := find(source, mappings, func(files pattern.Files) string {
		if files.Literal() {
			return filepath.Join(folder, path.Base(files.Root))
		}
		return folder
	})
	return found
}

func find(
	source baseline.Source, mappings []*pattern.Mapping, rootOf func(pattern.Files) string,
) ([]baseline.DeclaredFile, error) {
	var all []baseline.DeclaredFile
	parts := map[string][]Part{} // by location, since several mappings may read one file
	var first error
	for i, mapping := range mappings {
		for _, files := range mapping.FilePatterns {
			root := rootOf(files)
			found, err := files.Find(source, root)
			if err != nil {
				first = cmp.Or(first, fmt.Errorf("[[layout]] number %d: %w; correct its files", i+1, err))
			}
			for _, file := range found {
				own := parts[file.Location]
				if own == nil {
					below, _ := filepath.Rel(root, file.Location) // it was found there
					name := path.Join(files.Root, filepath.ToSlash(below))
					all = append(all, baseline.DeclaredFile{Name: name, Location: file.Location})
				}
				if !slices.ContainsFunc(own, func(p Part) bool { return p.Mapping == mapping }) {
					parts[file.Location] = append(own, Part{Mapping: mapping, Captures: file.Captures})
				}
			}
		}
	}
	for i := range all {
		all[i].Layout = Layout{Parts: parts[all[i].Location]}
	}
	return all, first
}

// ByName returns the layout of a file that lies elsewhere, by its name alone, or else by its extension.
// It is nil unless the mappings that fit are all for the same files.
func ByName(name string, mappings []*pattern.Mapping) baseline.Layout {
	byExtension := func(files pattern.Files, name string) ([]pattern.Capture, bool) {
		return nil, path.Ext(files.String()) == path.Ext(name) && path.Ext(name) != ".json"
	}
	for _, fits := range []func(pattern.Files, string) ([]pattern.Capture, bool){pattern.Files.MatchName, byExtension} {
		var parts []Part
		patterns := map[string]bool{}
		for _, mapping := range mappings {
			for _, files := range mapping.FilePatterns {
				if captures, ok := fits(files, name); ok {
					parts = append(parts, Part{Mapping: mapping, Captures: captures})
					patterns[files.String()] = true
				}
			}
		}
		if len(patterns) == 1 {
			return Layout{Parts: parts}
		}
	}
	return nil
}
