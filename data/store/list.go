package store

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"

	"plumbline/data/paths"
	"plumbline/model"
)

// Exists reports whether a folder holds a review.
func Exists(dir string) bool { return paths.Exists(filepath.Join(dir, manifestFile)) }

// Begun reports whether a folder holds a review, or a part of one.
func Begun(dir string) bool {
	has := func(part string) bool { return paths.Exists(filepath.Join(dir, part)) }
	return has(manifestFile) || has(evidenceFolder) || has(decisionsFolder)
}

// Saved is a review that has not been opened.
type Saved struct {
	Dir string
	End model.Date // the last day of its window

	format int
}

// unreadable is the End of a review that cannot be read. That makes it the newest, so that opening it says why.
const unreadable = math.MaxInt32

// Folders returns the reviews in a folder, without reading them.
func Folders(folder string) []string {
	var dirs []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); entry.IsDir() && Exists(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// List returns the reviews in some folders, each once, the one with the latest window last.
func List(folders ...string) []Saved {
	var reviews []Saved
	seen := map[string]bool{}
	for _, folder := range folders {
		for _, dir := range Folders(folder) {
			if seen[paths.RealDir(dir)] {
				continue
			}
			seen[paths.RealDir(dir)] = true
			saved := Saved{Dir: dir, End: unreadable}
			if m, _, err := readManifest(dir); err == nil {
				saved.End = m.Window.To
				saved.format = m.Version
			}
			reviews = append(reviews, saved)
		}
	}
	slices.SortStableFunc(reviews, func(a, b Saved) int { return cmp.Compare(a.End, b.End) })
	return reviews
}

// Readable reports whether the review's header could be read.
func (s Saved) Readable() bool { return s.End != unreadable }

// Is reports whether dir is the review's folder.
func (s Saved) Is(dir string) bool { return paths.RealDir(s.Dir) == paths.RealDir(dir) }

// chosenFile marks the review that was started here last, if that is not the newest. Git ignores it.
// It holds the newest one's name, so that it lapses when a newer review arrives.
const chosenFile = "started-last"

func (s Saved) chosenPath() string { return filepath.Join(s.Dir, outputFolder, chosenFile) }

// Current returns the review that a command means unless it is told: the one started here last, or else the newest.
func Current(reviews []Saved) Saved {
	newest := reviews[len(reviews)-1]
	for _, saved := range reviews {
		if name, err := os.ReadFile(saved.chosenPath()); err == nil && string(name) == filepath.Base(newest.Dir) {
			return saved
		}
	}
	return newest
}

// MakeCurrent makes Current return the review in dir, and reports whether it is among the reviews.
func MakeCurrent(reviews []Saved, dir string) (bool, error) {
	if !slices.ContainsFunc(reviews, func(saved Saved) bool { return saved.Is(dir) }) {
		return false, nil
	}
	for _, saved := range reviews {
		if refuseLink(filepath.Dir(saved.chosenPath())) == nil {
			_ = os.Remove(saved.chosenPath()) // seldom there
		}
	}
	newest := reviews[len(reviews)-1]
	if newest.Is(dir) {
		return true, nil
	}
	_, err := (&Store{Dir: dir}).Export(chosenFile, []byte(filepath.Base(newest.Dir)))
	return true, err
}
