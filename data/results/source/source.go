// Package source reads results in any JSON, as [[source]] tables describe them.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
	"plumbline/data/paths"
	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/model"
)

// Format is the files that some [[source]] tables name. It recognises a file by its path alone.
type Format struct {
	warnings []model.Warning // about the patterns that fit no file
	files    []file
	parts    map[string][]part // by a file's real path
	names    map[string]bool   // of those files, which spares finding every other's real path
}

// file is the arguments of Scanner.AddFile.
type file struct{ root, name, below string }

// part is one mapping, with what the file's path gave it.
type part struct {
	*pattern.Mapping
	captures []pattern.Capture
}

// Find lists the files of some mappings, whose patterns are relative to home.
func Find(home string, mappings []*pattern.Mapping) *Format {
	s := &Format{parts: map[string][]part{}, names: map[string]bool{}}
	for i, mapping := range mappings {
		for _, files := range mapping.FilePatterns {
			found, err := files.Find(baseline.Disk{}, files.RootFrom(home))
			if err != nil {
				message := fmt.Sprintf("[[source]] number %d: %v; correct its files", i+1, err)
				s.warnings = append(s.warnings, model.Warning{Message: message})
			}
			top := file{root: files.RootFrom(home), name: files.Root}
			if files.Literal() {
				top = file{root: filepath.Dir(top.root), name: path.Dir(top.name)}
			}
			for _, one := range found {
				s.add(top, one.Location, part{mapping, one.Captures})
			}
		}
	}
	return s
}

func (s *Format) add(top file, location string, p part) {
	below, _ := filepath.Rel(top.root, location) // it was found there
	s.files = append(s.files, file{top.root, top.name, filepath.ToSlash(below)})
	real, _ := paths.Real(location) // if there is none, reading it gives the cause
	s.names[filepath.Base(location)] = true
	s.names[filepath.Base(real)] = true
	if !slices.ContainsFunc(s.parts[real], func(known part) bool { return known.Mapping == p.Mapping }) {
		s.parts[real] = append(s.parts[real], p)
	}
}

// AddTo gives a scanner the files that its own folders do not hold.
func (s *Format) AddTo(scanner *results.Scanner) {
	scanner.Warn(s.warnings...)
	for _, f := range s.files {
		scanner.AddFile(f.root, f.name, f.below)
	}
}

func (s *Format) partsOf(f *results.File) []part {
	if len(s.names) == 0 || !s.names[filepath.Base(f.Path())] {
		return nil
	}
	real, err := paths.Real(f.Path())
	if err != nil {
		return nil
	}
	return s.parts[real]
}

// Recognises implements results.Format.
func (s *Format) Recognises(f *results.File) bool { return len(s.partsOf(f)) > 0 }

// Read implements results.Format.
func (s *Format) Read(f *results.File) error {
	const remedy = "; fetch it again, or make the [[source]]'s files leave it out"
	if len(bytes.TrimSpace(f.Text)) == 0 {
		return errors.New("the file is empty" + remedy)
	}
	root := f.JSON
	if !root.Exists() {
		var err error
		if root, err = jsontree.Parse(f.Text); err != nil {
			return fmt.Errorf("%w%s", err, remedy)
		}
	}
	r := reader{file: f, root: root, byKey: map[runKey]*run{}}
	for _, p := range s.partsOf(f) {
		if err := r.read(p); err != nil {
			return err
		}
	}
	return r.finish()
}
