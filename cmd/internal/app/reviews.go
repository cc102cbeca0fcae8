package app

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"plumbline/data/baseline"
	"plumbline/data/match"
	"plumbline/data/paths"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Reviews finds, starts, opens and refreshes the saved reviews.
type Reviews struct{ *Project }

// ErrNoReview marks a project in which no review has been started.
var ErrNoReview = errors.New("there is no review yet")

// find returns the folder that --review names, or the review that ends on --to, or else the current one.
// It also counts the reviews that it chose among.
func (r Reviews) find() (dir string, among int, err error) {
	if r.ReviewDir != "" {
		return r.ReviewDir, 1, nil
	}
	reviews := store.List(r.Config.Reviews)
	if len(reviews) == 0 {
		return "", 0, fmt.Errorf("%w in %s; begin one with `plumbline start`, or give --review DIR",
			ErrNoReview, r.Config.Reviews)
	}
	current := store.Current(reviews)
	for _, saved := range slices.Backward(reviews) {
		if saved.End == r.Inputs.To && current.End != r.Inputs.To {
			current = saved
		}
	}
	return current.Dir, len(reviews), nil
}

// Exists reports whether there is a review to open.
func (r Reviews) Exists() (bool, error) {
	dir, _, err := r.find()
	if errors.Is(err, ErrNoReview) {
		return false, nil
	}
	return err == nil && store.Exists(dir), err
}

// ModelNames lists every model that the review, the baselines or the configuration knows, as far as they can be read.
func (r Reviews) ModelNames() []string {
	if r.Load() != nil { // a shell asks before any command is prepared
		return nil
	}
	var names []string
	if dir, _, err := r.find(); err == nil {
		if _, saved, err := store.Open(dir); err == nil {
			names = saved.ModelNames()
		}
	}
	documents, _ := r.request().Documents()
	for _, c := range baseline.CasesOf(documents) {
		names = append(names, r.Config.ModelName(c.ModelID))
	}
	for _, m := range r.Config.Models {
		names = append(names, m.Name)
	}
	return model.SortedSet(names)
}

// Open opens the review that the user means.
func (r Reviews) Open() (*OpenReview, error) {
	dir, among, err := r.find()
	if err != nil {
		return nil, err
	}
	return r.open(dir, among)
}

// WarnIfHalfApplied says so if an apply was killed, and may have written only some of its files.
func (r Reviews) WarnIfHalfApplied(ctx context.Context) {
	dirs := []string{r.ReviewDir}
	if r.ReviewDir == "" {
		dirs = store.Folders(r.Config.Reviews)
	}
	for _, dir := range store.HalfApplied(ctx, dirs) {
		r.warnf("an apply was killed, and is half done: some baseline files may lack their numbers; "+
			"`plumbline apply --review %s` finishes it", words.ShellQuote(dir))
	}
}

// Started is the outcome of Start.
type Started struct {
	Dir     string
	Review  *review.Review
	Existed bool // the folder already held this very evidence
	Current bool // later commands find it without --review
}

// Start freezes a review, and makes it the one that Open finds.
func (r Reviews) Start(ctx context.Context) (Started, error) {
	project, err := r.overNamedReview()
	if err != nil {
		return Started{}, err
	}
	p, request := Planning{project}, project.request()
	plan, err := p.plan(ctx, request, match.WithAddable)
	if err != nil {
		return Started{}, err
	}
	if p.ReviewDir == "" {
		p.ReviewDir = p.pastMerged(filepath.Join(p.Config.Reviews, plan.Name))
		plan.Name = filepath.Base(p.ReviewDir) // known regressions tell two reviews of one window apart by it
	}
	if err := p.complete(ctx, request, plan); err != nil {
		return Started{}, err
	}
	p.commitFinder().freeze(plan, nil)
	started := Started{Dir: p.ReviewDir, Review: plan}
	if started.Existed, err = store.Create(ctx, started.Dir, plan, originOf(request)); err != nil {
		return Started{}, err
	}
	if err := p.home().Known().NoteRecoveries(plan.Rows()); err != nil {
		return Started{}, err
	}
	if err := p.keepRenames(plan); err != nil {
		return Started{}, err
	}
	r.ReviewDir = started.Dir
	r.checkShared(&store.Store{Dir: started.Dir})
	started.Current, err = store.MakeCurrent(store.List(p.Config.Reviews), started.Dir)
	return started, err
}

// keepRenames saves the renames that git showed to a plan, since it looks only so far back.
func (p *Project) keepRenames(plan *review.Review) error {
	return p.home().SaveRenames(model.Renames{Same: plan.RenamedInGit})
}

// checkShared makes sure that `git add` takes in a review, and warns where it cannot.
func (p *Project) checkShared(folder *store.Store) {
	rule := folder.IgnoreRule()
	if rule == "" {
		return
	}
	_ = folder.UpdateGitignore() // if it fails, the rule stands and is named
	if still := folder.IgnoreRule(); still != "" {
		p.warnf("git ignores the whole review in %s, by the rule %s, so a commit will not bring it to its owners; "+
			"remove that rule, or keep reviews elsewhere with `reviews` in plumbline.toml", folder.Dir, still)
		return
	}
	p.warnf("git was ignoring this review's files, by the rule %s. Its own .gitignore now takes them in; "+
		"run `git add %s` again", rule, words.ShellQuote(paths.Portable(folder.Dir)))
}

// originOf is what a review remembers of the request that it came from.
func originOf(request match.Request) store.Origin {
	origin := store.Origin{Inputs: request.Inputs, Baselines: request.BaselinePaths()}
	origin.Inputs.Config = request.Config.Path
	return origin
}
