package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/digest"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Triage prints the incidents, and then the other series that have a cause. JSON and CSV have every series.
func (p Printer) Triage(header model.Header, judged incident.Judgement) string {
	series := func(d *incident.Diagnosis) object { return diagnosisJSON(d, header.Links) }
	switch p.Format {
	case JSON:
		return object{
			{"series", objects(judged.Series, series)},
			{"incidents", objects(judged.Incidents, incidentJSON)},
		}.with(headerJSON(header)).json()
	case CSV:
		line := func(d *incident.Diagnosis) object {
			return series(d).with(object{{"steps", len(d.Steps())}, {"known", knownID(d.Known)}})
		}
		return asCSV(objects(judged.Series, line), "id model config metric hardware file pointer cause "+
			"baseline latest gap_pct nights_failing steps story known")
	case Markdown:
		return words.Join("\n", digest.Incidents(judged).Markdown(header.Links), p.tables(seriesTables(judged)...))
	}
	return p.tables(slices.Insert(seriesTables(judged), 0, digest.Incidents(judged).Whole())...)
}

// Incident tells one incident with all its series and commits.
func (p Printer) Incident(i *incident.Incident) string { return p.tables(digest.Incident(i).Whole()) }

func diagnosisJSON(d *incident.Diagnosis, links model.Links) object {
	steps := objects(d.Steps(), func(step incident.Step) object {
		return object{
			{"date", step.Build.Date},
			{"build", orNull(step.Build.ID)},
			{"previous_build", orNull(step.Previous.ID)},
			{"before", model.Some(step.Before)},
			{"after", model.Some(step.After)},
			{"change_pct", step.StepPct()},
			{"worse", step.Worse},
			{"commit", orNull(step.Build.Commit)},
			{"previous_commit", orNull(step.Previous.Commit)},
			{"url", orNull(links.BuildURL(step.Build))},
			{"previous_url", orNull(links.BuildURL(step.Previous))},
			{"drift", objects(step.Drift, driftJSON)},
		}
	})
	return identityJSON(d.Row).with(object{
		{"file", orNull(d.Row.File)},
		{"pointer", orNull(d.Row.Pointer)},
		{"cause", d.Cause},
		{"story", d.Story()},
		{"baseline", d.Row.Baseline},
		{"latest", d.Latest},
		{"gap_pct", d.Gap()},
		{"nights_failing", d.NightsFailing},
		{"last_date", orNull(cmp.Or(d.Last, &model.Build{}).Date)},
		{"stopped", d.Stopped},
		{"steps", steps},
		{"drift", objects(d.Row.Series().Drift, driftJSON)},
		{"known", knownJSON(d.Known)},
	})
}

// seriesTables lists, by cause, the series whose cause is no incident, and then those that have stopped.
// An incident that stands alone has all its series listed.
func seriesTables(judged incident.Judgement) (tables []table.Table) {
	closing := []string{explain.Causes(judged.Series)}
	if len(judged.Incidents) == 1 {
		members := judged.Incidents[0].Members
		tables = append(tables, table.Of("Its "+words.Count(len(members), "series"), members, memberRow))
	} else if len(judged.Incidents) > 1 {
		closing = append(closing, "--incident ID lists all of an incident's series and commits.")
	}
	closing = append(closing, explain.CommitNotes(judged.In(incident.New, incident.Suspect, incident.Open))...)
	unexplained := judged.Unexplained()
	for _, cause := range incident.Troubles {
		series := model.Where(unexplained, func(d *incident.Diagnosis) bool { return d.Cause == cause })
		title := fmt.Sprintf("%s: %s %s", cause, words.Count(len(series), "series"), explain.CauseMeanings[cause])
		tables = append(tables, table.Of(title, series, diagnosisRow))
	}
	return append(tables, stoppedTable(judged.Stopped()), table.Notes(closing...))
}

func memberRow(m incident.Member) table.Row {
	short := func(value float64) string { return m.Row.Short(model.Some(value)) }
	return table.Row{
		table.Group("Model", m.Row.Model),
		table.Group("Config", m.Row.Label()),
		table.Text("Metric", m.Row.Metric),
		table.Decimal("Before", short(m.Move.Before)),
		table.Decimal("Now", short(m.Move.Now)),
		table.Number("Change", explain.Compare(m.Row, m.Move.ChangePct()).String()),
		table.Decimal("Peak", words.If(m.Move.Over, short(m.Move.After))),
		table.Decimal("Baseline", m.Row.Short(m.Row.Baseline)),
		table.Text("ID", string(m.Row.ID)),
	}
}

func diagnosisRow(d *incident.Diagnosis) table.Row {
	titleSaysIt := len(d.Row.AllSeries) == 1 && (d.Cause == incident.NeverMet || d.Cause == incident.Noise)
	return table.Row{
		table.Group("Model", d.Row.Model),
		table.Group("Config", d.Row.Label()),
		table.Text("Metric", d.Row.Metric),
		table.Decimal("Latest", d.Row.Short(d.Latest)),
		table.Decimal("Baseline", d.Row.Short(d.Row.Baseline)),
		table.Number("Vs baseline", explain.Compare(d.Row, d.Gap()).String()),
		table.Number("Days failing", words.If(d.Row.Baseline.Known, strconv.Itoa(d.NightsFailing))),
		table.Text("ID", string(d.Row.ID)),
		table.Note("What happened", words.If(!titleSaysIt, d.CauseStory())),
		table.Note("Known", words.After("known: ", explain.KnownWords(d.Known))),
	}
}

// stoppedTable gives a line to the series of a config that were last seen on one day, the latest first.
func stoppedTable(stopped []*incident.Diagnosis) table.Table {
	slices.SortStableFunc(stopped, func(a, b *incident.Diagnosis) int { return cmp.Compare(b.Last.Date, a.Last.Date) })
	configs := model.GroupBy(stopped, func(d *incident.Diagnosis) [3]string {
		return [3]string{d.Row.Model, d.Row.Label(), d.Last.Date.String()}
	})
	title := words.Count(len(stopped), "series") + " stopped reporting"
	return table.Of(title, configs, func(same []*incident.Diagnosis) table.Row {
		first := same[0]
		return table.Row{
			table.Group("Model", first.Row.Model),
			table.Text("Config", first.Row.Label()),
			table.Text("Last on", first.Last.Date.Short()),
			table.Text("Metrics", words.IfElse(len(same) == 1, first.Row.Metric, words.Count(len(same), "metric"))),
		}
	})
}
