package incident

import (
	"math"
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/stats"
)

// figure names one statistic of a measurement: mean_ttft_ms is the "mean" of "ttft ms".
type figure struct {
	model, config, hardware, load string
	measurement, statistic        string
}

// statistics gives each word for one its plainest name. A metric with none of them is taken for a mean.
var statistics = map[string]string{
	"mean": "mean", "avg": "mean", "average": "mean",
	"median": "median", "med": "median", "p50": "median",
	"min": "minimum",
}

func figureOf(row *model.Row) figure {
	f := figure{model: row.Model, config: row.Config, hardware: row.Hardware, load: row.Series().Load}
	f.statistic = "mean"
	words := quantity.Words(row.Metric)
	if at := slices.IndexFunc(words, func(word string) bool { return statistics[word] != "" }); at >= 0 {
		f.statistic = statistics[words[at]]
		words = slices.Delete(words, at, at+1)
	}
	f.measurement = strings.Join(words, " ")
	return f
}

// markStalls finds the means that got worse while their median, or else their minimum, held. Then a few calls take
// much longer, and the usual one is as fast as before.
func markStalls(worse []Member, loads [][]*Diagnosis) {
	if len(worse) == 0 {
		return
	}
	typical := map[figure]*model.Series{}
	for _, d := range slices.Concat(loads...) {
		if f := figureOf(d.Row); f.statistic != "mean" {
			typical[f] = d.Row.Series()
		}
	}
	for n, member := range worse {
		f := figureOf(member.Row)
		if f.statistic != "mean" {
			continue
		}
		for _, statistic := range []string{"median", "minimum"} {
			f.statistic = statistic
			if series := typical[f]; series != nil {
				if held(series, member.Move) {
					worse[n].Steady = f.statistic
				}
				break
			}
		}
	}
}

// held reports whether a series moved by under a quarter as much as another did, at that one's step.
func held(series *model.Series, move Move) bool {
	at := slices.IndexFunc(series.Builds, func(build *model.Build) bool { return model.InTime(build, move.Build) >= 0 })
	if at <= 0 {
		return false
	}
	after := series.Values[at:min(len(series.Values), at+recentBuilds)]
	if move.Lone {
		after = after[:1]
	}
	change := stats.Median(after)/stats.Median(series.Values[max(0, at-recentBuilds):at]) - 1
	return math.Abs(change) < math.Abs(move.After/move.Before-1)/4
}

// IsStalls reports whether only means got worse, and no median or minimum beside them.
func (i *Incident) IsStalls() bool {
	return !slices.ContainsFunc(i.Members, func(m Member) bool { return m.Steady == "" })
}
