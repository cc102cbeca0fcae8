package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/results"
	"plumbline/data/sides"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/audit"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

// verifier checks an audit's changes against the rule. Earlier reviews play no part: the question is whether the
// arithmetic is right. The change's own review gives the window, the inputs and the builds to leave out.
type verifier struct {
	*Project
	request match.Request
	dir     string
	saved   *review.Review // nil if the change brings no review
	// ownRule means that the change sets the rule that it would be verified by.
	ownRule bool
}

func (a Audits) newVerifier(compared sides.Compared) (*verifier, error) {
	v := &verifier{Project: a.Project, request: a.request(), dir: a.ReviewDir}
	v.ownRule = compared.RulesDiffer() && a.Inputs.Config == ""
	if brought := Reviews(a).brought(compared.OldRevision, compared.NewRevision); v.dir == "" && len(brought) > 0 {
		v.dir = brought[len(brought)-1]
	}
	if v.dir == "" {
		return v, nil
	}
	folder, saved, err := store.Open(v.dir)
	if err != nil {
		return nil, err
	}
	remembered := folder.Origin.Inputs
	remembered.Config, remembered.Baselines, remembered.Models = "", nil, nil // the audit has chosen its files
	if !saved.Window.OnlyBuilds {
		remembered.To = saved.Window.To
	}
	v.saved = saved
	v.request.Inputs = a.inputsOver(remembered)
	v.request = asWhenFrozen(v.request, saved)
	v.ownRule = v.ownRule || v.request.Rule != a.Inputs.Rule
	return v, nil
}

// verify applies the rule to the old side, and to the new one for the numbers that only it has.
func (v *verifier) verify(ctx context.Context, compared sides.Compared, in *audit.Result) error {
	hasNew := slices.ContainsFunc(in.Changes, audit.Change.IsNew)
	hasOld := slices.ContainsFunc(in.Changes, func(change audit.Change) bool { return !change.IsNew() })
	var oldRows, newRows []*model.Row
	var err error
	if hasOld || !hasNew {
		if oldRows, err = v.judge(ctx, compared.Old, in); err != nil {
			return err
		}
	}
	if hasNew {
		if newRows, err = v.judge(ctx, sides.WithoutMoved(compared.New), in); err != nil {
			return err
		}
	}
	in.Verify(oldRows, newRows)
	if v.ownRule {
		in.DoubtLoosenings("the change itself alters the rule; to accept that, give the rule by --config or flags")
	}
	if v.saved != nil {
		v.explainByReview(in)
	}
	if len(in.Changes) > 0 && in.Unverified() == len(in.Changes) {
		const unverified = "no change could be verified by the runs of %s; check --results, --from and --to"
		v.warnf(unverified, in.Evidence.Window.Dates())
	}
	return v.checkWarnings(*in.Evidence)
}

func (v *verifier) judge(ctx context.Context, documents []*baseline.Document, in *audit.Result) ([]*model.Row, error) {
	request := v.request
	request.Progress = &results.Progress{}
	done := v.Listener.Reading(request.Progress)
	defer done()
	plan, err := match.Plan(ctx, request, documents, match.RowsOnly)
	if err != nil {
		return nil, err
	}
	if v.saved != nil {
		plan.Inherit(v.saved)
	}
	in.Evidence = cmp.Or(in.Evidence, &plan.Header)
	return plan.Rows(), nil
}

// explainByReview names what the review leaves out, and the numbers that it sets by hand.
func (v *verifier) explainByReview(in *audit.Result) {
	in.Review = paths.Portable(v.dir)
	decided := map[string]review.Decision{}
	for _, m := range v.saved.Models {
		for _, exclusion := range m.Answers.Exclusions {
			if !exclusion.Acknowledged {
				what := explain.LeftOut(m, exclusion)
				in.LeftOut = append(in.LeftOut, fmt.Sprintf("%s %s (%s)", m.Name, what, exclusion.Reason))
			}
		}
		for _, row := range m.Where(m.Edits) {
			decided[row.Location()] = m.Decision(row)
		}
	}
	for i, change := range in.Changes {
		decision, m := decided[change.Location()], v.saved.Model(change.Model)
		switch {
		case change.Agrees || !decision.Made() || decision.Value != change.New:
		case decision.Verb != review.Accept && (decision.HasWords() || change.Disagrees()):
			story := decision.Summary() + " in the review by " + decision.By
			in.Changes[i].Message = words.Join(": ", story, decision.Words())
			in.Changes[i].Overridden = decision.HasWords()
		case change.Disagrees() && m != nil && m.Command != "":
			in.Changes[i].Verdict = audit.Verdict{Message: "the review judged this model apart, by `" + m.Command + "`"}
		}
	}
}
