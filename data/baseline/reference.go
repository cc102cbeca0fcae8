package baseline

import (
	"fmt"
	"path"
	"path/filepath"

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

// referredFile is a file with every reference to it.
type referredFile struct {
	name, location string
	raw            []byte
	referrers      []Node
}

// followReferences adds the files that the documents refer to.
func (l *loader) followReferences() error {
	var files []*referredFile
	byRealPath := map[string]*referredFile{}
	for _, document := range l.Documents {
		layout, refers := document.Layout.(ReferringLayout)
		if !refers {
			continue
		}
		for _, reference := range layout.References(document.root) {
			location := filepath.FromSlash(reference.Target)
			if !filepath.IsAbs(location) {
				location = filepath.Join(filepath.Dir(l.realPaths[document.Path]), location)
			}
			raw, err := l.read(location)
			if l.notesUnread(err) {
				continue
			}
			if err != nil {
				const broken = "%s refers to %s, which cannot be read: %w; mend the reference, or add that file"
				return fmt.Errorf(broken, document.Path, reference.Target, textfile.Cause(err))
			}
			real, _, _ := l.source.Resolve(location) // it has just been read
			if byRealPath[real] == nil {
				name := path.Join(path.Dir(document.Name), reference.Target)
				byRealPath[real] = &referredFile{name: name, location: l.shown(location, document, reference), raw: raw}
				files = append(files, byRealPath[real])
			}
			byRealPath[real].referrers = append(byRealPath[real].referrers, reference.From)
		}
	}
	for _, file := range files {
		if err := l.addReferred(file); err != nil {
			return err
		}
	}
	return nil
}

// shown returns the path by which messages name a referred file: relative to the referring file as the user wrote it,
// unless a symlink makes that path lead to another file.
func (l *loader) shown(location string, referring *Document, reference Reference) string {
	beside := filepath.Join(filepath.Dir(referring.Path), filepath.FromSlash(reference.Target))
	besideReal, _, err := l.source.Resolve(beside)
	if real, _, _ := l.source.Resolve(location); err == nil && real == besideReal {
		return beside
	}
	return l.source.Show(location)
}

func (l *loader) addReferred(file *referredFile) error {
	delete(l.PassedOver, file.name)
	if hasName(l.Documents, file.name) {
		const clash = "%s is referred to, and another baseline file is also called %s; rename one"
		return fmt.Errorf(clash, file.location, file.name)
	}
	formats := l.formats
	formats.referrers = file.referrers
	document, err := formats.Parse(file.name, file.location, file.raw)
	if err == nil {
		l.Documents = append(l.Documents, document)
	}
	return err
}
