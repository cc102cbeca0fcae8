package store

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"

	"plumbline/model"
	"plumbline/model/review"
)

// Exists reports whether a folder holds a review.
func Exists(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, manifestFile))
	return err == nil
}

// List returns the reviews in a folder, the one with the latest window last.
func List(folder string) []string {
	entries, _ := os.ReadDir(folder)
	var dirs []string
	ends := map[string]model.Date{}
	for _, entry := range entries {
		if dir := filepath.Join(folder, entry.Name()); entry.IsDir() && Exists(dir) {
			dirs = append(dirs, dir)
			ends[dir] = windowEnd(dir)
		}
	}
	slices.SortStableFunc(dirs, func(a, b string) int { return cmp.Compare(ends[a], ends[b]) })
	return dirs
}

// windowEnd makes a review that cannot be read the newest, so that opening it says what is wrong.
func windowEnd(dir string) model.Date {
	if m, _, err := readManifest(dir); err == nil {
		return m.Window.To
	}
	return math.MaxInt32
}

// LatestBefore opens whichever of some reviews, other than self, ends last before a day; nil if none does.
func LatestBefore(dirs []string, self string, day model.Date) (*review.Review, error) {
	latest, latestEnd := "", model.Date(0)
	for _, dir := range dirs {
		if end := windowEnd(dir); end < day && end > latestEnd && realDir(dir) != realDir(self) {
			latest, latestEnd = dir, end
		}
	}
	if latest == "" {
		return nil, nil
	}
	_, r, err := Open(latest)
	return r, err
}
