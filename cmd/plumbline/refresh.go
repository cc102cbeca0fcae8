package main

import (
	"fmt"
	"slices"

	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/data/render/cli"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// rememberedRequest is the flags, over the inputs of the review that --review names, if it exists.
func (a *app) rememberedRequest() (gather.Request, error) {
	if a.reviewDir == "" || !store.Exists(a.reviewDir) {
		return a.request()
	}
	opened, _, err := store.Open(a.reviewDir)
	if err != nil {
		return gather.Request{}, err
	}
	return a.requestOver(opened.Origin)
}

func (a *app) requestOver(origin store.Origin) (gather.Request, error) {
	inputs := a.inputs.Over(origin.Inputs)
	settings, err := config.Load(inputs.Config)
	if err == nil && len(inputs.Baselines)+len(settings.Baselines) == 0 {
		inputs.Baselines = origin.Baselines
	}
	return gather.Request{Config: settings, Inputs: inputs, Progress: &a.progress}, err
}

func (a *app) refresh() error {
	dir, err := a.findReview()
	if err != nil {
		return err
	}
	opened, _, err := store.Open(dir)
	if err != nil {
		return err
	}
	var lines []string
	err = opened.Locked(a.ctx, func(before *review.Review) error {
		remarks, err := a.replaceEvidence(opened, before)
		if err != nil {
			return err
		}
		after, err := opened.Load()
		if err != nil {
			return err
		}
		lines = slices.Concat([]string{"Refreshed the review in " + dir, cli.Summary(after)}, remarks, describeRefresh(review.CompareRefresh(before, after)))
		return nil
	})
	if err != nil {
		return err
	}
	return a.say(lines...)
}

// replaceEvidence reads everything again, and remarks on the models whose evidence is not the common one.
func (a *app) replaceEvidence(opened *store.Store, before *review.Review) (remarks []string, err error) {
	request, err := a.requestOver(opened.Origin)
	if err != nil {
		return nil, err
	}
	if a.inputs.Hardware != "" && a.inputs.Hardware != opened.Origin.Inputs.Hardware {
		return nil, fmt.Errorf("a refresh cannot change the review's hardware to %s; leave --hardware out, or start another review", a.inputs.Hardware)
	}
	files, err := loadFiles(opened, before, request.BaselinePaths())
	if err != nil {
		return nil, err
	}
	documents, err := files.Unapplied(before)
	if err != nil {
		return nil, err
	}
	someModels := len(a.inputs.Models) > 0
	// Results that the review only remembers are the common ones, and must not displace a model's own.
	request.CommonResultsOnly = len(a.inputs.Results) == 0 && len(opened.Origin.Inputs.Models) == 0
	plan, err := a.planFrom(request, documents, gather.WithAddable)
	if err != nil {
		return nil, err
	}
	origin, err := a.complete(plan, request, opened.Dir)
	if err != nil {
		return nil, err
	}
	if someModels {
		for _, m := range plan.Models {
			m.OwnResults = len(a.inputs.Results) > 0
			if m.Window.Dates() != before.Window.Dates() {
				remarks = append(remarks, m.Name+" now has the window "+m.Window.Dates()+".")
			}
		}
	} else {
		for i, m := range plan.Models {
			if was := before.Model(m.Name); was != nil && (was.OwnResults || !request.HasResultsFor(m.Name)) {
				plan.Models[i] = m.WithRunsOf(was)
				remarks = append(remarks, fmt.Sprintf("%s keeps the runs that it had; `--refresh --model %s` replaces them.", was.Name, words.ShellQuote(was.Name)))
			}
		}
	}
	plan.Inherit(before)
	carried := func(row *model.Row) bool {
		return someModels && plan.Model(row.Model) == nil || slices.ContainsFunc(plan.Models, func(m *review.ModelReview) bool { return m.Row(row.ID) != nil })
	}
	if err := files.CheckCarried(before, carried); err != nil {
		return nil, err
	}
	if someModels {
		return remarks, opened.ReplaceModels(plan.Models)
	}
	plan.Name = before.Name
	return remarks, opened.Replace(plan, origin)
}

func describeRefresh(r review.Refreshed) []string {
	lines := []string{fmt.Sprintf("Kept %s and reopened %d; %s new, %d gone.", words.Count(r.Kept, "decision"), len(r.Reopened), words.Count(r.NewRows, "row"), r.GoneRows)}
	if r.Unchanged {
		lines[0] = "Nothing in the window changed. " + lines[0]
	}
	for _, row := range r.Reopened {
		lines = append(lines, "  reopened: "+row)
	}
	for _, row := range r.Orphaned {
		lines = append(lines, "  decided, but no longer in the files: "+row)
	}
	for _, name := range r.NowStale {
		lines = append(lines, "  sign-off now stale: "+name)
	}
	return lines
}
