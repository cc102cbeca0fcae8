// Package store keeps a review in a folder of plain text that git can merge.
package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"plumbline/data/textfile"
)

// Version is the format that this release writes, and the newest that it reads.
// Each format only adds to the one before, so an older review is read as it is.
const Version = 3

// JournalFolder is the part of a review folder that records what apply wrote.
const JournalFolder = "written"

// The other parts.
const (
	manifestFile    = "review.json" // written last: a folder without it is no review yet
	evidenceFolder  = "evidence"
	addableFolder   = "spares"
	decisionsFolder = "decisions"
	lockFile        = ".lock"
	// replacementFile holds a refresh until all of it is written.
	replacementFile = "unfinished-refresh.json"
	// outputFolder holds what can be made again from the review, such as the PR body, and what is private
	// to this clone. Git ignores it.
	outputFolder = "out"
)

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes a file name's stem from any text. The digest keeps apart names that differ only in what it drops.
func Slug(name string) string {
	digest := sha256.Sum256([]byte(name))
	return strings.TrimPrefix(readableStem(name)+"-", "-") + hex.EncodeToString(digest[:3])
}

func readableStem(name string) string {
	readable := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
	return readable[:min(len(readable), 40)]
}

func modelFile(model string) string { return Slug(model) + ".json" }

// jsonFiles lists a part of a review; a part that is not there is empty.
func jsonFiles(folder string) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list %s: %w", folder, textfile.Cause(err))
	}
	var names []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".json") && !strings.HasPrefix(name, ".") {
			names = append(names, name)
		}
	}
	return names, nil
}
