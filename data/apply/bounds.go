package apply

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/meaning"
	"plumbline/data/paths"
	"plumbline/data/textfile"
)

// Bounds is where apply may write. The paths that a review remembers are not
// trusted, since a review can come in anyone's pull request.
type Bounds struct {
	named       []string // by the user's own flags or configuration
	layoutRoots []string
	trees       []string
	settings    *config.Config
}

// NewBounds allows the paths that the user named, and the git work tree; without git, the working directory.
func NewBounds(reviewDir string, flagged []string, settings *config.Config) Bounds {
	return Bounds{
		named:       realPaths(slices.Concat(flagged, settings.Baselines)...),
		layoutRoots: realPaths(settings.Roots(settings.LayoutMappings)...),
		trees:       realPaths(cmp.Or(paths.WorkTree("."), "."), paths.WorkTree(reviewDir)),
		settings:    settings,
	}
}

// realPaths resolves the locations that exist.
func realPaths(locations ...string) []string {
	var resolved []string
	for _, location := range locations {
		if target, err := paths.Real(location); err == nil && location != "" {
			resolved = append(resolved, target)
		}
	}
	return resolved
}

// resolve returns the file that a document's path leads to, if it may be written.
func (b Bounds) resolve(document *baseline.Document) (string, error) {
	real, err := paths.Real(document.Path)
	if err != nil {
		return "", fmt.Errorf("cannot follow %s: %w", document.Path, textfile.Cause(err))
	}
	holdsIt := func(root string) bool { return paths.Contains(root, real) }
	if slices.ContainsFunc(b.named, holdsIt) {
		return real, nil
	}
	const refusal = "nothing was written: %s %s, and neither your flags nor your configuration name it; " +
		"if it is the file you mean, add it with --baselines"
	inGitFolder := slices.Contains(strings.Split(filepath.ToSlash(real), "/"), ".git")
	inLayoutRoot := document.Declared() && slices.ContainsFunc(b.layoutRoots, holdsIt)
	if inGitFolder || !inLayoutRoot && !slices.ContainsFunc(b.trees, holdsIt) {
		return "", fmt.Errorf(refusal, real, "is outside the work tree")
	}
	if !b.looksLikeBaseline(document) {
		return "", fmt.Errorf(refusal, document.Path, "may not be a baseline file")
	}
	return real, nil
}

// looksLikeBaseline guards against a review that names any JSON with a number three levels down, such as package.json.
func (b Bounds) looksLikeBaseline(document *baseline.Document) bool {
	if document.Unmistakable() || document.Declared() {
		return true
	}
	if len(b.settings.Baselines) > 0 && !b.linkedFromConfigured(document.Path) {
		return false
	}
	return document.HasMetric(func(name string) bool {
		return meaning.IsMetric(name) || b.settings.ConfiguredDirection(name) != ""
	})
}

// linkedFromConfigured reports whether a path lies among the configured baselines, wherever its links lead.
func (b Bounds) linkedFromConfigured(location string) bool {
	location, _ = filepath.Abs(location)
	return slices.ContainsFunc(b.settings.Baselines, func(root string) bool {
		root, _ = filepath.Abs(root)
		return paths.Contains(root, location)
	})
}
