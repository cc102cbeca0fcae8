package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/apply"
	"plumbline/data/config"
	"plumbline/data/store"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Edits is what applying a review does to the baseline files.
type Edits struct {
	Numbers int
	Files   []string
	// Cautions describe what somebody else has changed, where that does not stop the edits.
	Cautions []string
}

func editsOf(plan *apply.Plan) Edits {
	edits := Edits{Numbers: plan.Numbers, Cautions: plan.Cautions}
	for _, edit := range plan.Edits {
		edits.Files = append(edits.Files, edit.Before.Path)
	}
	return edits
}

// DryRun returns the edits that Apply would make, also as a unified diff.
func (o *OpenReview) DryRun() (edits Edits, diff string, err error) {
	plan, err := o.prepare(context.Background())
	if err != nil {
		return Edits{}, "", err
	}
	return editsOf(plan), plan.Diff(), nil
}

// Apply writes the decided numbers to the baseline files: all of them, or none.
func (o *OpenReview) Apply(ctx context.Context) (edits Edits, err error) {
	err = o.locked(ctx, func() error {
		edits, err = o.apply(ctx)
		return err
	})
	return edits, err
}

// WarnIfHalfApplied says so if an apply was killed, and may have written only some of its files.
func (r Reviews) WarnIfHalfApplied(ctx context.Context) {
	dirs := []string{r.project.ReviewDir}
	if settings, err := config.Load(r.project.Inputs.Config); err == nil && r.project.ReviewDir == "" {
		dirs = store.Folders(settings.Reviews)
	}
	for _, dir := range store.HalfApplied(ctx, dirs) {
		r.project.warnf("an apply was killed, and is half done: some baseline files may lack their numbers; "+
			"`plumbline apply --review %s` finishes it", words.ShellQuote(dir))
	}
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
	settings, err := o.project.settings()
	if err != nil {
		return Edits{}, err
	}
	plan, err := o.prepare(ctx)
	if err != nil {
		return Edits{}, err
	}
	bounds := apply.NewBounds(o.folder.Dir, o.project.Inputs.Baselines, settings)
	isWhole := len(o.project.Inputs.Models) == 0 && o.project.Inputs.Hardware == ""
	return editsOf(plan), plan.Write(ctx, o.folder, bounds, isWhole)
}

func (o *OpenReview) prepare(ctx context.Context) (*apply.Plan, error) {
	settings, err := o.project.settings()
	if err != nil {
		return nil, err
	}
	state, err := mergeStateOf(o.folder, o.whole, settings)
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
