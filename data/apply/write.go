package apply

import (
	"context"

	"plumbline/data/safefile"
	"plumbline/data/store"
)

// Write makes the plan's edits. It checks and stages every file before it replaces one,
// and records the values first, so that a kill at any point leaves nothing stale.
// Once it has begun to write, it finishes. The caller holds the review's lock.
func (p *Plan) Write(ctx context.Context, review *store.Store, bounds Bounds, wholeReview bool) error {
	files := make([]safefile.File, len(p.Edits))
	paths := make([]string, len(p.Edits))
	for i, edit := range p.Edits {
		real, err := bounds.resolve(edit.Before)
		if err != nil {
			return err
		}
		files[i] = safefile.File{Path: real, Content: edit.After.Raw}
		paths[i] = real
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := review.Record(p.entries); err != nil {
		return err
	}
	safefile.Sweep(paths...)
	return review.Applying(wholeReview, func() error { return safefile.Write(files...) })
}
