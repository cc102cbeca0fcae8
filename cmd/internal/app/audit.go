package app

import (
	"cmp"
	"context"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/data/sides"
	"plumbline/data/store"
	"plumbline/model/audit"
)

// Audits lists what a change does to the baselines.
type Audits struct{ *Project }

// Audit compares two sets of baselines: two folders, files or git revisions, or the ends of one range of revisions.
// With verify, it also checks each change against the rule and the results.
func (a Audits) Audit(ctx context.Context, names []string, verify bool) (audit.Result, error) {
	request := a.request()
	compared, err := readSides(request, names)
	if err != nil {
		return audit.Result{}, err
	}
	// A revision is searched for files that moved, so one without baselines is known to have had none.
	if len(compared.Old)+len(compared.Unread) == 0 && compared.OldRevision == "" {
		const cause = "it has no baseline file to compare with; check the name, or give --baselines"
		compared.Unread = []audit.Unread{{File: names[0], Cause: cause, Changed: true}}
	}
	scope := a.Inputs.Scope
	scope.Hardware = request.CanonicalHardware(scope.Hardware)
	result, err := request.Audit(compared, a.stated(ctx, compared)).Within(scope)
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return audit.Result{}, err
	}
	for _, unread := range result.Unread {
		a.warnf("%s", unread)
	}
	if !verify {
		return result, nil
	}
	verifier, err := a.newVerifier(compared)
	if err == nil {
		err = verifier.verify(ctx, compared, &result)
	}
	return result, err
}

// stated asks the results and the reviews for directions, unless all cases are vllm-omni's, whose results state none.
func (a Audits) stated(ctx context.Context, compared sides.Compared) (stated match.Stated) {
	if !slices.ContainsFunc(baseline.CasesOf(compared.Old), func(c *baseline.Case) bool { return c.Setup == nil }) {
		return stated
	}
	request := a.request()
	defer a.Listener.Reading(request.Progress)()
	stated.Measured = request.Measure(ctx, compared)
	for _, saved := range store.List(a.Config.Reviews) {
		if _, earlier, err := store.Open(saved.Dir); err == nil { // audit needs no review, so a damaged one is no fault
			stated.Frozen = append(stated.Frozen, earlier.Rows()...)
		}
	}
	return stated
}

func readSides(request match.Request, names []string) (sides.Compared, error) {
	if len(names) == 2 {
		return request.Sides().Read(names[0], names[1])
	}
	old, new, err := git.SplitRange(names[0])
	if err != nil {
		return sides.Compared{}, err
	}
	return request.Sides().ReadRevisions(old, new)
}
