package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"plumbline/data/paths"
	"plumbline/data/pattern"
)

// DeclaredFile is a file that the configuration names in a [[layout]], with what reads it.
type DeclaredFile struct {
	Name, Location string
	Layout         Layout
}

// Declared reports whether a [[layout]] read the file.
func (d *Document) Declared() bool { return d.formats.declaredLayout }

// Root is the file as it was parsed.
func (d *Document) Root() *Node { return &d.root }

// Through returns the formats that read a file of any syntax through one [[layout]].
func (f Formats) Through(layout Layout) Formats {
	return Formats{
		Syntaxes:       slices.Concat(f.Syntaxes, f.LayoutSyntaxes),
		Layouts:        []Layout{layout},
		declaredLayout: true,
	}
}

// Within drops the declared files that lie outside some folders and files of a source.
func (f Formats) Within(source Source, roots []string) Formats {
	f.Declared = slices.DeleteFunc(slices.Clone(f.Declared), func(file DeclaredFile) bool {
		real, _, _ := source.Resolve(file.Location)
		return !slices.ContainsFunc(roots, func(root string) bool {
			realRoot, _, err := source.Resolve(root)
			return paths.Contains(root, file.Location) || err == nil && paths.Contains(realRoot, real)
		})
	})
	return f
}

// declared reads the declared files. They go first, so that no other layout is tried on them.
func (l *loader) declared() error {
	for _, file := range l.formats.Declared {
		real, _, err := l.source.Resolve(file.Location)
		if l.notesUnread(err) || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return l.cannotRead(file.Location, err)
		}
		if !l.firstVisit(real) {
			const linked = "%s is the same file as another that a [[layout]] names; make files fit only one of them"
			return fmt.Errorf(linked, l.source.Show(file.Location))
		}
		raw, err := l.read(file.Location)
		if l.notesUnread(err) {
			continue
		}
		if err != nil {
			return l.cannotRead(file.Location, err)
		}
		document, err := l.formats.Through(file.Layout).Parse(file.Name, l.source.Show(file.Location), raw)
		if err != nil {
			return err
		}
		l.Documents = append(l.Documents, document)
	}
	return nil
}

// needsLayout reports whether a file's name is that of a syntax which only a [[layout]] reads.
func (f Formats) needsLayout(name string) bool {
	return Formats{Syntaxes: f.LayoutSyntaxes}.syntaxOf(filepath.ToSlash(name)) != nil
}

// checkDeclared refuses two numbers with one identity in different declared files.
func checkDeclared(documents []*Document) error {
	seen := map[pattern.Identity]*Number{}
	for _, c := range CasesOf(documents) {
		if !c.Document.Declared() {
			continue
		}
		for _, number := range c.Numbers {
			id := pattern.Identity{Model: c.ModelID, Config: c.Key, Hardware: number.Bucket, Metric: number.Metric}
			if first := seen[id.Folded()]; first != nil {
				return pattern.Twice(id, first.Location(), number.Location())
			}
			seen[id.Folded()] = number
		}
	}
	return nil
}
