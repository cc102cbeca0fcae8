package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/git"
	"plumbline/data/store"
	"plumbline/model"
	"plumbline/model/incident"
	"plumbline/model/review"
)

// TrackNote is what somebody says of a regression. Without an owner, it is its models' owners', or else the author's.
type TrackNote struct {
	review.Note
	Owner string
	Until model.Date
}

// Tracked is one outcome of Track.
type Tracked struct {
	Regression *incident.Known
	Already    bool // it was known in these very words

	source *review.Review // that it was found in
}

// Track makes incidents or rows known. It looks for each in today's results, and then in the review.
func (i Incidents) Track(ctx context.Context, names []string, note TrackNote) ([]Tracked, error) {
	sources, err := Incidents{i.quiet()}.sources(ctx)
	if err != nil {
		return nil, err
	}
	tracked := make([]Tracked, len(names))
	faults := make([]error, len(names))
	for _, source := range sources {
		find := source.Tracker()
		for n, name := range names {
			if tracked[n].Regression != nil {
				continue
			}
			regression, err := find(name)
			tracked[n] = Tracked{Regression: regression, source: source.Review}
			// "It has recovered" from one source is a better message than "there is no such incident" from the next.
			if err == nil || faults[n] == nil || errors.Is(faults[n], incident.ErrUnknown) {
				faults[n] = err
			}
		}
	}
	if err := cmp.Or(faults...); err != nil {
		return nil, err
	}
	return i.track(note, tracked...)
}

// track gives regressions their words, and saves all of them or none.
func (p *Project) track(note TrackNote, tracked ...Tracked) ([]Tracked, error) {
	known := p.known()
	var news []*incident.Known
	for n, one := range tracked {
		regression := one.Regression
		regression.Link, regression.Reason = note.Link, note.Reason
		regression.Author, regression.At = note.By, note.At
		regression.Owner, regression.Until = note.Owner, note.Until
		regression, isNews := known.List.Continuing(regression)
		tracked[n] = Tracked{Regression: regression, Already: !isNews}
		if note.Until != 0 && note.Until < one.source.Window.To {
			p.warnf("the results are already past --until %s, so %s does not count as known", note.Until, regression.ID)
		}
		if !isNews {
			continue
		}
		owners := strings.Join(one.source.OwnersOf(regression.Models()), " ")
		regression.Owner = cmp.Or(regression.Owner, owners, note.By)
		if err := regression.Check(); err != nil {
			return nil, err
		}
		news = append(news, regression)
	}
	return tracked, p.share(known, news...)
}

// share saves known regressions, and warns if git would keep them from everyone else.
func (p *Project) share(known *store.KnownFolder, regressions ...*incident.Known) error {
	err := known.Track(regressions...)
	if rule := git.In(known.Dir()).IgnoreRule("any.toml"); rule != "" {
		p.warnf("git ignores %s, by the rule %s, so nobody else will know; remove that rule", known.Dir(), rule)
	}
	return err
}

// Untrack forgets the known regressions with an id, or only the shares of the models that the flags name.
// It returns what it forgot.
func (i Incidents) Untrack(ctx context.Context, id string) ([]*incident.Known, error) {
	known := i.known()
	shares := slices.DeleteFunc(known.List.Shares(), func(share *incident.Known) bool { return share.ID != id })
	if len(shares) == 0 {
		// The incident also goes by its commit, and a late run may have given it another id since it was tracked.
		listed := i.list(ctx, known.List)
		shares = slices.DeleteFunc(known.List.Shares(), func(share *incident.Known) bool {
			return !slices.ContainsFunc(listed, func(l incident.Listed) bool {
				return l.ID == share.ID && l.Incident != nil && l.Incident.Is(id)
			})
		})
	}
	if len(shares) == 0 {
		return nil, fmt.Errorf("no known regression has the id %q; `plumbline track --list` shows them", id)
	}
	var models []string
	for _, share := range shares {
		models = append(models, share.Models()...)
	}
	chosen, err := model.PickModels(i.Inputs.Models, models)
	if err != nil {
		return nil, err
	}
	shares = slices.DeleteFunc(shares, func(share *incident.Known) bool {
		return !slices.Contains(chosen, share.Series[0].Model)
	})
	return incident.NewKnownList(shares).All(), known.Untrack(shares)
}

// ListKnown returns the project's known regressions, judged by today's results, or else by the review's.
func (i Incidents) ListKnown(ctx context.Context) ([]incident.Listed, error) {
	listed := i.list(ctx, i.known().List)
	if len(i.Inputs.Models) > 0 {
		listed = slices.DeleteFunc(listed, func(l incident.Listed) bool { return l.State == "" })
	}
	return listed, ctx.Err()
}

func (i Incidents) list(ctx context.Context, known *incident.KnownList) []incident.Listed {
	var judgement incident.Judgement
	if len(known.Shares()) > 0 {
		if sources, _ := (Incidents{i.quiet()}).sources(ctx); len(sources) > 0 {
			judgement = sources[0].Judgement
		}
	}
	return judgement.List(known)
}

// Track makes a regression among the review's rows known.
func (o *OpenReview) Track(regression *incident.Known, note TrackNote) error {
	_, err := o.track(note, Tracked{Regression: regression, source: o.whole})
	readErr := o.setReview(o.saved)
	return cmp.Or(err, readErr)
}

// Untrack forgets some known regressions.
func (o *OpenReview) Untrack(regressions []*incident.Known) error {
	err := o.home().Known().Untrack(regressions)
	readErr := o.setReview(o.saved)
	return cmp.Or(err, readErr)
}
