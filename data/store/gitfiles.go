package store

import (
	"os"
	"path/filepath"
	"strings"

	"plumbline/data/safefile"
)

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

// SharedPaths returns a path in each part of the review that must reach its owners. They need not exist.
func (s *Store) SharedPaths() []string {
	paths := []string{filepath.Join(s.Dir, manifestFile)}
	for _, folder := range []string{evidenceFolder, addableFolder, decisionsFolder, JournalFolder} {
		paths = append(paths, filepath.Join(s.Dir, folder, modelFile("any")))
	}
	return paths
}

// UpdateGitignore adds the lines that keep the review's files in git, if its .gitignore lacks them.
// It reports whether it did.
func (s *Store) UpdateGitignore() (bool, error) {
	path := filepath.Join(s.Dir, gitignoreFile)
	raw, err := os.ReadFile(path)
	content := strings.ReplaceAll(string(raw), "\r\n", "\n")
	switch {
	case strings.Contains(content, includeReview):
		return false, nil
	case err != nil:
		content = ignoreScratch
	case !strings.HasSuffix(content, "\n"):
		content += "\n"
	}
	return true, safefile.Write(safefile.File{Path: path, Content: []byte(content + includeReview)})
}
