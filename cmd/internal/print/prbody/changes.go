package prbody

import (
	"cmp"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Changes is a comment that lists the numbers which a review sets otherwise than it did before; "" if there are none.
func Changes(before, now *review.Review) string {
	var changes table.Table
	add := func(row *model.Row, was, is string) {
		if was != is {
			changes.Rows = append(changes.Rows, table.Row{
				table.Text("Model", row.Model),
				table.Text("Row", row.Title()),
				table.Number("Last push", was),
				table.Number("Now", is),
			})
		}
	}
	edited := model.Where(before.Paired(before.Rows()), func(r review.ModelRow) bool { return r.In.Edits(r.Row) })
	written := map[model.RowID]string{}
	for _, r := range edited {
		written[r.ID] = final(r, "none")
	}
	for _, r := range now.Paired(now.Rows()) {
		add(r.Row, cmp.Or(written[r.ID], r.Baseline.Or("none")), final(r, "none"))
		delete(written, r.ID)
	}
	for _, r := range model.Where(edited, func(r review.ModelRow) bool { return written[r.ID] != "" }) {
		add(r.Row, written[r.ID], r.Baseline.Or("none")) // such as an addition that was taken back
	}
	if len(changes.Rows) == 0 {
		return ""
	}
	lead := "**" + words.Count(len(changes.Rows), "number") + " changed since the last push.**"
	const notice = "_The others do not fit here; the diff has them all._"
	return md.FirstPage([]md.Block{md.Under(lead, changes.Block())}, notice)
}
