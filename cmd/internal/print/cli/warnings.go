package cli

import (
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
)

// Warnings lists the warnings about the input, the settled ones last.
func Warnings(all []model.Warning, settled map[string]bool, format Format) []byte {
	type listedJSON struct {
		warningJSON
		Settled bool `json:"settled"`
	}
	var listed []listedJSON
	var open, done []string
	for _, warning := range all {
		listed = append(listed, listedJSON{newWarningJSON(warning), settled[warning.ID()]})
		if line := warning.ID() + "  " + warning.String(); settled[warning.ID()] {
			done = append(done, line)
		} else {
			open = append(open, line)
		}
	}
	switch {
	case format == JSON:
		return AsJSON(struct {
			Warnings []listedJSON `json:"warnings"`
		}{listed})
	case format == CSV:
		return tabulate("", table.Columns[model.Warning]{
			table.Text("id", model.Warning.ID),
			table.Text("file", func(w model.Warning) string { return w.File }),
			table.Text("message", func(w model.Warning) string { return w.Message }),
		}, model.Unsettled(all, settled)).csv()
	case len(open) == 0:
		open = []string{"Nothing about the input needs a look."}
	default:
		open = append(open, "", "`plumbline warnings --settle ID` stops showing one, for good.")
	}
	return render(format, note(open...), section{title: "Settled", notes: done})
}
