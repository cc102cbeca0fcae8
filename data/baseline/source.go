package baseline

import (
	"os"

	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// Source is where baseline files are read from: the Disk, or a *git.Tree.
type Source interface {
	// Resolve follows every symlink in a location.
	Resolve(location string) (real string, isFolder bool, err error)
	// List returns the sorted names in a folder: its own files and folders, and its symlinks.
	List(folder string) (own, links []string, err error)
	Read(location string) ([]byte, error)
	// Show names a location for people.
	Show(location string) string
}

// Disk is the Source whose locations are ordinary paths.
type Disk struct{}

// Resolve implements Source.
func (Disk) Resolve(location string) (real string, isFolder bool, err error) {
	info, err := os.Stat(location)
	if err != nil {
		return "", false, err
	}
	real, err = paths.Real(location)
	return real, info.IsDir(), err
}

// List implements Source.
func (Disk) List(folder string) (own, links []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if entry.Type()&os.ModeSymlink != 0 {
			links = append(links, entry.Name())
		} else {
			own = append(own, entry.Name())
		}
	}
	return own, links, err
}

// Read implements Source.
func (Disk) Read(location string) ([]byte, error) { return textfile.Read(location) }

// Show implements Source.
func (Disk) Show(location string) string { return location }
