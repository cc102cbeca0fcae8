package cli

import (
	"strconv"

	"plumbline/model"
	"plumbline/model/triage"
	"plumbline/model/words"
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
	ID            model.RowID  `json:"id"`
	Model         string       `json:"model"`
	Config        string       `json:"config"`
	Metric        string       `json:"metric"`
	Hardware      *string      `json:"hardware"`
	File          *string      `json:"file"`
	Pointer       *string      `json:"pointer"`
	Cause         triage.Cause `json:"cause"`
	Story         string       `json:"story"`
	Baseline      model.Number `json:"baseline"`
	Latest        model.Number `json:"latest"`
	GapPct        model.Number `json:"gap_pct"`
	NightsFailing int          `json:"nights_failing"`
	Steps         []stepJSON   `json:"steps"`
	Drift         []driftJSON  `json:"drift"`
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
}

func triageJSON(header model.Header, findings triage.Findings) []byte {
	out := struct {
		Series    []seriesJSON   `json:"series"`
		Incidents []incidentJSON `json:"incidents"`
		headerJSON
	}{headerJSON: newHeaderJSON(header)}
	for _, d := range findings.Series {
		row := d.Row
		one := seriesJSON{
			ID: row.ID, Model: row.Model, Config: row.Config, Metric: row.Metric, Hardware: optional(row.Hardware), File: optional(row.File), Pointer: optional(row.Pointer),
			Cause: d.Cause, Story: d.Story(), Baseline: row.Baseline, Latest: d.Latest, GapPct: d.Gap(), NightsFailing: d.NightsFailing, Drift: newDriftJSON(row.Series().Drift),
		}
		for _, m := range d.Steps {
			one.Steps = append(one.Steps, stepJSON{
				Date: m.Build.Date, Build: optional(m.Build.ID), PreviousBuild: optional(m.Previous.ID),
				Before: model.Some(m.Before), After: model.Some(m.After), ChangePct: m.ChangePct(), Worse: m.Worse,
				Commit: optional(m.Build.Commit), PreviousCommit: optional(m.Previous.Commit),
				URL: optional(header.Links.BuildURL(m.Build)), PreviousURL: optional(header.Links.BuildURL(m.Previous)), Drift: newDriftJSON(m.Drift),
			})
		}
		out.Series = append(out.Series, one)
	}
	for _, i := range findings.Incidents {
		one := incidentJSON{
			ID: i.ID, Date: i.Build.Date, Build: optional(i.Build.ID), PreviousBuild: optional(i.Previous.ID),
			Kind: i.Kind(), Worse: len(i.Worsened()), Models: i.Models(), LargestPct: i.Largest(),
		}
		for _, row := range i.Rows() {
			one.Rows = append(one.Rows, row.ID)
		}
		out.Incidents = append(out.Incidents, one)
	}
	return AsJSON(out)
}

// Triage prints the series that have a cause, and then the incidents. JSON and CSV have every series.
func Triage(header model.Header, findings triage.Findings, format Format) []byte {
	switch format {
	case JSON:
		return triageJSON(header, findings)
	case CSV:
		table := section{columns: []string{"id", "model", "config", "metric", "hardware", "file", "pointer", "cause", "baseline>", "latest>", "gap_pct>", "nights_failing>", "steps>", "story"}}
		for _, d := range findings.Series {
			row := d.Row
			table.add(string(row.ID), row.Model, row.Config, row.Metric, row.Hardware, row.File, row.Pointer, string(d.Cause),
				row.Baseline.String(), d.Latest.String(), d.Gap().String(), strconv.Itoa(d.NightsFailing), strconv.Itoa(len(d.Steps)), d.Story())
		}
		return table.csv()
	}
	series := section{title: "Series", columns: []string{"Cause", "Model", "Config", "Metric", "Latest>", "Baseline>", "Gap>", "Nights failing>", "What happened"}}
	for _, d := range findings.Troubled() {
		row := d.Row
		series.add(string(d.Cause), row.Model, row.Label(), row.Metric, d.Latest.Rounded(row.Rule.Decimals).String(), row.Baseline.String(),
			d.Gap().Percent(), words.If(row.Baseline.Known, strconv.Itoa(d.NightsFailing)), d.Story())
	}
	incidents := section{title: "Incidents", columns: []string{"ID", "Date", "Between", "Kind", "Series", "Largest>", "Models", "Settings changed"}}
	for _, i := range findings.Incidents {
		incidents.add(i.ID, i.Build.Date.String(), i.Between(), i.Kind(), i.Breadth(), i.Largest().Percent(), words.Some(i.Models(), 3, ", "), words.Some(i.Drift(), 2, "; "))
	}
	return render(format, series, incidents, note(findings.Summary()))
}
