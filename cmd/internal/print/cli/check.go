package cli

import (
	"fmt"

	"plumbline/cmd/internal/print/table"
	"plumbline/data/apply"
	"plumbline/model"
	"plumbline/model/words"
)

// Check prints what keeps a review from merging. For people, the numbers that
// only await apply are counted by model, so that they do not bury the rest.
func (p Printer) Check(findings []apply.Finding) string {
	all := objects(findings, func(f apply.Finding) object {
		return object{{"kind", f.Kind}, {"model", f.Model}, {"message", f.Message}}
	})
	switch {
	case p.Format == JSON:
		return object{{"ok", len(findings) == 0}, {"findings", findings}}.json()
	case p.Format == CSV:
		return asCSV(all, "kind model message")
	case len(findings) == 0:
		const ready = "Ready: every model is signed or skipped, and the baseline files hold what was decided."
		return p.tables(table.Notes(ready))
	}
	const fewEnoughToList = 3
	var lines []string
	kindAndModel := func(f apply.Finding) [2]string { return [2]string{f.Kind, f.Model} }
	for _, alike := range model.GroupBy(findings, kindAndModel) {
		if first := alike[0]; first.Kind == apply.NotApplied && len(alike) > fewEnoughToList {
			lines = append(lines, fmt.Sprintf("%s: %s has %s not as decided, such as %s",
				first.Kind, first.Model, words.Count(len(alike), "number"), first.Message))
			continue
		}
		lines = append(lines, words.Each(alike, func(f apply.Finding) string { return f.Kind + ": " + f.Message })...)
	}
	return p.tables(table.Notes(lines...))
}

// Warnings lists the warnings about the input, the settled ones last.
func (p Printer) Warnings(all []model.Warning, settled map[string]bool) string {
	switch p.Format {
	case JSON:
		listed := func(w model.Warning) object { return append(warningJSON(w), field{"settled", settled[w.ID()]}) }
		return object{{"warnings", objects(all, listed)}}.json()
	case CSV:
		return asCSV(objects(model.Unsettled(all, settled), warningJSON), "id file message")
	}
	line := func(w model.Warning) string { return w.ID() + "  " + w.String() }
	open := words.Each(model.Unsettled(all, settled), line)
	done := words.Each(model.Where(all, func(w model.Warning) bool { return settled[w.ID()] }), line)
	advice := "`plumbline warnings --settle ID` stops showing one, for good."
	if len(open) == 0 {
		advice = "Nothing about the input needs a look."
	}
	return p.tables(table.Notes(open...), table.Notes(advice), table.Table{Title: "Settled", Notes: done})
}
