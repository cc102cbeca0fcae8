package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/store"
	"plumbline/model/review"
)

// OpenReview is a saved review, seen through --model and --hardware. It is for one goroutine at a time.
type OpenReview struct {
	*Project
	// Review is the part in scope, as it was last read or saved.
	Review *review.Review
	// Among counts the reviews that this one was chosen from; 1 if the user named it.
	Among int

	folder *store.Store
	known  *store.KnownFolder
	saved  *review.Review // as the store has it
	whole  *review.Review // the same, beside the known regressions
}

func (r Reviews) open(dir string, among int) (*OpenReview, error) {
	folder, saved, err := store.Open(dir)
	if err != nil {
		return nil, err
	}
	o := &OpenReview{Project: r.Project, Among: among, folder: folder, known: r.known()}
	if err := o.setReview(saved); err != nil {
		return nil, err
	}
	if r.Strict {
		return o, r.checkWarnings(o.whole.Header)
	}
	return o, nil
}

// CheckShared makes sure that `git add` takes in the review, and warns where it cannot.
func (o *OpenReview) CheckShared() { o.checkShared(o.folder) }

// Dir is the review's folder.
func (o *OpenReview) Dir() string { return o.folder.Dir }

// Whole is the review with every model and all hardware.
func (o *OpenReview) Whole() *review.Review { return o.whole }

func (o *OpenReview) setReview(saved *review.Review) error {
	o.known.Reload()
	culprits := o.known.Home.Culprits()
	if saved == nil || saved == o.saved && o.whole.Known == o.known.List && slices.Equal(o.whole.Culprits, culprits) {
		return nil
	}
	whole := saved.WithKnown(o.known.List).WithoutAdoptedWarnings()
	whole.Culprits = culprits
	scope := o.Inputs.Scope
	scope.Hardware = o.request().CanonicalHardware(scope.Hardware)
	part, err := whole.Within(scope)
	if err != nil {
		return err
	}
	o.saved = saved
	o.whole = whole
	o.Review = part
	return nil
}

// Reload takes in what others have saved. If nothing has changed, Review stays the same *Review.
func (o *OpenReview) Reload() error {
	whole, err := o.folder.Load()
	if err != nil {
		return err
	}
	return o.setReview(whole)
}

// Update saves the patch that decide makes for the review as it is on disk. A regression that it keeps
// with a reason or a link becomes known. Even after an error, Review is the one on disk.
func (o *OpenReview) Update(ctx context.Context, decide func(*review.Review) (review.Patch, error)) error {
	var before *review.Review
	var patch review.Patch
	after, err := o.folder.Update(ctx, func(current *review.Review) (_ review.Patch, err error) {
		if err := o.setReview(current); err != nil {
			return review.Patch{}, err
		}
		before = current
		patch, err = decide(o.Review)
		return patch, err
	})
	if err == nil {
		if err = o.known.Follow(before, after, patch); err != nil {
			err = fmt.Errorf("the decision is saved, but the known regressions are not: %w", err)
		}
	}
	readErr := o.setReview(after)
	return cmp.Or(err, readErr)
}

// locked calls work with the review as it is on disk, while no other plumbline can change it.
func (o *OpenReview) locked(ctx context.Context, work func() error) error {
	return o.folder.Locked(ctx, func(current *review.Review) error {
		if err := o.setReview(current); err != nil {
			return err
		}
		return work()
	})
}

// IgnoredFlags warns of flags that ask for other evidence than the review froze; "" if there are none.
func (o *OpenReview) IgnoredFlags() string {
	given, frozen, window := o.Inputs, o.folder.Origin.Inputs, o.whole.Window
	var ignored []string
	check := func(flag string, differs bool) {
		if differs {
			ignored = append(ignored, "--"+flag)
		}
	}
	if len(frozen.Results) == 0 {
		frozen.Results = o.Config.ResultPaths()
	}
	rule := given.Rule.Rule(window.Days())
	check("results", len(given.Results) > 0 && !slices.EqualFunc(given.Results, frozen.Results, samePath))
	check("from", given.From != 0 && given.From != window.From)
	check("to", given.To != 0 && given.To != window.To)
	otherBuilds := given.FirstBuild != window.FirstBuild || given.LastBuild != window.LastBuild
	check("builds", given.FirstBuild != "" && otherBuilds)
	check("history-weeks", given.HistoryWeeks != nil && given.Weeks() != frozen.Weeks())
	check("policy", given.Rule.Policy != "" && rule.Policy != o.whole.Rule.Policy)
	check("margin", given.Rule.MarginPct != nil && rule.MarginPct != o.whole.Rule.MarginPct)
	check("min-runs", given.Rule.MinRuns != nil && rule.MinRuns != o.whole.Rule.MinRuns)
	check("relax-up-to", given.Rule.RelaxUpToPct != nil && rule.RelaxUpToPct != o.whole.Rule.RelaxUpToPct)
	check("date-order", given.Read.DateOrder != "" && given.Read.DateOrder != frozen.Read.DateOrder)
	check("decimal", given.Read.Decimal != "" && given.Read.Decimal != frozen.Read.Decimal)
	check("max-failed", given.Read.MaxFailedPct != nil && given.Read.MaxFailed() != frozen.Read.MaxFailed())
	if len(ignored) == 0 {
		return ""
	}
	return fmt.Sprintf("the review of %s is frozen, and ignores %s; use `plumbline start`, or `start --refresh`",
		window.Dates(), strings.Join(ignored, ", "))
}
