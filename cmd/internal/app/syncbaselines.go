package app

import (
	"bytes"
	"fmt"
	"slices"

	"plumbline/data/apply"
	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/model"
	"plumbline/model/review"
)

// baselineWriter tells the review's own edits of the baseline files from anyone's other work. Two versions
// of a file differ only by the review's edits if applying the review makes them the same.
type baselineWriter struct {
	branch    *git.Branch
	review    *review.Review
	files     apply.Files
	documents map[string]*baseline.Document // by their paths in the repository
}

// writer knows no file if there is no review, or the baselines cannot be read. Every edit is then other work.
func (e *exchange) writer() baselineWriter {
	w := baselineWriter{branch: e.branch, documents: map[string]*baseline.Document{}}
	if e.opened != nil {
		w.review = e.opened.whole
		w.files, _ = e.opened.files()
	}
	for _, document := range w.files.Documents {
		w.documents[e.branch.Path(document.Path)] = document
	}
	return w
}

// applied returns what apply would make of one version of a file, or nil if that is no baseline file.
func (w baselineWriter) applied(path string, content []byte) []byte {
	document := w.documents[path]
	if document == nil || content == nil {
		return nil
	}
	version, err := document.Version(content)
	if err != nil {
		return nil
	}
	files := w.files
	files.Documents = slices.Clone(files.Documents)
	files.Documents[slices.Index(files.Documents, document)] = version
	edits, err := files.Applied(w.review)
	if err != nil {
		return nil
	}
	if at := slices.IndexFunc(edits, func(edit apply.Edit) bool { return edit.Before == version }); at >= 0 {
		content = edits[at].After.Raw
	}
	return withoutReturns(content)
}

// withoutReturns drops the carriage returns that git may add on checkout.
func withoutReturns(content []byte) []byte { return bytes.ReplaceAll(content, []byte("\r"), nil) }

func (w baselineWriter) areAlike(path string, one, other []byte) bool {
	applied := w.applied(path, one)
	return applied != nil && bytes.Equal(applied, w.applied(path, other))
}

// hasOnlyOwnChanges is about what has not been committed.
func (w baselineWriter) hasOnlyOwnChanges(path string) bool {
	return w.documents[path] != nil && w.areAlike(path, w.branch.Committed(path), w.documents[path].Raw)
}

// toCommit lists the files in which the last commit lacks the review's edits. It refuses one that has
// other uncommitted work, since that would be committed along with them.
func (w baselineWriter) toCommit() ([]string, error) {
	edits, err := w.files.Applied(w.review)
	if err != nil {
		return nil, err
	}
	changed, err := w.branch.Uncommitted()
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, document := range w.files.Documents {
		path := w.branch.Path(document.Path)
		isEdited := slices.ContainsFunc(edits, func(edit apply.Edit) bool { return edit.Before == document })
		if !isEdited && !slices.Contains(changed, path) {
			continue
		}
		committed := w.branch.Committed(path)
		switch {
		case path == "" || committed == nil:
			if w.edits(document) {
				return nil, fmt.Errorf("nothing was written: %s has never been committed in this repository; "+
					"commit it, so that the pull request shows what changes", document.Path)
			}
		case bytes.Equal(w.applied(path, committed), withoutReturns(committed)):
		case !w.hasOnlyOwnChanges(path):
			return nil, fmt.Errorf("nothing was written: %s has uncommitted changes that are not the review's; "+
				"commit or stash them, and run this again", document.Path)
		default:
			paths = append(paths, path)
		}
	}
	return paths, nil
}

func (w baselineWriter) edits(document *baseline.Document) bool {
	return slices.ContainsFunc(w.review.Models, func(m *review.ModelReview) bool {
		return len(m.Where(func(row *model.Row) bool { return row.File == document.Name && m.Edits(row) })) > 0
	})
}
