package apply

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/baseline"
	"plumbline/data/config"
	"plumbline/data/git"
	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/data/store"
	"plumbline/data/textfile"
)

// Bounds is where apply may write. The paths that a review remembers are not
// trusted, since a review can come in anyone's pull request.
type Bounds struct {
	named    []string // by the user's own flags or configuration
	trees    []string
	settings *config.Config
}

// NewBounds allows the paths that the user named, and the git work tree; without git, the working directory.
func NewBounds(reviewDir string, flagged []string, settings *config.Config) Bounds {
	return Bounds{
		named:    realPaths(slices.Concat(flagged, settings.Baselines)...),
		trees:    realPaths(cmp.Or(git.WorkTree("."), "."), git.WorkTree(reviewDir)),
		settings: settings,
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
	holds := func(root string) bool { return paths.Contains(root, real) }
	const refusal = "nothing was written: %s %s, and neither your flags nor your configuration name it; if it is the file you mean, add it with --baselines"
	switch {
	case slices.ContainsFunc(b.named, holds):
	case !slices.ContainsFunc(b.trees, holds) || slices.Contains(strings.Split(filepath.ToSlash(real), "/"), ".git"):
		return "", fmt.Errorf(refusal, real, "is outside the work tree")
	case !document.Unmistakable() && !b.plainlyBaselines(document):
		return "", fmt.Errorf(refusal, document.Path, "may not be a baseline file")
	}
	return real, nil
}

// plainlyBaselines guards against a review that names any JSON with a number three levels down, such as package.json.
func (b Bounds) plainlyBaselines(document *baseline.Document) bool {
	if len(b.settings.Baselines) > 0 {
		here, _ := filepath.Abs(document.Path)
		linkedFromNamed := slices.ContainsFunc(b.settings.Baselines, func(root string) bool {
			root, _ = filepath.Abs(root)
			return paths.Contains(root, here)
		})
		if !linkedFromNamed {
			return false
		}
	}
	return document.HasDirectedMetric(b.settings.Direction)
}

// Write makes the plan's edits. It checks and stages every file before it replaces one,
// and records the values first, so that a kill at any point leaves nothing stale.
// The caller holds the review's lock.
func (p *Plan) Write(review *store.Store, bounds Bounds) error {
	files := make([]safefile.File, len(p.Edits))
	for i, edit := range p.Edits {
		real, err := bounds.resolve(edit.Before)
		if err != nil {
			return err
		}
		files[i] = safefile.File{Path: real, Content: edit.After.Raw}
	}
	if err := review.Record(p.entries); err != nil {
		return err
	}
	for _, file := range files {
		safefile.Sweep(file.Path)
	}
	return safefile.Write(files...)
}
