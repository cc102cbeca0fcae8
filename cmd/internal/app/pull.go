package app

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/cmd/internal/print/prbody"
	"plumbline/data/github"
	"plumbline/model/review"
)

// PullTitle is that of the pull request, and of the commits that change baselines.
const PullTitle = "Update the performance baselines"

// Proposed says what `pr` did or, after a dry run, would do.
type Proposed struct {
	Synced
	Edits
	// Repository and Base are where the pull request goes. URL is "" if it is still to be opened.
	Repository, Base, URL string
	IsNew, IsDraft        bool
	// Pages are the body and its continuations. IsCurrent means that GitHub had this body already.
	Pages     []string
	IsCurrent bool
	// Changes is the comment on the numbers that differ from the last push's; "" if none do.
	Changes string
	// Asked are the owners whose review was requested. Refusals has a line for each whose could not be.
	Asked, Refusals []string
}

// The marks of the comments on a pull request.
const (
	changesMark = "changes"
	pageMark    = "page "
)

// proposal is one run of `pr`.
type proposal struct {
	*exchange
	Proposed
}

// Propose syncs, applies, commits and pushes. It then opens the pull request, or brings it up to date.
func (s Sharing) Propose(ctx context.Context, syncing Syncing, asDraft bool) (Proposed, error) {
	e, err := s.begin(ctx, syncing)
	if err != nil {
		return Proposed{}, err
	}
	p := &proposal{exchange: e, Proposed: Proposed{IsDraft: asDraft}}
	if err := p.findTarget(ctx); err != nil {
		return Proposed{}, err
	}
	if err := e.run(ctx, p.write); err != nil {
		return Proposed{}, err
	}
	if e.noHub != nil { // the approvals could not be read
		return Proposed{}, e.noHub
	}
	p.Synced = e.outcome
	if err := p.publish(ctx); err != nil {
		if p.Pushed > 0 && !syncing.DryRun {
			err = fmt.Errorf("%s is pushed, but %w", e.branch, err)
		}
		return Proposed{}, err
	}
	return p.Proposed, nil
}

// findTarget fails before anything is committed, if GitHub is out of reach.
func (p *proposal) findTarget(ctx context.Context) (err error) {
	if p.noHub != nil {
		return p.noHub
	}
	p.Repository, p.Base = p.hub.Repository(), p.Config.Git.Branch
	if p.Base == "" {
		p.Base, err = p.hub.DefaultBranch(ctx)
	}
	return err
}

// write applies the review, and lists the files to commit. It needs the review's lock.
func (p *proposal) write(ctx context.Context) ([]string, error) {
	plan, err := p.opened.prepare(ctx)
	if err != nil {
		return nil, err
	}
	files, err := p.writer().toCommit()
	if err != nil || p.exchange.DryRun {
		p.Edits = plan.Summary
		p.outcome.Committed = append(p.outcome.Committed, files...)
		return files, err
	}
	edits, err := p.opened.apply(ctx)
	if edits.Numbers >= p.Numbers { // a later round has less to write
		p.Edits = edits
	}
	return files, err
}

// publish edits the body last, since that notes the commit which the next comment on changes starts from.
func (p *proposal) publish(ctx context.Context) error {
	// People may have edited the body, or opened the pull request, while the push went on.
	var err error
	if p.pull, err = p.hub.FindPull(ctx, p.head()); err != nil {
		return err
	}
	p.IsNew = p.pull == nil || !p.pull.Open
	if err := p.compose(); err != nil {
		return err
	}
	if p.exchange.DryRun {
		p.ask(func(string) error { return nil })
		return nil
	}
	if p.IsNew {
		request := github.NewPull{Title: PullTitle, Body: p.Pages[0], Head: p.head(), Base: p.Base, Draft: p.IsDraft}
		if p.pull, err = p.hub.OpenPull(ctx, request); err != nil {
			return err
		}
		p.URL = p.pull.URL
	}
	if err := p.keepComments(ctx); err != nil {
		return err
	}
	if !p.IsNew && !p.IsCurrent {
		if err := p.hub.SetBody(ctx, p.pull, p.Pages[0]); err != nil {
			return err
		}
	}
	p.ask(func(owner string) error { return p.hub.AskForReview(ctx, p.pull, owner) })
	return ctx.Err()
}

// compose fills in the project's template once. After that, what stands around the report is people's own.
func (p *proposal) compose() error {
	current, base, err := p.opened.reported()
	if err != nil {
		return err
	}
	var description github.Description
	if p.IsNew {
		p.pull = &github.Pull{}
		description.Before, description.After, err = prbody.Frame(current.Template)
	} else {
		description = p.pull.Description()
		p.visit(description.Commit, func(then *review.Review) { p.Changes = prbody.Changes(then, current) })
	}
	description.Review, description.Commit = p.reviewName(), p.branch.Head()
	p.Pages = prbody.Pages(current, base, len(description.With("")))
	p.Pages[0] = description.With(p.Pages[0])
	p.URL = p.pull.URL
	p.IsCurrent = github.SameText(p.pull.Body, p.Pages[0])
	return err
}

func (p *proposal) keepComments(ctx context.Context) error {
	thread, err := p.hub.PullThread(ctx, p.pull)
	if err != nil {
		return err
	}
	var marks []string
	for i, page := range p.Pages[1:] {
		marks = append(marks, fmt.Sprint(pageMark, i+2))
		if _, err := thread.Keep(ctx, marks[i], page); err != nil {
			return err
		}
	}
	for _, comment := range thread.Comments {
		if strings.HasPrefix(comment.Mark, pageMark) && !slices.Contains(marks, comment.Mark) {
			if err := thread.Remove(ctx, comment); err != nil {
				return err
			}
		}
	}
	if p.Changes != "" {
		_, err = thread.Keep(ctx, changesMark, p.Changes)
	}
	return err
}

// ask requests a review from each awaited owner, unless one is pending, or they have judged this very commit.
func (p *proposal) ask(request func(owner string) error) {
	head := p.branch.Head()
	for _, owner := range p.opened.whole.AwaitedLogins() {
		isOwner := func(login string) bool { return review.SamePerson(login, owner) }
		hasJudged := func(verdict github.Verdict) bool { return isOwner(verdict.Login) && verdict.Commit == head }
		if slices.ContainsFunc(p.pull.Asked, isOwner) || slices.ContainsFunc(p.verdicts, hasJudged) {
			continue
		}
		if isOwner(p.pull.Author) {
			p.Refusals = append(p.Refusals, "@"+owner+" opened the pull request, and so cannot approve it; "+
				"`plumbline sign` signs")
		} else if err := request(owner); err != nil {
			p.Refusals = append(p.Refusals, err.Error())
		} else {
			p.Asked = append(p.Asked, "@"+owner)
		}
	}
}
