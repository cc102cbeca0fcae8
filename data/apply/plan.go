// Package apply brings baseline files into the state that a review decided, and checks that they are in it.
package apply

import (
	"context"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"plumbline/data/baseline"
	"plumbline/data/paths"
	"plumbline/data/safefile"
	"plumbline/data/store"
	"plumbline/data/textfile"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Edit is one file, before and after.
type Edit struct{ Before, After *baseline.Document }

// Summary is what applying a review does to the baseline files.
type Summary struct {
	Numbers int
	Files   []string
	// Cautions describe what somebody else changed, where that does not stop the edits.
	Cautions []string
}

// Plan is what applying a review would do.
type Plan struct {
	Summary
	Edits   []Edit
	entries []store.Written
}

// StaleError names the numbers to be written that somebody else has changed, or whose workload they have.
type StaleError struct{ Numbers []string }

func (e *StaleError) Error() string {
	return fmt.Sprintf("nothing was written: %s changed since the review started (stale):\n  %s\n"+
		"Run `plumbline start --refresh` to decide again on today's files, or undo the edit.",
		words.Count(len(e.Numbers), "number"), strings.Join(e.Numbers, "\n  "))
}

// Prepare works out every edit, and writes nothing.
func (f Files) Prepare(r *review.Review) (*Plan, error) {
	plan := &Plan{}
	stale := &StaleError{}
	buckets := baseline.BucketsOf(baseline.CasesOf(f.Documents))
	states := f.states(r)
	for _, s := range states {
		if err := f.checkWritable(s, buckets); err != nil {
			return nil, err
		}
		switch {
		case s.decided() && s.workloadChanged():
			stale.Numbers = append(stale.Numbers, s.describeNewWorkload())
		case s.changedByOthers() && s.decided():
			stale.Numbers = append(stale.Numbers, s.staleness())
		case s.changedByOthers():
			plan.Cautions = append(plan.Cautions, s.staleness()+"; it is left as it is")
		default:
			if s.decided() && !f.Journal[s.journalEntry()] {
				plan.entries = append(plan.entries, s.journalEntry())
			}
			if !s.holds(s.wanted) {
				plan.Numbers++
			}
		}
	}
	if len(stale.Numbers) > 0 {
		return nil, stale
	}
	var err error
	plan.Edits, err = f.edits(states)
	for _, edit := range plan.Edits {
		plan.Files = append(plan.Files, edit.Before.Path)
	}
	return plan, err
}

// NextReview is the remedy for all that a merged review may not do.
const NextReview = "`plumbline start` begins the next review"

// checkWritable refuses to change a merged number, and to make a bucket that the files' own reader rejects.
func (f Files) checkWritable(s state, buckets baseline.Buckets) error {
	if f.isMerged(s) && !s.holds(s.wanted) {
		const refusal = "nothing was written: %s, which this review wrote and is merged, " +
			"so it cannot become %s here; %s"
		return fmt.Errorf(refusal, s.describe(), spell(s.wanted), NextReview)
	}
	if !s.row.Addable || !s.decided() || !s.hasCase() {
		return nil
	}
	if err := buckets.CheckNew(s.document.CaseOf(&s.row.BaselineRef), s.row.Bucket); err != nil {
		return fmt.Errorf("nothing was written: %w, or run `plumbline decide reset %s`", err, s.row.ID)
	}
	return nil
}

// Applied returns the edits that would give the files what the review decided. Unlike Prepare, it refuses nothing.
func (f Files) Applied(r *review.Review) ([]Edit, error) { return f.edits(f.states(r)) }

// edits passes over what somebody else has changed.
func (f Files) edits(states []state) ([]Edit, error) {
	targets := map[*baseline.Document][]baseline.Target{}
	for _, s := range states {
		if !s.changedByOthers() && (s.decided() || !s.holds(s.wanted)) {
			targets[s.document] = append(targets[s.document], s.wanted)
		}
	}
	var edits []Edit
	for _, document := range f.Documents {
		edited, err := document.Edited(targets[document])
		if err != nil {
			return nil, err
		}
		if edited != document {
			edits = append(edits, Edit{document, edited})
		}
	}
	return edits, nil
}

// Diff returns the edits as a unified diff.
func (p *Plan) Diff() string {
	text := func(document *baseline.Document) string {
		if utf8.Valid(document.Raw) {
			return string(document.Raw)
		}
		decoded, _ := textfile.Decode(document.Raw)
		return string(decoded)
	}
	var diff strings.Builder
	for _, edit := range p.Edits {
		name := words.Clean(paths.Portable(edit.Before.Path))
		diff.WriteString(udiff.Unified("a/"+name, "b/"+name, text(edit.Before), text(edit.After)))
	}
	return diff.String()
}

// Write makes the plan's edits. It checks and stages every file before it replaces one,
// and records the values first, so that a kill at any point leaves nothing stale.
// Once it has begun to write, it finishes. The caller holds the review's lock.
func (p *Plan) Write(ctx context.Context, review *store.Store, bounds Bounds, wholeReview bool) error {
	files := make([]safefile.File, len(p.Edits))
	targets := make([]string, len(p.Edits))
	for i, edit := range p.Edits {
		real, err := bounds.resolve(edit.Before)
		if err != nil {
			return err
		}
		files[i] = safefile.File{Path: real, Content: edit.After.Raw}
		targets[i] = real
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := review.Record(p.entries); err != nil {
		return err
	}
	safefile.Sweep(targets...)
	return review.Applying(wholeReview, func() error { return safefile.Write(files...) })
}
