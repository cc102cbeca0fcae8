// Package shelltest has synthetic reviews, and drives a shell without a terminal or a disk, for tests.
package shelltest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"plumbline/model"
	"plumbline/model/review"
)

const lastNight = model.Date(20600)

func emptyReview() *review.Review {
	rule := model.DefaultRule(8)
	rule.Better = model.Lower
	rule.ZeroIsValid = true
	return &review.Review{Header: model.Header{Window: model.Window{From: lastNight - 7, To: lastNight}, Rule: rule}}
}

// newRow has a run on each of the last nights. valueAt is given how many nights ago that was.
func newRow(r *review.Review, id string, nights int, valueAt func(ago int) float64) *model.Row {
	var series model.Series
	for ago := nights - 1; ago >= 0; ago-- {
		build := &model.Build{Date: lastNight - model.Date(ago), ID: fmt.Sprint(900 - ago)}
		series.Builds = append(series.Builds, build)
		series.Values = append(series.Values, valueAt(ago))
	}
	return &model.Row{ID: model.RowID(id), Rule: &r.Rule, Window: r.Window, AllSeries: []model.Series{series}}
}

func addModel(r *review.Review, name string, rows []*model.Row) {
	for _, row := range rows {
		row.Model = name
		row.Judge()
	}
	evidence := &review.Evidence{Name: name, Owners: []string{"@" + name}}
	evidence.SetRows(rows)
	r.Models = append(r.Models, review.NewModelReview(evidence, review.Answers{}))
}

// ReviewOf has one model, chat.
func ReviewOf(rows ...*model.Row) *review.Review {
	r := emptyReview()
	addModel(r, "chat", rows)
	return r
}

// SmallReview has two models. In chat, the rows c=1, c=4 and c=16 each propose a stricter baseline.
// In draw, the one row got half as slow again at build 896.
func SmallReview() *review.Review {
	r := emptyReview()
	latency := func(config string, step float64) *model.Row {
		row := newRow(r, config, 30, func(ago int) float64 {
			value := 100 + float64(ago%3)/10
			if ago <= 4 {
				value += step
			}
			return value
		})
		row.Config = config
		row.Metric = "latency_ms"
		row.Baseline = model.Some(105)
		return row
	}
	addModel(r, "chat", []*model.Row{latency("c=1", 0), latency("c=4", 0), latency("c=16", 0)})
	addModel(r, "draw", []*model.Row{latency("large", 50)})
	return r
}

// AwkwardReview has wide and long names, extreme values, empty series, addable rows, and a model with nothing else.
func AwkwardReview() *review.Review {
	histories := []struct {
		level  float64
		nights int
	}{{100, 90}, {1e-12, 1}, {1e90, 8}, {0, 8}, {100, 0}, {3, 400}, {100, 30}, {100, 8}}
	random := rand.New(rand.NewPCG(1, 1))
	r := emptyReview()
	r.Warnings = []model.Warning{{File: "f", Message: "m", Skipped: true}}
	for m, name := range []string{"plain", strings.Repeat("模型/", 30), "only addable"} {
		var rows []*model.Row
		for i, history := range histories {
			row := newRow(r, fmt.Sprint(m, i), history.nights, func(ago int) float64 {
				factor := 1 + 0.01*random.NormFloat64()
				if ago < 4 {
					factor += float64(i % 3)
				}
				return history.level * factor
			})
			row.Config = strings.Repeat("設定 c=1", i/2*m+1)
			row.Metric = strings.Repeat("ttft_", i+1)
			row.Pointer = fmt.Sprint("/", i/4, "/x")
			row.Ungated = name == "only addable"
			row.Addable = row.Ungated || i == len(histories)-1
			if !row.Addable {
				row.Baseline = model.Some(history.level * 1.1)
			}
			rows = append(rows, row)
		}
		addModel(r, name, rows)
	}
	return r
}
