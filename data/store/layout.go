// Package store keeps a review in a folder of plain text that git can merge.
package store

import (
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"plumbline/data/git"
	"plumbline/data/safefile"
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

func (s *Store) path(parts ...string) string { return filepath.Join(s.Dir, filepath.Join(parts...)) }

func modelFile(model string) string { return Slug(model) + ".json" }

const (
	gitignoreFile     = ".gitignore"
	gitattributesFile = ".gitattributes"

	ignoreScratch = "/" + lockFile + "\n/" + outputFolder + "/\n*" + safefile.ScratchSuffix + "\n"
	// includeReview overrules a project that ignores such as *.json, since the nearest .gitignore wins.
	includeReview = "!*.json\n!/" + gitignoreFile + "\n!/" + gitattributesFile + "\n" +
		"!/" + evidenceFolder + "/\n!/" + addableFolder + "/\n!/" + decisionsFolder + "/\n!/" + JournalFolder + "/\n"

	gitignore     = ignoreScratch + includeReview
	gitattributes = "/" + evidenceFolder + "/* linguist-generated\n" +
		"/" + addableFolder + "/* linguist-generated\n" +
		"/" + JournalFolder + "/* linguist-generated\n" +
		"/" + decisionsFolder + "/* linguist-generated\n" +
		"/" + manifestFile + " linguist-generated\n"
)

// IgnoreRule names the rule by which git would leave some of the review out of a commit, or is "".
func (s *Store) IgnoreRule() string {
	shared := []string{manifestFile}
	for _, folder := range []string{evidenceFolder, addableFolder, decisionsFolder, JournalFolder} {
		shared = append(shared, folder+"/"+modelFile("any"))
	}
	return git.In(s.Dir).IgnoreRule(shared...)
}

// UpdateGitignore adds the lines that keep the review's files in git, if its .gitignore lacks them.
func (s *Store) UpdateGitignore() error {
	raw, err := os.ReadFile(s.path(gitignoreFile))
	content := strings.ReplaceAll(string(raw), "\r\n", "\n")
	switch {
	case strings.Contains(content, includeReview):
		return nil
	case err != nil:
		content = ignoreScratch
	case !strings.HasSuffix(content, "\n"):
		content += "\n"
	}
	return writing(gitignoreFile, []byte(content+includeReview)).makeIn(s.Dir)
}

// IsDecisions reports whether a path, with slashes, is that of a model's decisions in some review.
func IsDecisions(file string) bool {
	return path.Base(path.Dir(file)) == decisionsFolder && path.Ext(file) == ".json"
}

// IsFrozen reports whether a path, with slashes, is that of something that a refresh writes.
// Two versions of such a file are never merged, since their lines come from different runs.
func IsFrozen(file string) bool {
	folder := path.Base(path.Dir(file))
	return path.Base(file) == manifestFile || folder == evidenceFolder || folder == addableFolder
}
