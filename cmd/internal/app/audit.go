package app

import (
	"cmp"
	"context"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/audit"
)

// Audits lists what a change does to the baselines.
type Audits struct {
	project *Project
}

// Audit compares two sets of baselines: two folders, files or git revisions, or the ends of one range of revisions.
// With verify, it also checks each change against the rule and the results.
func (a Audits) Audit(ctx context.Context, sides []string, verify bool) (audit.Result, error) {
	request, err := a.project.flagsOnly()
	if err != nil {
		return audit.Result{}, err
	}
	compared, err := readSides(request, sides)
	if err != nil {
		return audit.Result{}, err
	}
	for _, unread := range compared.Unread {
		a.project.warnf("%s", unread)
	}
	if len(compared.Old)+len(compared.Unread) == 0 {
		a.project.warnf("the old side has no baseline file, so every number counts as added; " +
			"if the files moved, give --baselines for both places")
	}
	oldGates, newGates := request.Gates(compared)
	var names []string
	for _, gate := range slices.Concat(oldGates, newGates) {
		names = append(names, gate.Model)
	}
	slices.Sort(names)
	if names, err = model.PickModels(a.project.Inputs.Models, slices.Compact(names)); err != nil {
		return audit.Result{}, err
	}
	result := audit.Compare(oldGates, newGates).Within(names, request.CanonicalHardware(a.project.Inputs.Hardware))
	result.Unread = compared.Unread
	result.Enforcement = request.Config.Gate.Enforcement()
	if verify {
		err = a.verify(ctx, request, compared, &result)
	}
	return result, err
}

// verify applies the rule to the old side, and to the new one for the numbers that only it has.
// Earlier reviews play no part: the question is whether the arithmetic is right.
func (a Audits) verify(ctx context.Context, request match.Request, sides match.Compared, in *audit.Result) error {
	if sides.RulesDiffer() {
		a.project.warnf("the change also alters the rule in plumbline.toml, and is verified " +
			"by the one that is checked out; give --config a copy of the old file to verify it by the old rule")
	}
	hasNew := slices.ContainsFunc(in.Changes, audit.Change.IsNew)
	hasOld := slices.ContainsFunc(in.Changes, func(change audit.Change) bool { return !change.IsNew() })
	var oldRows, newRows []*model.Row
	var err error
	if hasOld || !hasNew {
		oldRows, in.Evidence, err = a.judged(ctx, request, sides.Old)
		if err != nil {
			return err
		}
	}
	if hasNew {
		var evidence *model.Header
		newRows, evidence, err = a.judged(ctx, request, match.WithoutMoved(sides.New))
		if err != nil {
			return err
		}
		in.Evidence = cmp.Or(in.Evidence, evidence)
	}
	in.Verify(oldRows, newRows)
	if len(in.Changes) > 0 && in.Unverified() == len(in.Changes) {
		const unverified = "no change could be verified by the runs of %s; check --results, --from and --to"
		a.project.warnf(unverified, in.Evidence.Window.Dates())
	}
	return a.project.checkWarnings(*in.Evidence)
}

func (a Audits) judged(
	ctx context.Context, request match.Request, documents []*baseline.Document,
) ([]*model.Row, *model.Header, error) {
	request.Progress = &results.Progress{}
	done := a.project.Listener.Reading(request.Progress)
	defer done()
	plan, err := match.Plan(ctx, request, documents, match.RowsOnly)
	if err != nil {
		return nil, nil, err
	}
	var rows []*model.Row
	for _, m := range plan.Models {
		rows = append(rows, m.Rows...)
	}
	return rows, &plan.Header, nil
}

func readSides(request match.Request, sides []string) (match.Compared, error) {
	if len(sides) == 2 {
		return request.ReadSides(sides[0], sides[1])
	}
	old, new, err := git.SplitRange(sides[0])
	if err != nil {
		return match.Compared{}, err
	}
	return request.ReadRevisions(old, new)
}
