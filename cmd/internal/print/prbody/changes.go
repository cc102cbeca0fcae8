package prbody

import (
	"fmt"

	md "plumbline/cmd/internal/print/markdown"
	"plumbline/model"
	"plumbline/model/review"
	"plumbline/model/words"
)

// Changes is a comment that lists the numbers which a review sets otherwise than it did before; "" if there are none.
func Changes(before, now *review.Review) string {
	block := md.Block{Open: md.Header("Model", "Row", "Last push>", "Now>")}
	add := func(name string, row *model.Row, was, is string) {
		if was != is {
			block.Lines = append(block.Lines, md.Row(md.Cell(name), md.Cell(row.Title()), was, is))
		}
	}
	written := map[model.RowID]string{} // by the review as it was
	for _, m := range before.Models {
		for _, row := range m.Where(m.Edits) {
			written[row.ID] = final(m, row)
		}
	}
	for _, m := range now.Models {
		for _, row := range m.Rows {
			was, wasWritten := written[row.ID]
			if !wasWritten {
				was = row.Baseline.Or("none")
			}
			add(m.Name, row, was, final(m, row))
			delete(written, row.ID)
		}
	}
	for _, m := range before.Models { // such as an addition that was taken back
		for _, row := range m.Where(func(row *model.Row) bool { return written[row.ID] != "" }) {
			add(m.Name, row, written[row.ID], row.Baseline.Or("none"))
		}
	}
	if len(block.Lines) == 0 {
		return ""
	}
	lead := fmt.Sprintf("**%s changed since the last push.**", words.Count(len(block.Lines), "number"))
	return md.FirstPage([]md.Block{md.Under(lead, block)}, "_The others do not fit here; the diff has them all._")
}

func final(m *review.ModelReview, row *model.Row) string {
	if m.Removes(row) {
		return "removed"
	}
	return m.Final(row).Or("none")
}
