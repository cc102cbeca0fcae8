package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"plumbline/data/config"
	"plumbline/data/match"
	"plumbline/model"
	"plumbline/model/spread"
)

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
		compared.Measured, err = m.measure(ctx, c.Metrics, (*match.Survey).SeriesByBuild)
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
	spanning := *m.project
	inputs := &spanning.Inputs
	if before.OnlyBuilds {
		inputs.FirstBuild, inputs.LastBuild = before.FirstBuild, after.LastBuild
		if model.RunsBackwards(inputs.FirstBuild, inputs.LastBuild) {
			inputs.FirstBuild, inputs.LastBuild = after.FirstBuild, before.LastBuild
		}
	} else {
		inputs.From, inputs.To = min(before.From, after.From), max(before.To, after.To)
	}
	var fault error
	measured, err := New(&spanning).Measuring.measure(ctx, c.Metrics, func(survey *match.Survey) []spread.Series {
		if before.OnlyBuilds {
			before = survey.WindowOfBuilds(before.FirstBuild, before.LastBuild)
			after = survey.WindowOfBuilds(after.FirstBuild, after.LastBuild)
		}
		var all []spread.Series
		for order, name := range []string{"before", "after"} {
			span := []model.Window{before, after}[order]
			holds := func(build *model.Build) bool {
				if within(build, before) && within(build, after) {
					fault = fmt.Errorf("--before and --after overlap at %s; no run may be on both sides", build.ExactKey())
				}
				return within(build, span)
			}
			series := survey.SeriesIn(spread.Period{Name: name, Order: order}, holds)
			if len(series) == 0 {
				fault = fmt.Errorf("no result is in the range of --%s; check its builds, commits or dates", name)
			}
			all = append(all, series...)
		}
		return all
	})
	measured.HasEarlier = false
	return measured, cmp.Or(fault, err)
}

func within(build *model.Build, span model.Window) bool {
	if span.OnlyBuilds && span.Between[1].Day == 0 {
		return build.ID != "" && model.BuildBetween(build.ID, span.FirstBuild, span.LastBuild)
	}
	return span.Holds(build)
}
