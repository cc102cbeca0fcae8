package cli

import (
	"slices"
	"strconv"

	"plumbline/cmd/internal/print/digest"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/incident"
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
	File          *string        `json:"file"`
	Pointer       *string        `json:"pointer"`
	Cause         incident.Cause `json:"cause"`
	Story         string         `json:"story"`
	Baseline      model.Number   `json:"baseline"`
	Latest        model.Number   `json:"latest"`
	GapPct        model.Number   `json:"gap_pct"`
	NightsFailing int            `json:"nights_failing"`
	LastDate      *string        `json:"last_date"`
	Stopped       bool           `json:"stopped"`
	Steps         []stepJSON     `json:"steps"`
	Drift         []driftJSON    `json:"drift"`
	Known         *knownJSON     `json:"known"`
}

// incidentJSON is an incident, as triage and nightly both give it.
type incidentJSON struct {
	ID            string         `json:"id"`
	State         incident.State `json:"state"`
	Date          model.Date     `json:"date"`
	Build         *string        `json:"build"`
	PreviousBuild *string        `json:"previous_build"`
	Kind          string         `json:"kind"`
	Worse         int            `json:"worse"`
	LargestPct    model.Number   `json:"largest_pct"`
	PeakPct       model.Number   `json:"peak_pct"`
	Models        []string       `json:"models"`
	Owners        []string       `json:"owners"`
	Known         *knownJSON     `json:"known"`
	Commits       []model.Commit `json:"commits"`
	CommitsBy     *string        `json:"commits_by"`
	CommitsNote   *string        `json:"commits_note"`
	FixCommits    []model.Commit `json:"fix_commits"`
	Rows          []model.RowID  `json:"rows"`
	Series        []movedJSON    `json:"series"`
}

type movedJSON struct {
	identityJSON
	Before    model.Number `json:"before"`
	After     model.Number `json:"after"`
	ChangePct model.Number `json:"change_pct"`
	Known     *knownJSON   `json:"known"`
}

func newStepJSON(step incident.Step, links model.Links) stepJSON {
	return stepJSON{
		Date:           step.Build.Date,
		Build:          optional(step.Build.ID),
		PreviousBuild:  optional(step.Previous.ID),
		Before:         model.Some(step.Before),
		After:          model.Some(step.After),
		ChangePct:      step.StepPct(),
		Worse:          step.Worse,
		Commit:         optional(step.Build.Commit),
		PreviousCommit: optional(step.Previous.Commit),
		URL:            optional(links.BuildURL(step.Build)),
		PreviousURL:    optional(links.BuildURL(step.Previous)),
		Drift:          newDriftJSON(step.Drift),
	}
}

func newSeriesJSON(d *incident.Diagnosis, links model.Links) seriesJSON {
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
	for _, step := range d.Steps() {
		out.Steps = append(out.Steps, newStepJSON(step, links))
	}
	return out
}

func newIncidentJSON(i *incident.Incident) incidentJSON {
	out := incidentJSON{
		ID:            i.ID,
		State:         i.State,
		Date:          i.Build.Date,
		Build:         optional(i.Build.ID),
		PreviousBuild: optional(i.Previous.ID),
		Kind:          i.Kind(),
		LargestPct:    i.Size(),
		PeakPct:       i.Peak(),
		Models:        i.Models(),
		Owners:        i.Owners,
		Commits:       i.Commits.List,
		CommitsBy:     optional(i.Commits.By),
		CommitsNote:   optional(i.Commits.Note),
		FixCommits:    i.Fix.List,
	}
	if i.State.IsRegression() {
		out.Worse = len(i.Members)
	}
	if len(i.Known) > 0 && (i.State == incident.Tracked || !i.State.IsLive()) {
		out.Known = newKnownJSON(i.Known[0])
	}
	for _, member := range i.Members {
		out.Rows = append(out.Rows, member.Row.ID)
		out.Series = append(out.Series, movedJSON{
			identityJSON: newIdentityJSON(member.Row),
			Before:       model.Some(member.Move.Before),
			After:        model.Some(member.Move.Now),
			ChangePct:    member.Move.ChangePct(),
			Known:        newKnownJSON(member.TrackedAs),
		})
	}
	return out
}

func triageJSON(header model.Header, judged incident.Judgement) []byte {
	out := struct {
		Series    []seriesJSON   `json:"series"`
		Incidents []incidentJSON `json:"incidents"`
		headerJSON
	}{headerJSON: newHeaderJSON(header)}
	for _, diagnosis := range judged.Series {
		out.Series = append(out.Series, newSeriesJSON(diagnosis, header.Links))
	}
	for _, i := range judged.Incidents {
		out.Incidents = append(out.Incidents, newIncidentJSON(i))
	}
	return AsJSON(out)
}

var diagnosisCSVColumns = table.Columns[*incident.Diagnosis]{
	table.Text("id", func(d *incident.Diagnosis) string { return string(d.Row.ID) }),
	table.Text("model", func(d *incident.Diagnosis) string { return d.Row.Model }),
	table.Text("config", func(d *incident.Diagnosis) string { return d.Row.Config }),
	table.Text("metric", func(d *incident.Diagnosis) string { return d.Row.Metric }),
	table.Text("hardware", func(d *incident.Diagnosis) string { return d.Row.Hardware }),
	table.Text("file", func(d *incident.Diagnosis) string { return d.Row.File }),
	table.Text("pointer", func(d *incident.Diagnosis) string { return d.Row.Pointer }),
	table.Text("cause", func(d *incident.Diagnosis) string { return string(d.Cause) }),
	table.Number("baseline", func(d *incident.Diagnosis) string { return d.Row.Baseline.String() }),
	table.Number("latest", func(d *incident.Diagnosis) string { return d.Latest.String() }),
	table.Number("gap_pct", func(d *incident.Diagnosis) string { return d.Gap().String() }),
	table.Number("nights_failing", func(d *incident.Diagnosis) string { return strconv.Itoa(d.NightsFailing) }),
	table.Number("steps", func(d *incident.Diagnosis) string { return strconv.Itoa(len(d.Steps())) }),
	table.Text("story", (*incident.Diagnosis).Story),
	table.Text("known", func(d *incident.Diagnosis) string { return knownID(d.Known) }),
}

// Triage prints the incidents, and then the other series that have a cause. JSON and CSV have every series.
func Triage(header model.Header, judged incident.Judgement, format Format) []byte {
	switch format {
	case JSON:
		return triageJSON(header, judged)
	case CSV:
		return tabulate("", diagnosisCSVColumns, judged.Series).csv()
	}
	if format == Markdown {
		incidents := digest.IncidentsInMarkdown(judged, header.Links)
		return append([]byte(incidents), render(format, seriesSections(judged)...)...)
	}
	return render(format, slices.Insert(seriesSections(judged), 0, note(digest.Incidents(judged)...))...)
}
