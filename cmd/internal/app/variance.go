package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"plumbline/data/config"
	"plumbline/data/series"
	"plumbline/model"
	"plumbline/model/spread"
)

// Measuring sums up results and compares them, with no baseline.
type Measuring struct {
	project  *Project
	planning Planning
}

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
	request, err := m.project.request()
	if err != nil {
		return Measured{}, err
	}
	survey, err := m.planning.survey(ctx, request)
	if err != nil {
		return Measured{}, err
	}
	all, fault := summarise(survey, ctx)
	measured := Measured{Header: survey.Header(), Series: all}
	if err := cmp.Or(m.project.checkWarnings(measured.Header), fault); err != nil {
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
