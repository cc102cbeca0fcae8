package cli

import (
	"strconv"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/triage"
)

type stepJSON struct {
	Date           model.Date   `json:"date"`
	Build          *string      `json:"build"`
	PreviousBuild  *string      `json:"previous_build"`
	Before         model.Number `json:"before"`
	After          model.Number `json:"after"`
	ChangePct      model.Number `json:"change_pct"`
	Worse          bool         `json:"worse"`
	Commit         *string      `json:"commit"`
	PreviousCommit *string      `json:"previous_commit"`
	URL            *string      `json:"url"`
	PreviousURL    *string      `json:"previous_url"`
	Drift          []driftJSON  `json:"drift"`
}

type seriesJSON struct {
	identityJSON
	File          *string      `json:"file"`
	Pointer       *string      `json:"pointer"`
	Cause         triage.Cause `json:"cause"`
	Story         string       `json:"story"`
	Baseline      model.Number `json:"baseline"`
	Latest        model.Number `json:"latest"`
	GapPct        model.Number `json:"gap_pct"`
	NightsFailing int          `json:"nights_failing"`
	LastDate      *string      `json:"last_date"`
	Stopped       bool         `json:"stopped"`
	Steps         []stepJSON   `json:"steps"`
	Drift         []driftJSON  `json:"drift"`
	Known         *knownJSON   `json:"known"`
}

type incidentJSON struct {
	ID            string        `json:"id"`
	Date          model.Date    `json:"date"`
	Build         *string       `json:"build"`
	PreviousBuild *string       `json:"previous_build"`
	Rows          []model.RowID `json:"rows"`
	Kind          string        `json:"kind"`
	Worse         int           `json:"worse"`
	Models        []string      `json:"models"`
	LargestPct    model.Number  `json:"largest_pct"`
	Known         *knownJSON    `json:"known"`
	Owners        []string      `json:"owners"`
	suspectsJSON
}

type suspectsJSON struct {
	Commits     []model.Commit `json:"commits"`
	CommitsBy   *string        `json:"commits_by"`
	CommitsNote *string        `json:"commits_note"`
}

func newSuspectsJSON(suspects model.Suspects) suspectsJSON {
	return suspectsJSON{
		Commits:     suspects.Commits,
		CommitsBy:   optional(suspects.By),
		CommitsNote: optional(suspects.Note),
	}
}

func newStepJSON(step triage.Move, links model.Links) stepJSON {
	return stepJSON{
		Date:           step.Build.Date,
		Build:          optional(step.Build.ID),
		PreviousBuild:  optional(step.Previous.ID),
		Before:         model.Some(step.Before),
		After:          model.Some(step.After),
		ChangePct:      step.ChangePct(),
		Worse:          step.Worse,
		Commit:         optional(step.Build.Commit),
		PreviousCommit: optional(step.Previous.Commit),
		URL:            optional(links.BuildURL(step.Build)),
		PreviousURL:    optional(links.BuildURL(step.Previous)),
		Drift:          newDriftJSON(step.Drift),
	}
}

func newSeriesJSON(d *triage.Diagnosis, links model.Links) seriesJSON {
	out := seriesJSON{
		identityJSON:  newIdentityJSON(d.Row),
		File:          optional(d.Row.File),
		Pointer:       optional(d.Row.Pointer),
		Cause:         d.Cause,
		Story:         d.Story(),
		Baseline:      d.Row.Baseline,
		Latest:        d.Latest,
		GapPct:        d.Gap(),
		NightsFailing: d.NightsFailing,
		Stopped:       d.Stopped,
		Drift:         newDriftJSON(d.Row.Series().Drift),
		Known:         newKnownJSON(d.Known),
	}
	if d.Last != nil {
		out.LastDate = optional(d.Last.Date.String())
	}
	for _, step := range d.Steps {
		out.Steps = append(out.Steps, newStepJSON(step, links))
	}
	return out
}

func newIncidentJSON(incident *triage.Incident) incidentJSON {
	out := incidentJSON{
		ID:            incident.ID,
		Date:          incident.Build.Date,
		Build:         optional(incident.Build.ID),
		PreviousBuild: optional(incident.Previous.ID),
		Kind:          incident.Kind(),
		Worse:         len(incident.Worsened()),
		Models:        incident.Models(),
		LargestPct:    incident.Largest(),
		Known:         newKnownJSON(incident.Known),
		Owners:        incident.Owners,
		suspectsJSON:  newSuspectsJSON(incident.Suspects),
	}
	for _, row := range incident.Rows() {
		out.Rows = append(out.Rows, row.ID)
	}
	return out
}

func triageJSON(header model.Header, findings triage.Findings) []byte {
	out := struct {
		Series    []seriesJSON   `json:"series"`
		Incidents []incidentJSON `json:"incidents"`
		headerJSON
	}{headerJSON: newHeaderJSON(header)}
	for _, diagnosis := range findings.Series {
		out.Series = append(out.Series, newSeriesJSON(diagnosis, header.Links))
	}
	for _, incident := range findings.Incidents {
		out.Incidents = append(out.Incidents, newIncidentJSON(incident))
	}
	return AsJSON(out)
}

var diagnosisCSVColumns = table.Columns[*triage.Diagnosis]{
	table.Text("id", func(d *triage.Diagnosis) string { return string(d.Row.ID) }),
	table.Text("model", func(d *triage.Diagnosis) string { return d.Row.Model }),
	table.Text("config", func(d *triage.Diagnosis) string { return d.Row.Config }),
	table.Text("metric", func(d *triage.Diagnosis) string { return d.Row.Metric }),
	table.Text("hardware", func(d *triage.Diagnosis) string { return d.Row.Hardware }),
	table.Text("file", func(d *triage.Diagnosis) string { return d.Row.File }),
	table.Text("pointer", func(d *triage.Diagnosis) string { return d.Row.Pointer }),
	table.Text("cause", func(d *triage.Diagnosis) string { return string(d.Cause) }),
	table.Number("baseline", func(d *triage.Diagnosis) string { return d.Row.Baseline.String() }),
	table.Number("latest", func(d *triage.Diagnosis) string { return d.Latest.String() }),
	table.Number("gap_pct", func(d *triage.Diagnosis) string { return d.Gap().String() }),
	table.Number("nights_failing", func(d *triage.Diagnosis) string { return strconv.Itoa(d.NightsFailing) }),
	table.Number("steps", func(d *triage.Diagnosis) string { return strconv.Itoa(len(d.Steps)) }),
	table.Text("story", (*triage.Diagnosis).Story),
	table.Text("known", func(d *triage.Diagnosis) string { return knownID(d.Known) }),
}

// Triage prints the incidents, and then the other series that have a cause. JSON and CSV have every series.
func Triage(header model.Header, findings triage.Findings, format Format) []byte {
	switch format {
	case JSON:
		return triageJSON(header, findings)
	case CSV:
		return tabulate("", diagnosisCSVColumns, findings.Series).csv()
	}
	if format == Markdown {
		incidents := incidentsInMarkdown(findings, header.Links)
		return append(incidents, render(format, seriesSections(findings)...)...)
	}
	return render(format, append(incidentSections(findings), seriesSections(findings)...)...)
}
