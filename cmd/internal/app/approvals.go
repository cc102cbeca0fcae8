package app

import (
	"context"
	"slices"

	"plumbline/data/store"
	"plumbline/model/review"
)

// takeApprovals records the open pull request's approvals as sign-offs. If GitHub fails, noHub says why.
func (e *exchange) takeApprovals(ctx context.Context) error {
	if e.pull == nil || !e.pull.Open {
		return nil
	}
	var approvals []review.Approval
	approvals, e.noHub = e.readApprovals(ctx)
	if e.noHub != nil {
		return ctx.Err()
	}
	take := func(current *review.Review) (review.Patch, error) {
		patch, lines := current.TakeApprovals(e.pull.URL, approvals)
		e.outcome.Signoffs += len(patch.Signoffs)
		for _, line := range lines {
			if !slices.Contains(e.outcome.Approvals, line) { // from an earlier round
				e.outcome.Approvals = append(e.outcome.Approvals, line)
			}
		}
		return patch, nil
	}
	if e.DryRun {
		_, err := take(e.opened.whole)
		return err
	}
	return e.opened.Update(ctx, take)
}

func (e *exchange) readApprovals(ctx context.Context) (approvals []review.Approval, err error) {
	if e.verdicts, err = e.hub.Verdicts(ctx, e.pull); err != nil {
		return nil, err
	}
	seen := map[string]map[string]string{} // by commit
	for _, verdict := range e.verdicts {
		if !verdict.Approved {
			continue
		}
		if seen[verdict.Commit] == nil {
			e.visit(verdict.Commit, func(then *review.Review) { seen[verdict.Commit] = then.Digests() })
		}
		approval := review.Approval{Login: verdict.Login, Link: verdict.URL, At: verdict.At, Seen: seen[verdict.Commit]}
		for _, owner := range e.opened.whole.AwaitedLogins() {
			if !review.IsTeam(owner) {
				continue
			}
			isMember, err := e.hub.IsMember(ctx, owner, verdict.Login)
			if err != nil {
				return nil, err
			}
			if isMember {
				approval.Teams = append(approval.Teams, owner)
			}
		}
		approvals = append(approvals, approval)
	}
	return approvals, nil
}

// visit calls look with the review as it was at a commit, unless the commit is gone or has no such review.
func (e *exchange) visit(commit string, look func(*review.Review)) {
	e.branch.Visit(commit, e.branch.Path(e.opened.Dir()), func(dir string) {
		if _, then, err := store.Open(dir); err == nil {
			look(then)
		}
	})
}
