package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/apply"
	"plumbline/data/git"
	"plumbline/model/review"
)

// Edits is what applying a review does to the baseline files.
type Edits = apply.Summary

// DryRun returns the edits that Apply would make, also as a unified diff.
func (o *OpenReview) DryRun() (edits Edits, diff string, err error) {
	plan, err := o.prepare(context.Background())
	if err != nil {
		return Edits{}, "", err
	}
	return plan.Summary, plan.Diff(), nil
}

// Apply writes the decided numbers to the baseline files: all of them, or none.
func (o *OpenReview) Apply(ctx context.Context) (edits Edits, err error) {
	err = o.locked(ctx, func() error {
		edits, err = o.apply(ctx)
		return err
	})
	return edits, err
}

// IsStale reports whether Apply stopped because somebody else had changed a number that it would write.
func IsStale(err error) bool {
	_, stale := errors.AsType[*apply.StaleError](err)
	return stale
}

// Published is the outcome of Publish.
type Published struct {
	Edits
	BodyFiles []string
}

const bodyFile = "pr-body.md"

// Publish applies the review and saves its PR body beside it, unless it is no longer the one previewed.
func (o *OpenReview) Publish(ctx context.Context, previewed *review.Review) (outcome Published, err error) {
	err = o.locked(ctx, func() error {
		if o.Review != previewed {
			return fmt.Errorf("the review %w", review.ErrOvertaken)
		}
		pages, err := o.Report()
		if err != nil {
			return err
		}
		if outcome.Edits, err = o.apply(ctx); err != nil {
			return err
		}
		for page, text := range pages {
			path, err := o.folder.Export(prbody.PartName(bodyFile, page), []byte(text))
			if err != nil {
				return err
			}
			outcome.BodyFiles = append(outcome.BodyFiles, path)
		}
		removeLaterParts(outcome.BodyFiles[0], len(pages))
		return nil
	})
	return outcome, err
}

// apply needs the review's lock.
func (o *OpenReview) apply(ctx context.Context) (Edits, error) {
	plan, err := o.prepare(ctx)
	if err != nil {
		return Edits{}, err
	}
	bounds := apply.NewBounds(o.folder.Dir, o.Inputs.Baselines, o.Config)
	isWhole := len(o.Inputs.Models) == 0 && o.Inputs.Hardware == ""
	return plan.Summary, plan.Write(ctx, o.folder, bounds, isWhole)
}

func (o *OpenReview) prepare(ctx context.Context) (*apply.Plan, error) {
	state, err := o.mergeStateOf(o.folder, o.whole)
	if err != nil {
		return nil, err
	}
	files, err := o.files()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	files.Merged = state.merged
	return files.Prepare(o.Review)
}

// Handover is what stands between a review that has been written and `plumbline pr`.
type Handover struct {
	InRepository bool
	// NewBranch is "" unless the branch that the PR would merge into is checked out.
	NewBranch string
	// Flags are those, with their values, by which this review was found.
	Flags []string
}

// Handover looks at the repository, and changes nothing.
func (o *OpenReview) Handover() Handover {
	handover := Handover{InRepository: git.Top() != ""}
	if handover.InRepository && o.base().CheckedOut {
		handover.NewBranch = "baselines-" + o.whole.Window.To.String()
	}
	if named := o.Inputs.Config; named != "" {
		handover.Flags = append(handover.Flags, "--config", named)
	}
	if o.ReviewDir != "" || o.Among > 1 {
		handover.Flags = append(handover.Flags, "--review", o.Dir())
	}
	for _, location := range o.Inputs.Baselines {
		handover.Flags = append(handover.Flags, "--baselines", location)
	}
	return handover
}
