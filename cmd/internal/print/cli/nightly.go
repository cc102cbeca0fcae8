package cli

import (
	"plumbline/cmd/internal/print/digest"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
)

type missingJSON struct {
	Model     string     `json:"model"`
	Config    string     `json:"config"`
	LastDate  model.Date `json:"last_date"`
	LastBuild *string    `json:"last_build"`
	Reason    string     `json:"reason"`
}

func nightlyJSON(header model.Header, today incident.Judgement) []byte {
	out := struct {
		Build        *string        `json:"build"`
		Date         model.Date     `json:"date"`
		Findings     []incidentJSON `json:"findings"`
		Improvements []incidentJSON `json:"improvements"`
		Missing      []missingJSON  `json:"missing"`
		headerJSON
	}{headerJSON: newHeaderJSON(header)}
	out.Build, out.Date = optional(today.Morning.Build.ID), today.Morning.Build.Date
	for _, i := range today.Incidents {
		if !i.State.IsRegression() {
			out.Improvements = append(out.Improvements, newIncidentJSON(i))
		} else {
			out.Findings = append(out.Findings, newIncidentJSON(i))
		}
	}
	for _, missing := range today.Morning.Missing {
		out.Missing = append(out.Missing, missingJSON{
			Model:     missing.Model,
			Config:    missing.Config,
			LastDate:  missing.Last.Date,
			LastBuild: optional(missing.Last.ID),
			Reason:    missing.Reason,
		})
	}
	return AsJSON(out)
}

// morningLine is a series of an incident, or a missing case.
type morningLine struct {
	id, state             string
	date                  model.Date
	model, config, metric string
	before, after         model.Number
	note                  string
}

var morningCSVColumns = table.Columns[morningLine]{
	table.Text("finding", func(l morningLine) string { return l.id }),
	table.Text("state", func(l morningLine) string { return l.state }),
	table.Text("date", func(l morningLine) string { return l.date.String() }),
	table.Text("model", func(l morningLine) string { return l.model }),
	table.Text("config", func(l morningLine) string { return l.config }),
	table.Text("metric", func(l morningLine) string { return l.metric }),
	table.Number("before", func(l morningLine) string { return l.before.String() }),
	table.Number("after", func(l morningLine) string { return l.after.String() }),
	table.Number("change_pct", func(l morningLine) string { return model.ChangePct(l.before, l.after).String() }),
	table.Text("note", func(l morningLine) string { return l.note }),
}

func nightlyCSV(today incident.Judgement) []byte {
	var lines []morningLine
	for _, i := range today.Incidents {
		for _, member := range i.Members {
			lines = append(lines, morningLine{
				id:     i.ID,
				state:  string(i.State),
				date:   i.Build.Date,
				model:  member.Row.Model,
				config: member.Row.Label(),
				metric: member.Row.Metric,
				before: model.Some(member.Move.Before),
				after:  model.Some(member.Move.Now),
				note:   explain.KnownWords(member.TrackedAs),
			})
		}
	}
	for _, missing := range today.Morning.Missing {
		lines = append(lines, morningLine{
			state:  "missing",
			date:   missing.Last.Date,
			model:  missing.Model,
			config: missing.Config,
			note:   missing.Reason,
		})
	}
	return tabulate("", morningCSVColumns, lines).csv()
}

// Nightly prints a morning: for people, as a digest of one screen.
func Nightly(header model.Header, today incident.Judgement, format Format) []byte {
	switch format {
	case JSON:
		return nightlyJSON(header, today)
	case CSV:
		return nightlyCSV(today)
	case Markdown:
		return []byte(digest.Markdown(today, header.Links))
	}
	return []byte(digest.Text(today))
}
