package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"

	"plumbline/data/git"
	"plumbline/model"
	"plumbline/model/known"
	"plumbline/model/nightly"
	"plumbline/model/review"
	"plumbline/model/triage"
)

// TrackNote is what somebody says of a regression. Without an owner, it is its models' owners', or else the author's.
type TrackNote struct {
	review.Note
	Owner string
	Until model.Date
}

// Tracked is one outcome of Track.
type Tracked struct {
	*known.Regression
	Already bool // it was known in these very words
}

// Track makes incidents or rows known. It looks for each in today's results, and then in the review.
func (i Incidents) Track(ctx context.Context, names []string, note TrackNote) ([]Tracked, error) {
	settings, err := i.project.Config()
	if err != nil {
		return nil, err
	}
	sources, err := i.sourcesOfRows(ctx)
	if err != nil {
		return nil, err
	}
	t := openTracker(settings, i.project.ReviewDir, i.project.Listener)
	var tracked []Tracked
	for _, name := range names {
		regression, source, err := findRegression(name, sources)
		if err != nil {
			return nil, err
		}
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
func (o *OpenReview) Track(regression *known.Regression, note TrackNote) error {
	tracked, err := o.tracker.describe(regression, o.whole, note)
	if err == nil {
		err = o.tracker.save([]Tracked{tracked})
	}
	return cmp.Or(err, o.setReview(o.saved))
}

// source is rows in which a regression may be found.
type source struct {
	*review.Review
	morning *nightly.Morning // nil for a saved review
}

// sourcesOfRows returns the rows of today's results and those of the review, as far as there are any.
func (i Incidents) sourcesOfRows(ctx context.Context) ([]source, error) {
	quiet := i.project.quiet()
	var sources []source
	request, err := quiet.request()
	if err == nil {
		var today Judged
		if today, err = New(quiet).Incidents.judgeMorning(ctx, request); err == nil {
			sources = append(sources, source{Review: today.Review, morning: today.Morning})
		}
	}
	if opened, openErr := New(quiet).Reviews.Open(); openErr == nil && ctx.Err() == nil {
		return append(sources, source{Review: opened.Review}), nil
	}
	return sources, err
}

// regression looks for a name among the morning's findings, and then in the triage.
func (s source) regression(name string) (*known.Regression, error) {
	if s.morning != nil {
		if finding := s.morning.Finding(name); finding != nil {
			return finding.Regression()
		}
	}
	return s.Findings().Regression(name)
}

func findRegression(name string, sources []source) (*known.Regression, *review.Review, error) {
	var fault error
	for _, source := range sources {
		regression, err := source.regression(name)
		if err == nil {
			return regression, source.Review, nil
		}
		if fault == nil || errors.Is(fault, triage.ErrUnknown) {
			fault = err
		}
	}
	return nil, nil, fault
}

// describe gives a regression its words.
func (t *tracker) describe(regression *known.Regression, source *review.Review, note TrackNote) (Tracked, error) {
	regression.Link = note.Link
	regression.Reason = note.Reason
	regression.Owner = note.Owner
	regression.Author = note.By
	regression.At = note.At
	regression.Until = note.Until
	if t.list.Says(regression, source.Rows()) {
		return Tracked{Regression: regression, Already: true}, nil
	}
	regression = t.list.Continuing(regression)
	regression.Owner = cmp.Or(regression.Owner, strings.Join(source.OwnersOf(regression.Models()), " "), note.By)
	return Tracked{Regression: regression}, regression.Check()
}

func (t *tracker) save(tracked []Tracked) error {
	var fresh []*known.Regression
	for _, one := range tracked {
		if !one.Already {
			fresh = append(fresh, one.Regression)
		}
	}
	return t.track(fresh)
}

// Untrack forgets the known regression with an id, and returns it.
func (i Incidents) Untrack(id string) (*known.Regression, error) {
	settings, err := i.project.Config()
	if err != nil {
		return nil, err
	}
	return openTracker(settings, i.project.ReviewDir, i.project.Listener).untrack(id)
}

// Untrack forgets the known regression with an id.
func (o *OpenReview) Untrack(id string) error {
	_, err := o.tracker.untrack(id)
	return cmp.Or(err, o.setReview(o.saved))
}

// ListKnown returns the project's known regressions, judged by today's results, or else by the review's.
func (i Incidents) ListKnown(ctx context.Context) ([]known.Listed, error) {
	settings, err := i.project.Config()
	if err != nil {
		return nil, err
	}
	all := openTracker(settings, i.project.ReviewDir, i.project.Listener).list.All()
	var rows []*model.Row
	if len(all) > 0 {
		if sources, _ := i.sourcesOfRows(ctx); len(sources) > 0 {
			rows = sources[0].Rows()
		}
	}
	listed := make([]known.Listed, len(all))
	for i, regression := range all {
		listed[i] = regression.JudgedBy(rows)
	}
	return listed, ctx.Err()
}
