package apply

import (
	"context"

	"plumbline/data/safefile"
	"plumbline/data/store"
)

// Write makes the plan's edits. It checks and stages every file before it replaces one,
// and records the values first, so that a kill at any point leaves nothing stale.
// Once it has begun to write, it finishes. The caller holds the review's lock.
func (p *Plan) Write(ctx context.Context, review *store.Store, bounds Bounds) error {
	files := make([]safefile.File, len(p.Edits))
	for i, edit := range p.Edits {
		real, err := bounds.resolve(edit.Before)
		if err != nil {
			return err
		}
		files[i] = safefile.File{Path: real, Content: edit.After.Raw}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := review.Record(p.entries); err != nil {
		return err
	}
	for _, file := range files {
		safefile.Sweep(file.Path)
	}
	return safefile.Write(files...)
}
