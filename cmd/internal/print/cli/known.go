package cli

import (
	"strconv"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// knownJSON is what rows, series and incidents say of the known regression that they are in.
type knownJSON struct {
	ID     string     `json:"id"`
	Link   *string    `json:"link"`
	Reason *string    `json:"reason"`
	Owner  *string    `json:"owner"`
	Since  model.Date `json:"since"`
}

func newKnownJSON(regression *incident.Known) *knownJSON {
	if regression == nil {
		return nil
	}
	return &knownJSON{
		ID:     regression.ID,
		Link:   optional(regression.Link),
		Reason: optional(regression.Reason),
		Owner:  optional(regression.Owner),
		Since:  regression.Since(),
	}
}

type listedJSON struct {
	knownJSON
	Author string  `json:"author"`
	Until  *string `json:"until"`
	State  *string `json:"state"`
	// LargestPct is the size of the incident; null for a row that was tracked by itself.
	LargestPct model.Number      `json:"largest_pct"`
	Models     []string          `json:"models"`
	Series     []knownSeriesJSON `json:"series"`
}

type knownSeriesJSON struct {
	Model  string       `json:"model"`
	Row    string       `json:"row"`
	Metric string       `json:"metric"`
	Before model.Number `json:"before"`
	Level  model.Number `json:"level"`
}

func newListedJSON(listed incident.Listed) listedJSON {
	out := listedJSON{
		knownJSON: *newKnownJSON(listed.Known),
		Author:    listed.Author,
		Until:     optional(listed.Until.String()),
		State:     optional(string(listed.State)),
		Models:    listed.Models(),
	}
	out.ID = listed.Name()
	if listed.Incident != nil {
		out.LargestPct = listed.Incident.Size()
	}
	for _, series := range listed.Series {
		out.Series = append(out.Series, knownSeriesJSON{
			Model:  series.Model,
			Row:    series.Title,
			Metric: series.Address.Metric,
			Before: model.Some(series.Before),
			Level:  model.Some(series.Level),
		})
	}
	return out
}

var knownCSVColumns = table.Columns[incident.Listed]{
	table.Text("id", func(l incident.Listed) string { return l.Name() }),
	table.Text("state", func(l incident.Listed) string { return string(l.State) }),
	table.Text("since", func(l incident.Listed) string { return l.Since().String() }),
	table.Text("until", func(l incident.Listed) string { return l.Until.String() }),
	table.Text("models", func(l incident.Listed) string { return strings.Join(l.Models(), "; ") }),
	table.Number("series", func(l incident.Listed) string { return strconv.Itoa(len(l.Series)) }),
	table.Text("owner", func(l incident.Listed) string { return l.Owner }),
	table.Text("reason", func(l incident.Listed) string { return l.Reason }),
	table.Text("link", func(l incident.Listed) string { return l.Link }),
	table.Text("author", func(l incident.Listed) string { return l.Author }),
}

// Known prints the project's known regressions.
func Known(all []incident.Listed, format Format) []byte {
	switch format {
	case JSON:
		var out struct {
			Known []listedJSON `json:"known"`
		}
		for _, listed := range all {
			out.Known = append(out.Known, newListedJSON(listed))
		}
		return AsJSON(out)
	case CSV:
		return tabulate("", knownCSVColumns, all).csv()
	}
	if len(all) == 0 {
		return render(format, note("No regression is tracked."))
	}
	var sections []section
	for _, listed := range all {
		named := *listed.Known
		named.ID = listed.Name()
		title := words.Join(": ", explain.KnownSubject(&named), string(listed.State))
		if i := listed.Incident; i != nil && i.State.IsLive() {
			title += ", " + i.Size().Percent()
		}
		if listed.Until != 0 {
			title += " (until " + listed.Until.String() + ")"
		}
		said := "  " + explain.KnownWords(listed.Known)
		sections = append(sections, section{title: title, notes: []string{said}})
	}
	return render(format, sections...)
}

func knownID(regression *incident.Known) string {
	if regression == nil {
		return ""
	}
	return regression.ID
}
