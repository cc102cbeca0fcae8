package match

import (
	"fmt"
	"slices"
	"sync"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// surveyNotes is what the groups have to warn of. Several are examined at once.
type surveyNotes struct {
	sync.Mutex
	warnings []model.Warning
	doubted  doubts
	partial  map[string]bool // the files of runs that count in spite of failed requests
}

// examine sums up a group. It keeps none of the runs, so that few are in memory at a time.
func (s *Survey) examine(g *group, buffer *results.RunBuffer, notes *surveyNotes) {
	found := buffer.Runs(g.found)
	runs, warnings := prepare(found, nil, s.Config)
	g.stated.note(found)
	g.metrics = g.metricsOf(runs, s.Config)
	pool := s.newPool(runs, nil)
	g.mixtures = map[string][]model.Mixture{}
	g.tallies = make([]tally, len(g.metrics))
	for i, metric := range g.metrics {
		rule, window := s.ruleFor(g.settings, metric, g.stated)
		if mixtures := pool.mixtures(metric, rule.ZeroIsValid, window); len(mixtures) > 0 {
			g.mixtures[metric] = mixtures
		}
		g.tallies[i] = tallyOf(runs, metric, rule, window)
	}

	notes.Lock()
	defer notes.Unlock()
	notes.warnings = append(notes.warnings, slices.Concat(warnings, g.stated.warnings(s.Config))...)
	name := g.model + " " + g.subject.KeyFor(g.config)
	for _, mixtures := range g.mixtures {
		notes.doubted.add(name, mixtures...)
	}
	for _, run := range runs {
		if run.FailedPct > 0 && run.Failure == "" && (run.Build.Date == 0 || s.window.Holds(run.Build)) {
			notes.partial[run.File] = true
		}
	}
}

// runsOf returns a group's runs as examine saw them, and keeps them for the next call.
func (s *Survey) runsOf(g *group) []*model.Run {
	if g.runs == nil {
		g.runs, _ = prepare(results.Runs(g.found), nil, s.Config)
	}
	return g.runs
}

// partialWarnings names the files whose runs count in spite of failed requests, since a survey has no flags.
func (s *Survey) partialWarnings(files map[string]bool) []model.Warning {
	if len(files) == 0 {
		return nil
	}
	limit := model.Spell(s.Read.Over(s.Config.Read).MaxFailed())
	names := words.Some(sortedKeys(files), 3, ", ")
	message := fmt.Sprintf("runs count although up to %s%% of their requests failed, in %s", limit, names)
	return []model.Warning{{Message: message}}
}

// tally is the figures of one series.
type tally struct {
	stats.Summary
	failures []string
	partial  int
}

// tallyOf takes the runs of the window, and any undated ones, which come first.
func tallyOf(runs []*model.Run, metric string, rule model.Rule, window model.Window) tally {
	parts := []model.Window{window}
	if len(runs) > 0 && runs[0].Build.Date == 0 && window != (model.Window{}) {
		parts = []model.Window{{}, window} // the zero window holds the undated runs
	}
	var own tally
	values := make([]float64, 0, len(runs))
	for _, part := range parts {
		judged := model.NewSeries(runs, metric, rule.ZeroIsValid, part)
		values = append(values, judged.In(part)...)
		own.partial += len(judged.Partial)
		for _, drop := range judged.Drops {
			own.failures = append(own.failures, drop.Reason)
		}
	}
	own.Summary = stats.Summarize(values)
	return own
}
