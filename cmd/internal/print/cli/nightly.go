package cli

import (
	"plumbline/cmd/internal/print/digest"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Nightly prints a morning: for people, as a digest of one screen.
func (p Printer) Nightly(header model.Header, today incident.Judgement) string {
	switch p.Format {
	case JSON:
		improvements := today.In(incident.Improved, incident.Moved)
		return object{
			{"build", orNull(today.Morning.Build.ID)},
			{"date", today.Morning.Build.Date},
			{"findings", objects(today.Regressions(), incidentJSON)},
			{"improvements", objects(improvements, incidentJSON)},
			{"missing", objects(today.Morning.Missing, missingJSON)},
		}.with(headerJSON(header)).json()
	case CSV:
		return nightlyCSV(today)
	case Markdown:
		return digest.Morning(today, p.Width).Markdown(header.Links)
	}
	return digest.Morning(today, p.Width).Cut(p.Width)
}

func missingJSON(missing incident.Missing) object {
	return object{
		{"model", missing.Model},
		{"config", missing.Config},
		{"last_date", missing.Last.Date},
		{"last_build", orNull(missing.Last.ID)},
		{"reason", missing.Reason},
	}
}

// nightlyCSV has a line for each series of an incident, and for each missing case.
func nightlyCSV(today incident.Judgement) string {
	var lines []object
	for _, i := range today.Incidents {
		for _, member := range i.Members {
			lines = append(lines, memberJSON(member).with(object{
				{"finding", i.ID},
				{"state", i.State},
				{"date", i.Build.Date},
				{"config", member.Row.Label()},
				{"note", explain.KnownWords(member.TrackedAs)},
			}))
		}
	}
	for _, missing := range today.Morning.Missing {
		line := object{{"state", "missing"}, {"date", missing.Last.Date}, {"note", missing.Reason}}
		lines = append(lines, missingJSON(missing).with(line))
	}
	return asCSV(lines, "finding state date model config metric before after change_pct note")
}

func incidentJSON(i *incident.Incident) object {
	var worse int
	if i.State.IsRegression() {
		worse = len(i.Members)
	}
	var known object
	if len(i.Known) > 0 && (i.State == incident.Tracked || !i.State.IsLive()) {
		known = knownJSON(i.Known[0])
	}
	return object{
		{"id", i.ID},
		{"state", i.State},
		{"date", i.Build.Date},
		{"build", orNull(i.Build.ID)},
		{"previous_build", orNull(i.Previous.ID)},
		{"kind", i.Kind()},
		{"worse", worse},
		{"largest_pct", i.Size()},
		{"peak_pct", i.Peak()},
		{"models", i.Models()},
		{"owners", i.Owners},
		{"known", known},
		{"commits", i.Commits.List},
		{"commits_by", orNull(i.Commits.By)},
		{"commits_note", orNull(i.Commits.Note)},
		{"fix_commits", i.Fix.List},
		{"rows", words.Each(i.Rows(), func(row *model.Row) string { return string(row.ID) })},
		{"series", objects(i.Members, memberJSON)},
	}
}

func memberJSON(member incident.Member) object {
	return identityJSON(member.Row).with(object{
		{"before", model.Some(member.Move.Before)},
		{"after", model.Some(member.Move.Now)},
		{"change_pct", member.Move.ChangePct()},
		{"known", knownJSON(member.TrackedAs)},
	})
}
