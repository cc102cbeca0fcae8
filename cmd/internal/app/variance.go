package app

import (
	"context"
	"errors"
	"slices"

	"plumbline/data/config"
	"plumbline/data/gather"
	"plumbline/model"
	"plumbline/model/spread"
)

// Measured is the window's results, summed up by series.
type Measured struct {
	Header model.Header
	Series []spread.Series
	// HasEarlier means that there are results outside the window.
	HasEarlier bool
}

// Measure summarises the series whose metric matches one of the patterns; with no pattern, all.
func (p *Project) Measure(ctx context.Context, metrics config.Strings) (Measured, error) {
	return p.measure(ctx, metrics, (*gather.Survey).Series)
}

func (p *Project) measure(
	ctx context.Context, metrics config.Strings, summarise func(*gather.Survey) []spread.Series,
) (Measured, error) {
	request, err := p.request()
	if err != nil {
		return Measured{}, err
	}
	survey, err := p.survey(ctx, request)
	if err != nil {
		return Measured{}, err
	}
	measured := Measured{Header: survey.Header()}
	if err := p.checkWarnings(measured.Header); err != nil {
		return Measured{}, err
	}
	measured.Series = summarise(survey)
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

func (p *Project) survey(ctx context.Context, request gather.Request) (*gather.Survey, error) {
	done := p.Listener.Reading(request.Progress)
	defer done()
	return gather.ReadSurvey(ctx, request)
}
