package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

var memberColumns = table.Columns[incident.Member]{
	table.Group("Model", func(m incident.Member) string { return m.Row.Model }),
	table.Group("Config", func(m incident.Member) string { return m.Row.Label() }),
	table.Text("Metric", func(m incident.Member) string { return m.Row.Metric }),
	table.Decimal("Before", func(m incident.Member) string { return m.Row.Short(model.Some(m.Move.Before)) }),
	table.Decimal("Now", func(m incident.Member) string { return m.Row.Short(model.Some(m.Move.Now)) }),
	table.Number("Change", func(m incident.Member) string {
		return explain.Compare(m.Row, m.Move.ChangePct()).String()
	}),
	table.Decimal("Peak", func(m incident.Member) string {
		if !m.Move.Over {
			return ""
		}
		return m.Row.Short(model.Some(m.Move.After))
	}),
	table.Decimal("Baseline", func(m incident.Member) string { return m.Row.Short(m.Row.Baseline) }),
	table.Text("ID", func(m incident.Member) string { return string(m.Row.ID) }),
}

var diagnosisColumns = table.Columns[*incident.Diagnosis]{
	table.Group("Model", func(d *incident.Diagnosis) string { return d.Row.Model }),
	table.Group("Config", func(d *incident.Diagnosis) string { return d.Row.Label() }),
	table.Text("Metric", func(d *incident.Diagnosis) string { return d.Row.Metric }),
	table.Decimal("Latest", func(d *incident.Diagnosis) string { return d.Row.Short(d.Latest) }),
	table.Decimal("Baseline", func(d *incident.Diagnosis) string { return d.Row.Short(d.Row.Baseline) }),
	table.Number("Vs baseline", func(d *incident.Diagnosis) string { return explain.Compare(d.Row, d.Gap()).String() }),
	table.Number("Days failing", func(d *incident.Diagnosis) string {
		if !d.Row.Baseline.Known {
			return ""
		}
		return strconv.Itoa(d.NightsFailing)
	}),
	table.Text("ID", func(d *incident.Diagnosis) string { return string(d.Row.ID) }),
	table.Note("What happened", whatHappened),
	table.Note("Known", func(d *incident.Diagnosis) string {
		if d.Known == nil {
			return ""
		}
		return "known: " + explain.KnownWords(d.Known)
	}),
}

// whatHappened leaves out what the table's title says.
func whatHappened(d *incident.Diagnosis) string {
	if len(d.Row.AllSeries) == 1 && (d.Cause == incident.NeverMet || d.Cause == incident.Noise) {
		return ""
	}
	return d.CauseStory()
}

// seriesSections lists, by cause, the series whose cause is no incident, and then those that have stopped.
// An incident that stands alone has all its series listed.
func seriesSections(judged incident.Judgement) []section {
	var sections []section
	var advice string
	switch {
	case len(judged.Incidents) == 1:
		only := judged.Incidents[0]
		title := "Its " + words.Count(len(only.Members), "series")
		sections = append(sections, tabulate(title, memberColumns, only.Members))
	case len(judged.Incidents) > 1:
		advice = "--incident ID lists all of an incident's series and commits."
	}
	told := map[*incident.Diagnosis]bool{}
	for _, i := range judged.Incidents {
		for _, member := range i.Members {
			told[member.Diagnosis] = told[member.Diagnosis] || member.IsCause()
		}
	}
	troubled := judged.Troubled()
	for _, cause := range incident.Troubles {
		series := slices.DeleteFunc(slices.Clone(troubled), func(d *incident.Diagnosis) bool {
			return d.Cause != cause || told[d]
		})
		title := fmt.Sprintf("%s: %s %s", cause, words.Count(len(series), "series"), explain.CauseMeanings[cause])
		sections = append(sections, tabulate(title, diagnosisColumns, series))
	}
	closing := note(explain.Causes(judged.Series))
	if advice != "" {
		closing.notes = append(closing.notes, advice)
	}
	untracked := judged.In(incident.New, incident.Suspect, incident.Open)
	closing.notes = append(closing.notes, explain.CommitNotes(untracked)...)
	return append(sections, stoppedSection(troubled), closing)
}

// stoppedSection gives a line to the series of a config that were last seen on one day, the latest first.
func stoppedSection(series []*incident.Diagnosis) section {
	type silence = []*incident.Diagnosis
	stopped := slices.DeleteFunc(slices.Clone(series), func(d *incident.Diagnosis) bool { return !d.Stopped })
	silences := model.GroupBy(stopped, func(d *incident.Diagnosis) [3]string {
		return [3]string{d.Row.Model, d.Row.Label(), d.Last.Date.String()}
	})
	slices.SortStableFunc(silences, func(a, b silence) int { return cmp.Compare(b[0].Last.Date, a[0].Last.Date) })
	return tabulate(words.Count(len(stopped), "series")+" stopped reporting", table.Columns[silence]{
		table.Group("Model", func(s silence) string { return s[0].Row.Model }),
		table.Text("Config", func(s silence) string { return s[0].Row.Label() }),
		table.Text("Last on", func(s silence) string { return s[0].Last.Date.Short() }),
		table.Text("Metrics", func(s silence) string {
			if len(s) == 1 {
				return s[0].Row.Metric
			}
			return words.Count(len(s), "metric")
		}),
	}, silences)
}
