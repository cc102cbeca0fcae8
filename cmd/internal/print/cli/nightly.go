package cli

import (
	"plumbline/cmd/internal/print/digest"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/nightly"
)

type findingJSON struct {
	ID            string        `json:"id"`
	State         nightly.State `json:"state"`
	Date          model.Date    `json:"date"`
	Build         *string       `json:"build"`
	PreviousBuild *string       `json:"previous_build"`
	Models        []string      `json:"models"`
	Owners        []string      `json:"owners"`
	Known         *knownJSON    `json:"known"`
	suspectsJSON
	Series []movedJSON `json:"series"`
}

type movedJSON struct {
	identityJSON
	Before    model.Number `json:"before"`
	After     model.Number `json:"after"`
	ChangePct model.Number `json:"change_pct"`
	Known     *knownJSON   `json:"known"`
}

type missingJSON struct {
	Model     string     `json:"model"`
	Config    string     `json:"config"`
	LastDate  model.Date `json:"last_date"`
	LastBuild *string    `json:"last_build"`
	Reason    string     `json:"reason"`
}

func newFindingJSON(finding *nightly.Finding) findingJSON {
	out := findingJSON{
		ID:            finding.ID,
		State:         finding.State,
		Date:          finding.Build.Date,
		Build:         optional(finding.Build.ID),
		PreviousBuild: optional(finding.Previous.ID),
		Models:        finding.Models(),
		Owners:        finding.Owners,
		Known:         newKnownJSON(finding.Known),
		suspectsJSON:  newSuspectsJSON(finding.Suspects),
	}
	for _, member := range finding.Members {
		out.Series = append(out.Series, movedJSON{
			identityJSON: newIdentityJSON(member.Row),
			Before:       model.Some(member.Move.Before),
			After:        model.Some(member.Move.After),
			ChangePct:    member.Move.ChangePct(),
			Known:        newKnownJSON(member.Known),
		})
	}
	return out
}

func nightlyJSON(header model.Header, morning *nightly.Morning) []byte {
	out := struct {
		Build        *string       `json:"build"`
		Date         model.Date    `json:"date"`
		Findings     []findingJSON `json:"findings"`
		Improvements []findingJSON `json:"improvements"`
		Missing      []missingJSON `json:"missing"`
		headerJSON
	}{Build: optional(morning.Build.ID), Date: morning.Build.Date, headerJSON: newHeaderJSON(header)}
	for _, finding := range morning.Findings {
		if finding.State == nightly.Improved {
			out.Improvements = append(out.Improvements, newFindingJSON(finding))
		} else {
			out.Findings = append(out.Findings, newFindingJSON(finding))
		}
	}
	for _, missing := range morning.Missing {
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

// morningLine is a series of a finding, or a missing case.
type morningLine struct {
	finding, state        string
	date                  model.Date
	model, config, metric string
	before, after         model.Number
	note                  string
}

var morningCSVColumns = table.Columns[morningLine]{
	table.Text("finding", func(l morningLine) string { return l.finding }),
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

func nightlyCSV(morning *nightly.Morning) []byte {
	var lines []morningLine
	for _, finding := range morning.Findings {
		for _, member := range finding.Members {
			lines = append(lines, morningLine{
				finding: finding.ID,
				state:   string(finding.State),
				date:    finding.Build.Date,
				model:   member.Row.Model,
				config:  member.Row.Label(),
				metric:  member.Row.Metric,
				before:  model.Some(member.Move.Before),
				after:   model.Some(member.Move.After),
				note:    explain.KnownWords(finding.Known),
			})
		}
	}
	for _, missing := range morning.Missing {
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
func Nightly(header model.Header, morning *nightly.Morning, format Format) []byte {
	switch format {
	case JSON:
		return nightlyJSON(header, morning)
	case CSV:
		return nightlyCSV(morning)
	case Markdown:
		return []byte(digest.Markdown(morning, header.Links))
	}
	return []byte(digest.Text(morning))
}
