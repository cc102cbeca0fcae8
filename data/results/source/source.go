// Package source reads results in any JSON or JSON Lines, as [[source]] tables describe them.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/jsontree"
	"plumbline/data/paths"
	"plumbline/data/pattern"
	"plumbline/data/results"
	"plumbline/model"
)

// Files is the files that some [[source]] tables name.
type Files struct {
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

func newFiles() *Files { return &Files{parts: map[string][]part{}, names: map[string]bool{}} }

// Find lists the files of some mappings, whose patterns are relative to home.
func Find(home string, mappings []*pattern.Mapping) *Files {
	s := newFiles()
	for i, mapping := range mappings {
		for _, files := range mapping.FilePatterns {
			found, err := files.Find(baseline.Disk{}, files.RootFrom(home))
			if err != nil {
				message := fmt.Sprintf("[[source]] number %d: %v; correct its files", i+1, public(err))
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

// public leaves out of a pattern's error the folders outside the repository, since warnings are published.
func public(err error) error {
	noMatch, ok := errors.AsType[*pattern.NoMatchError](err)
	if !ok {
		return err
	}
	place := paths.Public(filepath.FromSlash(path.Clean(noMatch.Place)))
	if place == paths.Outside {
		return &pattern.NoMatchError{Pattern: noMatch.Pattern, Place: place, Found: "no file fits"}
	}
	return &pattern.NoMatchError{Pattern: noMatch.Pattern, Place: place + "/", Found: noMatch.Found}
}

// ForDraft returns a file that is about to be moved, as the mappings will read it at its destination.
func ForDraft(home string, mappings []*pattern.Mapping, draft, destination string) *Files {
	s := newFiles()
	destination, _ = filepath.Abs(destination) // without a working directory nothing matches, and record says so
	for _, mapping := range mappings {
		for _, files := range mapping.FilePatterns {
			root, _ := filepath.Abs(files.RootFrom(home))
			below := filepath.ToSlash(paths.RelativeTo(root, destination))
			if captures, fits := files.Match(below); fits && filepath.IsLocal(below) {
				s.add(file{}, draft, part{mapping, captures})
			}
		}
	}
	return s
}

// ForTrial returns the format of a file, or of a folder's files, that lie outside the results. A mapping takes
// a file if its pattern fits the end of the file's path.
func ForTrial(mappings []*pattern.Mapping, location string) *Files {
	s := newFiles()
	_ = filepath.WalkDir(location, func(found string, _ fs.DirEntry, _ error) error { // reading it gives any cause
		for _, mapping := range mappings {
			for _, files := range mapping.FilePatterns {
				if captures, fits := matchEnd(files, found); fits {
					s.add(file{}, found, part{mapping, captures})
				}
			}
		}
		return nil
	})
	return s
}

func matchEnd(files pattern.Files, location string) ([]pattern.Capture, bool) {
	names := strings.Split(filepath.ToSlash(location), "/")
	for from := len(names) - 1; from >= 0 && !files.Literal(); from-- {
		if captures, fits := files.Match(path.Join(names[from:]...)); fits {
			return captures, true
		}
	}
	return files.MatchName(filepath.Base(location))
}

func (s *Files) add(top file, location string, p part) {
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
func (s *Files) AddTo(scanner *results.Scanner) {
	scanner.Warn(s.warnings...)
	for _, f := range s.files {
		scanner.AddFile(f.root, f.name, f.below)
	}
}

func (s *Files) partsOf(f *results.File) []part {
	if len(s.names) == 0 || !s.names[filepath.Base(f.Path())] {
		return nil
	}
	real, err := paths.Real(f.Path())
	if err != nil {
		return nil
	}
	return s.parts[real]
}

// Format returns the format that reads the files. It recognises them by their paths alone.
func (s *Files) Format() results.Format {
	recognises := func(f *results.File) bool { return len(s.partsOf(f)) > 0 }
	return results.Format{Name: "[[source]]", Recognises: recognises, Read: s.read}
}

func (s *Files) read(f *results.File) error {
	const remedy = "; fetch it again, or make the [[source]]'s files leave it out"
	switch {
	case len(bytes.TrimSpace(f.Text)) == 0:
		return errors.New("the file is empty" + remedy)
	case f.JSON.Exists():
		return readDocument(f, s.partsOf(f), f.JSON, f.Warn)
	case f.IsJSONLines():
		return readLines(f, s.partsOf(f))
	}
	if _, err := jsontree.Parse(f.Text); err != nil {
		return fmt.Errorf("%w%s", err, remedy)
	}
	return errors.New("it is neither a JSON object nor an array" + remedy)
}

// readLines reads each line as a file of its own. A line with none of the numbers is of another kind, such as a header.
func readLines(f *results.File, parts []part) error {
	var noNumbers error
	found := false
	err := f.EachListed(func(_ int, line jsontree.Value) error {
		err := readDocument(f, parts, line, func(string) {})
		if errors.Is(err, errNoNumbers) {
			noNumbers = cmp.Or(noNumbers, err)
			return nil
		}
		found = true
		return err
	})
	if err != nil || found {
		return err
	}
	return noNumbers
}

// readDocument adds the runs of one JSON value. It tells warnOfIdle of a pattern that finds nothing beside others.
func readDocument(f *results.File, parts []part, root jsontree.Value, warnOfIdle func(message string)) error {
	r := reader{file: f, root: root, byKey: map[runKey]*run{}}
	for _, p := range parts {
		if err := r.read(p); err != nil {
			return err
		}
	}
	if len(r.runs) > 0 && r.noMatch != nil {
		warnOfIdle(r.noMatch.Error())
	}
	return r.finish()
}
