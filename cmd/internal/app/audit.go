package app

import (
	"context"

	"plumbline/data/git"
	"plumbline/data/match"
	"plumbline/model/audit"
)

// Audits lists what a change does to the baselines.
type Audits struct{ *Project }

// Audit compares two sets of baselines: two folders, files or git revisions, or the ends of one range of revisions.
// With verify, it also checks each change against the rule and the results.
func (a Audits) Audit(ctx context.Context, sides []string, verify bool) (audit.Result, error) {
	request := a.request()
	compared, err := readSides(request, sides)
	if err != nil {
		return audit.Result{}, err
	}
	// A revision is searched for files that moved, so one without baselines is known to have had none.
	if len(compared.Old)+len(compared.Unread) == 0 && compared.OldRevision == "" {
		const cause = "it has no baseline file to compare with; check the name, or give --baselines"
		compared.Unread = []audit.Unread{{File: sides[0], Cause: cause, Changed: true}}
	}
	scope := a.Inputs.Scope
	scope.Hardware = request.CanonicalHardware(scope.Hardware)
	result, err := request.Audit(compared).Within(scope)
	if err != nil {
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
