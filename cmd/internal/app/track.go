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
}

// Track makes incidents or rows known. It looks for each in today's results, and then in the review.
func (i Incidents) Track(ctx context.Context, names []string, note TrackNote) ([]Tracked, error) {
	settings, err := i.project.settings()
	if err != nil {
		return nil, err
	}
	sources, err := i.judgeEverySource(ctx)
	if err != nil {
		return nil, err
	}
	finders := make([]func(string) (*incident.Known, error), len(sources))
	for n, source := range sources {
		finders[n] = source.Tracker()
	}
	t := openTracker(settings, i.project.ReviewDir, i.project.Listener)
	var tracked []Tracked
	for _, name := range names {
		regression, at, err := findRegression(name, finders)
		if err != nil {
			return nil, err
		}
		source := sources[at].Review
		one, err := t.describe(regression, source, note)
		if err != nil {
			return nil, err
		}
		if note.Until != 0 && note.Until < source.Window.To {
			i.project.warnf("the results are already past --until %s, so %s does not count as known", note.Until, name)
		}
		tracked = append(tracked, one)
	}
	if err := t.save(tracked); err != nil {
		return nil, err
	}
	t.warnIfIgnored(i.project)
	return tracked, nil
}

func (t *tracker) warnIfIgnored(p *Project) {
	if rule := git.IgnoreRule([]string{filepath.Join(t.folder.Dir, "any.toml")}); rule != "" {
		p.warnf("git ignores %s, by the rule %s, so nobody else will know; remove that rule", t.folder.Dir, rule)
	}
}

// Track makes a regression among the review's rows known.
func (o *OpenReview) Track(regression *incident.Known, note TrackNote) error {
	tracked, err := o.tracker.describe(regression, o.whole, note)
	if err == nil {
		err = o.tracker.save([]Tracked{tracked})
	}
	return cmp.Or(err, o.setReview(o.saved))
}

// judgeEverySource judges today's results and then the review, as far as there are any.
func (i Incidents) judgeEverySource(ctx context.Context) ([]Judged, error) {
	quiet := i.project.quiet()
	var sources []Judged
	request, err := quiet.request()
	if err == nil {
		var today Judged
		if today, err = New(quiet).Incidents.judgeNewest(ctx, request); err == nil {
			sources = append(sources, today)
		}
	}
	if opened, openErr := New(quiet).Reviews.Open(); openErr == nil && ctx.Err() == nil {
		return append(sources, opened.Judged()), nil
	}
	return sources, err
}

// findRegression asks each source in turn, until one has something to track under the name.
// It also returns that source's index.
func findRegression(name string, finders []func(string) (*incident.Known, error)) (*incident.Known, int, error) {
	var fault error
	for at, find := range finders {
		regression, err := find(name)
		if err == nil {
			return regression, at, nil
		}
		if fault == nil || errors.Is(fault, incident.ErrUnknown) {
			fault = err
		}
	}
	return nil, 0, fault
}

// describe gives a regression its words.
func (t *tracker) describe(regression *incident.Known, source *review.Review, note TrackNote) (Tracked, error) {
	regression.Link = note.Link
	regression.Reason = note.Reason
	regression.Owner = note.Owner
	regression.Author = note.By
	regression.At = note.At
	regression.Until = note.Until
	regression, isNews := t.list.Continuing(regression)
	if !isNews {
		return Tracked{Regression: regression, Already: true}, nil
	}
	regression.Owner = cmp.Or(regression.Owner, strings.Join(source.OwnersOf(regression.Models()), " "), note.By)
	return Tracked{Regression: regression}, regression.Check()
}

func (t *tracker) save(tracked []Tracked) error {
	var fresh []*incident.Known
	for _, one := range tracked {
		if !one.Already {
			fresh = append(fresh, one.Regression)
		}
	}
	return t.track(fresh)
}

// Untrack forgets the known regressions with an id, or only the shares of the models that the flags name.
// It returns what it forgot.
func (i Incidents) Untrack(ctx context.Context, id string) ([]*incident.Known, error) {
	settings, err := i.project.settings()
	if err != nil {
		return nil, err
	}
	t := openTracker(settings, i.project.ReviewDir, i.project.Listener)
	shares := slices.DeleteFunc(t.list.Shares(), func(share *incident.Known) bool { return share.ID != id })
	if len(shares) == 0 {
		// The incident also goes by its commit, and a late run may have given it another id since it was tracked.
		listed, _ := i.ListKnown(ctx)
		shares = slices.DeleteFunc(t.list.Shares(), func(share *incident.Known) bool {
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
	chosen, err := model.PickModels(i.project.Inputs.Models, models)
	if err != nil {
		return nil, err
	}
	shares = slices.DeleteFunc(shares, func(share *incident.Known) bool {
		return !slices.Contains(chosen, share.Series[0].Model)
	})
	return incident.NewKnownList(shares).All(), t.untrack(shares)
}

// Untrack forgets some known regressions.
func (o *OpenReview) Untrack(regressions []*incident.Known) error {
	return cmp.Or(o.tracker.untrack(regressions), o.setReview(o.saved))
}

// ListKnown returns the project's known regressions, judged by today's results, or else by the review's.
func (i Incidents) ListKnown(ctx context.Context) ([]incident.Listed, error) {
	settings, err := i.project.settings()
	if err != nil {
		return nil, err
	}
	list := openTracker(settings, i.project.ReviewDir, i.project.Listener).list
	var judgement incident.Judgement
	if len(list.Shares()) > 0 {
		if sources, _ := i.judgeEverySource(ctx); len(sources) > 0 {
			judgement = sources[0].Judgement
		}
	}
	listed := judgement.List(list)
	if len(i.project.Inputs.Models) > 0 {
		listed = slices.DeleteFunc(listed, func(l incident.Listed) bool { return l.State == "" })
	}
	return listed, ctx.Err()
}
