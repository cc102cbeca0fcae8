package baseline

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"plumbline/data/textfile"
)

// ReferringLayout is a Layout whose files may keep some of their cases in other files.
// Each of those is a document of its own, which the layout reads as a File with Referrers.
type ReferringLayout interface {
	References(root Node) []Reference
}

// Reference is one part of a file whose cases are in another.
type Reference struct {
	Target string // relative to the referring file's real folder
	From   Node   // the part that refers
}

// Shared reports whether several tests take their cases from the document, so that each number stands for them all.
func (d *Document) Shared() bool { return len(d.formats.referrers) > 1 }

// followReferences adds the files that the documents refer to, each once, with all the parts that refer to it.
func (l *loader) followReferences() error {
	var files []*Document // not yet read
	for _, referring := range l.Documents {
		layout, refers := referring.Layout.(ReferringLayout)
		if !refers {
			continue
		}
		for _, reference := range layout.References(referring.root) {
			file, err := l.referred(referring, reference.Target)
			if l.notesUnread(err) {
				continue
			}
			if err != nil {
				const broken = "%s refers to %s, which cannot be read: %w; mend the reference, or add that file"
				return fmt.Errorf(broken, referring.Path, reference.Target, textfile.Cause(err))
			}
			if at := slices.IndexFunc(files, func(other *Document) bool { return other.Real == file.Real }); at >= 0 {
				file = files[at]
			} else {
				files = append(files, file)
			}
			file.formats.referrers = append(file.formats.referrers, reference.From)
		}
	}
	for _, file := range files {
		if hasName(l.Documents, file.Name) {
			const clash = "%s is referred to, and another baseline file is also called %s; rename one"
			return fmt.Errorf(clash, file.Path, file.Name)
		}
		document, err := file.Renamed(file.Name)
		if err != nil {
			return err
		}
		delete(l.PassedOver, file.Name)
		l.Documents = append(l.Documents, document)
	}
	return nil
}

// referred finds the target of a reference. Its Path is beside the referring file as the user wrote that, unless a
// symlink makes such a path lead elsewhere.
func (l *loader) referred(referring *Document, target string) (file *Document, err error) {
	location := filepath.FromSlash(target)
	beside := filepath.Join(filepath.Dir(referring.Path), location)
	if !filepath.IsAbs(location) {
		location = filepath.Join(filepath.Dir(referring.Real), location)
	}
	name := path.Join(path.Dir(referring.Name), target)
	file = &Document{Name: name, Path: l.source.Show(location), formats: l.formats}
	file.Real, _, _ = l.source.Resolve(location) // reading it gives any cause
	if real, _, _ := l.source.Resolve(beside); real == file.Real {
		file.Path = beside
	}
	file.Raw, err = l.read(location, file.Real)
	return file, err
}
