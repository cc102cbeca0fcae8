package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plumbline/data/git"
	"plumbline/data/github"
	"plumbline/data/store"
	"plumbline/data/web"
	"plumbline/model"
	"plumbline/model/review"
)

// Sharing carries a review between its people's clones, and to its pull request.
type Sharing struct{ *Project }

// Syncing asks for a sync.
type Syncing struct {
	Env    web.Environment
	DryRun bool
	// Review is the review's folder; "" for the one that the user means, which may arrive with the sync.
	Review string
	// Choose settles a conflict. Where it is nil or returns "", the sync fails with review.Conflicts.
	Choose func(review.Conflict) review.Side
	// NoPrompts is for a screen, over which git must not ask for a password.
	NoPrompts bool
}

// Synced says what a sync did or, after a dry run, would do.
type Synced struct {
	DryRun bool
	// Branch is such as "origin/baselines".
	Branch string
	// Committed lists files. TakenIn and Pushed count commits.
	Committed       []string
	TakenIn, Pushed int
	// Approvals says what became of those on GitHub, and Signoffs counts the sign-offs that they changed.
	Approvals []string
	Signoffs  int
	Review    *review.Review
}

// exchange is one sync.
type exchange struct {
	Syncing
	*Project
	branch  *git.Branch
	opened  *OpenReview // nil until there is a review
	outcome Synced

	// hub is nil if GitHub cannot be asked, for the reason in noHub.
	hub      *github.Client
	noHub    error
	pull     *github.Pull // the branch's open one, or else its newest, or nil
	verdicts []github.Verdict
}

// Sync commits the review, takes in everyone else's commits, records approvals, and pushes. It needs only git.
func (s Sharing) Sync(ctx context.Context, syncing Syncing) (Synced, error) {
	e, err := s.begin(ctx, syncing)
	if err == nil {
		err = e.run(ctx, func(context.Context) ([]string, error) { return nil, nil })
	}
	if err != nil {
		return Synced{}, err
	}
	isOwned := func(m *review.ModelReview) bool { return m.SignoffState().Awaited() && len(m.Owners) > 0 }
	if e.noHub != nil && slices.ContainsFunc(e.opened.whole.Models, isOwned) {
		e.outcome.Approvals = append(e.outcome.Approvals, fmt.Sprintf("Approvals were not read: %v.", e.noHub))
	}
	return e.outcome, nil
}

// begin changes nothing. What is shared is always the whole review.
func (s Sharing) begin(ctx context.Context, syncing Syncing) (_ *exchange, err error) {
	e := &exchange{Syncing: syncing, Project: s.unscoped()}
	e.ReviewDir = cmp.Or(syncing.Review, s.ReviewDir)
	if e.branch, err = git.OpenBranch(".", s.Config.Git.Branch); err != nil {
		return nil, err
	}
	e.branch.Signoff, e.branch.NoPrompts = s.Config.Git.Signoff, syncing.NoPrompts
	e.outcome = Synced{DryRun: syncing.DryRun, Branch: e.branch.String()}
	e.hub, e.noHub = github.Connect(ctx, syncing.Env, ".")
	if e.noHub == nil {
		e.pull, e.noHub = e.hub.FindPull(ctx, e.head())
	}
	if err := e.open(); err != nil {
		return nil, err
	}
	// A push would bring back a branch that the merge has deleted.
	if e.pull != nil && e.pull.Merged && e.opened != nil && e.pull.Description().Review == e.reviewName() {
		const merged = "this review is merged, in %s; `plumbline start` on a new branch begins the next"
		return nil, fmt.Errorf(merged, e.pull.URL)
	}
	return e, nil
}

func (e *exchange) reviewName() string { return store.Slug(filepath.Base(e.opened.Dir())) }

func (e *exchange) head() string { return e.hub.Head(e.branch.Where(), e.branch.Name) }

// open finds the review afresh, if there is one.
func (e *exchange) open() error {
	reviews := Reviews{e.Project}
	exists, err := reviews.Exists()
	if err != nil || !exists {
		return err
	}
	if e.opened, err = reviews.Open(); err != nil {
		return err
	}
	if e.branch.Path(e.opened.Dir()) == "" {
		const remedy = "move it in, and set `reviews` in plumbline.toml"
		return fmt.Errorf("the review in %s is outside this repository; %s", e.opened.Dir(), remedy)
	}
	return nil
}

// run goes round again when somebody else has pushed first. write changes the baseline files, and lists them.
func (e *exchange) run(ctx context.Context, write func(context.Context) ([]string, error)) error {
	const mostRounds = 5
	tip, err := e.branch.Fetch(ctx)
	for round := 1; err == nil; round++ {
		if err := e.prepare(ctx, tip, write); err != nil {
			return err
		}
		ahead, _ := e.branch.Distance(tip)
		e.outcome.Pushed = ahead
		if e.DryRun || tip != "" && ahead == 0 {
			return nil
		}
		pushErr := e.branch.Push(ctx)
		if pushErr == nil {
			return nil
		}
		lastTip := tip
		tip, err = e.branch.Fetch(ctx)
		// A push that is under way holds the branch's lock, and has not moved it yet.
		if err != nil || tip == lastTip && !strings.Contains(pushErr.Error(), "lock ref") {
			return pushErr
		}
		if round == mostRounds {
			return fmt.Errorf("others pushed to %s first, %d times running; "+
				"your work is committed here, so run this again", e.branch, round)
		}
	}
	return err
}

// prepare makes the commit that is to be pushed.
func (e *exchange) prepare(ctx context.Context, tip string, write func(context.Context) ([]string, error)) error {
	if err := e.takeIn(ctx, tip); err != nil {
		return err
	}
	if e.opened == nil && e.DryRun && e.outcome.TakenIn > 0 {
		return errors.New("the review is not here yet; `plumbline sync` takes it in, and has nothing to send")
	}
	if e.opened == nil {
		return fmt.Errorf("%w, here or in %s; begin one with `plumbline start`", ErrNoReview, e.branch)
	}
	if err := e.takeApprovals(ctx); err != nil {
		return err
	}
	return e.opened.locked(ctx, func() error {
		written, err := write(ctx)
		if err != nil {
			return err
		}
		e.outcome.Review = e.opened.whole
		return e.commit(written)
	})
}

// commit takes the review, what is kept beside it, and some baseline files. It needs the review's lock.
func (e *exchange) commit(baselines []string) error {
	o := e.opened
	if rule := o.folder.IgnoreRule(); rule != "" {
		return fmt.Errorf("git ignores the review in %s, by the rule %s; remove that rule", o.Dir(), rule)
	}
	within := append([]string{e.branch.Path(o.Dir())}, baselines...)
	for _, shared := range o.home().Shared() {
		if path := e.branch.Path(shared); path != "" {
			within = append(within, path)
		}
	}
	message := "Update the baseline review " + filepath.Base(o.Dir())
	if len(baselines) > 0 {
		message = PullTitle
	}
	files, err := e.branch.Uncommitted(within...)
	if !e.DryRun {
		files, err = e.branch.Commit(message, within...)
	}
	e.outcome.Committed = model.SortedSet(append(files, e.outcome.Committed...))
	return err
}
