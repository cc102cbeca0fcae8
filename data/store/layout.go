// Package store keeps a review in a folder of plain text that git can merge.
package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"plumbline/data/jsontree"
	"plumbline/data/textfile"
	"plumbline/model"
	"plumbline/model/review"
)

// Version is the format that this release writes, and the newest that it reads.
const Version = 1

// The parts of a review folder.
const (
	manifestFile    = "review.json" // written last: a folder without it is no review yet
	evidenceFolder  = "evidence"
	addableFolder   = "spares"
	decisionsFolder = "decisions"
	writtenFolder   = "written"
	lockFile        = ".lock"
	// OutputFolder holds what can be made again from the review, such as the PR body. Git ignores it.
	OutputFolder = "out"
)

const (
	gitignore     = "/" + lockFile + "\n/" + OutputFolder + "/\n*.plumbline-tmp\n"
	gitattributes = "/" + evidenceFolder + "/* linguist-generated\n/" + addableFolder + "/* linguist-generated\n/" + writtenFolder + "/* linguist-generated\n"
)

var notSlug = regexp.MustCompile(`[^a-z0-9]+`)

// Slug makes a file name's stem from any text. The digest keeps apart names that differ only in what it drops.
func Slug(name string) string {
	readable := strings.Trim(notSlug.ReplaceAllString(strings.ToLower(name), "-"), "-")
	digest := sha256.Sum256([]byte(name))
	return strings.TrimPrefix(readable[:min(len(readable), 40)]+"-", "-") + hex.EncodeToString(digest[:3])
}

func modelFile(model string) string { return Slug(model) + ".json" }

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
			dirs, ends[dir] = append(dirs, dir), windowEnd(dir)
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

// stored is every kind of file in a review.
type stored interface {
	*manifest | *versioned | *evidenceFile | *decisionsFile | *[]Written
}

// decode reads one of the review's files, and names the place of any fault.
func decode[T stored](path string, raw []byte, into T, options ...json.Options) error {
	text, _ := textfile.Decode(raw)
	err := json.Unmarshal(text, into, options...)
	if err == nil {
		return nil
	}
	if line := textfile.ConflictLine(text); line > 0 {
		return fmt.Errorf("%s:%d: git conflict markers on line %d; keep one side of each conflict, delete the markers, and try again", path, line, line)
	}
	offset := int64(0)
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = fault.ByteOffset
		if _, plainer := jsontree.Parse(text); plainer != nil {
			err = plainer
		}
	} else if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		offset, err = fault.ByteOffset, fmt.Errorf("%s is not what a review holds there", fault.JSONPointer)
	}
	line, _ := textfile.Position(text, int(offset))
	return damaged(fmt.Sprintf("%s:%d", path, line), err)
}

func damaged(place string, cause error) error {
	return fmt.Errorf("%s: this review file is damaged: %w; restore it with git", place, cause)
}

func read(path string) ([]byte, error) {
	raw, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, textfile.Cause(err))
	}
	return raw, nil
}

var compact = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))

// appendJSON appends a value on one line. The stored types always encode.
func appendJSON[T any](out []byte, value T, options ...json.Options) []byte {
	encoded, err := json.Marshal(value, append(options, compact)...)
	if err != nil {
		panic(err)
	}
	return append(out, encoded...)
}

// appendLines appends a JSON array with one element on each line, which is what git can diff and merge.
func appendLines[T any](out []byte, items []T, indent string) []byte {
	out = append(out, '[')
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendJSON(append(out, "\n  "+indent...), item)
	}
	return append(out, "\n"+indent+"]"...)
}
