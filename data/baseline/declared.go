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

// Within keeps the declared files that lie in some folders and files of a source.
func Within(source Source, files []DeclaredFile, roots ...string) []DeclaredFile {
	return slices.DeleteFunc(slices.Clone(files), func(file DeclaredFile) bool {
		real, _, _ := source.Resolve(file.Location)
		return !slices.ContainsFunc(roots, func(root string) bool {
			realRoot, _, err := source.Resolve(root)
			return paths.Contains(root, file.Location) || err == nil && paths.Contains(realRoot, real)
		})
	})
}

func (l *loader) declared(file DeclaredFile) error {
	real, _, err := l.source.Resolve(file.Location)
	switch {
	case l.notesUnread(err) || errors.Is(err, fs.ErrNotExist):
		return nil
	case l.seen[real]:
		const linked = "%s is the same file as another that a [[layout]] names; make files fit only one of them"
		return fmt.Errorf(linked, l.source.Show(file.Location))
	}
	return l.file(l.formats.Through(file.Layout), file.Name, file.Location, real)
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

// AnySyntaxOf returns the syntax in which a [[layout]] would read a file of some name; nil if it is of no known one.
func (f Formats) AnySyntaxOf(name string) Syntax { return f.Through(nil).syntaxOf(name) }
