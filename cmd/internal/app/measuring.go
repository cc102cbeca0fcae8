package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/spread"
)

// Measuring sums up results and compares them, with no baseline.
type Measuring struct{ *Project }

// Measured is the window's results, summed up by series.
type Measured struct {
	Header model.Header
	Series []spread.Series
	// HasEarlier means that there are results outside the window.
	HasEarlier bool
}

// Measure summarises the series whose metric matches one of the patterns; with no pattern, all.
func (m Measuring) Measure(ctx context.Context, metrics config.Strings) (Measured, error) {
	return m.measure(ctx, metrics, (*series.Survey).Series)
}

// summary is one way to sum a survey up.
type summary func(*series.Survey, context.Context) ([]spread.Series, error)

func (m Measuring) measure(ctx context.Context, metrics config.Strings, summarise summary) (Measured, error) {
	project, err := m.overNamedReview()
	if err != nil {
		return Measured{}, err
	}
	request := project.request()
	done := m.Listener.Reading(request.Progress)
	survey, err := match.ReadSurvey(ctx, request)
	done()
	if err != nil {
		return Measured{}, err
	}
	all, fault := summarise(survey, ctx)
	measured := Measured{Header: survey.Header(), Series: all}
	strictErr := m.checkWarnings(measured.Header) // its warnings may explain a fault
	if err := cmp.Or(strictErr, fault); err != nil {
		return Measured{}, err
	}
	measured.HasEarlier = survey.HasResultsOutsideWindow()
	if len(metrics) > 0 {
		unwanted := func(s spread.Series) bool { return !metrics.Matches(s.Metric) }
		measured.Series = slices.DeleteFunc(measured.Series, unwanted)
	}
	if len(measured.Series) == 0 {
		return measured, errors.New("no series is left; check --metric, --model and the window")
	}
	return measured, nil
}

// Comparison says what to set side by side.
type Comparison struct {
	Metrics   config.Strings
	Axis      spread.Axis
	Reference string
	// Before and After, if they are set, take the place of the axis. Both are of dates, or both of builds.
	Before, After model.Window
}

// Compared is the outcome of Compare.
type Compared struct {
	Measured
	Tables []spread.Table
}

// Compare sets the variants of the results side by side.
func (m Measuring) Compare(ctx context.Context, c Comparison) (Compared, error) {
	var compared Compared
	var err error
	switch {
	case c.Before != model.Window{}:
		c.Axis = spread.ByBuild
		compared.Measured, err = m.measureBeforeAndAfter(ctx, c)
	case c.Axis == spread.ByBuild:
		compared.Measured, err = m.measure(ctx, c.Metrics, (*series.Survey).SeriesByBuild)
	default:
		compared.Measured, err = m.Measure(ctx, c.Metrics)
	}
	if err != nil {
		return compared, err
	}
	compared.Tables = spread.Compare(compared.Series, c.Axis, c.Reference)
	if len(compared.Tables) == 0 {
		return compared, nothingToCompare(c.Axis)
	}
	leads := func(t spread.Table) bool { return t.Variants[0] == c.Reference }
	if c.Reference != "" && !slices.ContainsFunc(compared.Tables, leads) {
		variants := strings.Join(compared.Tables[0].Variants, ", ")
		return compared, fmt.Errorf("--reference %q is no variant; choose from %s", c.Reference, variants)
	}
	return compared, nil
}

func nothingToCompare(axis spread.Axis) error {
	lacking := "no model has two engines, profiles, kinds of hardware, or both warm and cold runs"
	switch axis {
	case spread.ByBuild:
		lacking = "no metric was measured in two of these builds"
	case spread.ByConfig:
		lacking = "no model has one metric in two configs"
	}
	return fmt.Errorf("nothing to compare: %s; `plumbline variance` shows what there is", lacking)
}

func (m Measuring) measureBeforeAndAfter(ctx context.Context, c Comparison) (Measured, error) {
	before, after := c.Before, c.After
	spanning := *m.Project
	inputs := &spanning.Inputs
	if before.OnlyBuilds {
		inputs.FirstBuild, inputs.LastBuild = before.FirstBuild, after.LastBuild
		if model.RunsBackwards(inputs.FirstBuild, inputs.LastBuild) {
			inputs.FirstBuild, inputs.LastBuild = after.FirstBuild, before.LastBuild
		}
	} else {
		inputs.From, inputs.To = min(before.From, after.From), max(before.To, after.To)
	}
	measured, err := Measuring{&spanning}.measure(ctx, c.Metrics, c.beforeAndAfter)
	measured.HasEarlier = false
	return measured, err
}

func (c Comparison) beforeAndAfter(survey *series.Survey, ctx context.Context) ([]spread.Series, error) {
	before, after := c.Before, c.After
	if before.OnlyBuilds {
		before = survey.WindowOfBuilds(before.FirstBuild, before.LastBuild)
		after = survey.WindowOfBuilds(after.FirstBuild, after.LastBuild)
	}
	periods := []spread.Period{{Name: "before"}, {Name: "after", Order: 1}}
	periodOf := map[*model.Build]spread.Period{}
	for _, build := range survey.Builds() {
		switch isBefore, isAfter := within(build, before), within(build, after); {
		case isBefore && isAfter:
			return nil, fmt.Errorf("--before and --after overlap at %s; no run may be on both sides", build.ExactKey())
		case isBefore:
			periodOf[build] = periods[0]
		case isAfter:
			periodOf[build] = periods[1]
		}
	}
	all, err := survey.SeriesBy(ctx, periodOf)
	for _, period := range periods {
		if err == nil && !slices.ContainsFunc(all, func(s spread.Series) bool { return s.Period == period }) {
			err = fmt.Errorf("no result is in the range of --%s; check its builds, commits or dates", period.Name)
		}
	}
	return all, err
}

func within(build *model.Build, span model.Window) bool {
	if span.OnlyBuilds && span.Between[1].Day == 0 {
		return build.ID != "" && model.BuildBetween(build.ID, span.FirstBuild, span.LastBuild)
	}
	return span.Holds(build)
}
