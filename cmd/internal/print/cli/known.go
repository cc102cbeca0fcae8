package cli

import (
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/words"
)

// Known prints the project's known regressions.
func (p Printer) Known(all []incident.Listed) string {
	switch {
	case p.Format == JSON:
		return object{{"known", objects(all, listedJSON)}}.json()
	case p.Format == CSV:
		line := func(l incident.Listed) object {
			return listedJSON(l).with(object{{"models", strings.Join(l.Models(), "; ")}, {"series", len(l.Series)}})
		}
		return asCSV(objects(all, line), "id state since until models series owner reason link author")
	case len(all) == 0:
		return p.tables(table.Notes("No regression is tracked."))
	}
	var tables []table.Table
	for _, listed := range all {
		title := words.Join(": ", explain.KnownSubject(underItsName(listed)), string(listed.State))
		if i := listed.Incident; i != nil && i.State.IsLive() {
			title += ", " + i.Size().Percent()
		}
		title += words.If(listed.Until != 0, " (until "+listed.Until.String()+")")
		tables = append(tables, table.Table{Title: title, Notes: []string{"  " + explain.KnownWords(listed.Known)}})
	}
	return p.tables(tables...)
}

// underItsName returns the regression with the id that its incident has today.
func underItsName(listed incident.Listed) *incident.Known {
	named := *listed.Known
	named.ID = listed.Name()
	return &named
}

// knownJSON is what rows, series and incidents say of the known regression that they are in.
func knownJSON(regression *incident.Known) object {
	if regression == nil {
		return nil
	}
	return object{
		{"id", regression.ID},
		{"link", orNull(regression.Link)},
		{"reason", orNull(regression.Reason)},
		{"owner", orNull(regression.Owner)},
		{"since", regression.Since()},
	}
}

func knownID(regression *incident.Known) string {
	if regression == nil {
		return ""
	}
	return regression.ID
}

func listedJSON(listed incident.Listed) object {
	var size model.Number // a row that was tracked by itself has none
	if listed.Incident != nil {
		size = listed.Incident.Size()
	}
	series := objects(listed.Series, func(s incident.KnownSeries) object {
		return object{
			{"model", s.Model},
			{"row", s.Title},
			{"metric", s.Address.Metric},
			{"before", model.Some(s.Before)},
			{"level", model.Some(s.Level)},
		}
	})
	return knownJSON(underItsName(listed)).with(object{
		{"author", listed.Author},
		{"until", orNull(listed.Until)},
		{"state", orNull(listed.State)},
		{"largest_pct", size},
		{"models", listed.Models()},
		{"series", series},
	})
}
