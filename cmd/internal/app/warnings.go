package app

import (
	"context"
	"fmt"
	"slices"

	"plumbline/model"
)

// Warnings lists the warnings about the input, and settles them. Settling only stops a warning from being shown:
// a skipped file still counts in every verdict, and for --strict.
type Warnings struct{ *Project }

// Settled returns the ids of the settled warnings.
func (w Warnings) Settled() map[string]bool { return w.home().Settled() }

// Settle stops a warning from being shown, or takes that back.
func (w Warnings) Settle(warning model.Warning, settled bool) error {
	return w.home().Settle(warning, settled)
}

// List returns what this morning, a new review and the current one warn of, each once.
// It fails only if none of the three can be read.
func (w Warnings) List(ctx context.Context) ([]model.Warning, error) {
	heard := &hearing{Listener: w.Listener}
	project := *w.Project
	project.Listener = heard
	services := New(&project)
	_, nightlyErr := services.Incidents.Nightly(ctx)
	_, planErr := services.Planning.Plan(ctx)
	heard.Warn(slices.Concat(WarningsOf(nightlyErr), WarningsOf(planErr))...)
	opened, openErr := services.Reviews.Open()
	if openErr == nil {
		heard.Warn(opened.Review.Warnings...)
	}
	if len(heard.warnings) == 0 && nightlyErr != nil && planErr != nil && openErr != nil {
		return nil, nightlyErr
	}
	return model.DistinctWarnings(heard.warnings), ctx.Err()
}

// hearing keeps the warnings about the input.
type hearing struct {
	Listener
	warnings []model.Warning
}

func (h *hearing) Warn(warnings ...model.Warning) {
	for _, warning := range warnings {
		if !warning.OfThisRun {
			h.warnings = append(h.warnings, warning)
		}
	}
}

// SettleByID settles the listed warnings that have some ids, or takes that back. An unknown id changes nothing.
func (w Warnings) SettleByID(ctx context.Context, ids []string, settled bool) error {
	all, err := w.List(ctx)
	if err != nil {
		return err
	}
	var chosen []model.Warning
	for _, id := range ids {
		at := slices.IndexFunc(all, func(warning model.Warning) bool { return warning.ID() == id })
		if at < 0 {
			return fmt.Errorf("no warning has the id %q; `plumbline warnings` lists them", id)
		}
		chosen = append(chosen, all[at])
	}
	for _, warning := range chosen {
		if err := w.Settle(warning, settled); err != nil {
			return err
		}
	}
	return nil
}
