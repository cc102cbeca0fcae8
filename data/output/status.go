package output

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/words"
)

type statusRowJSON struct {
	rowJSON
	Decision *string          `json:"decision"`
	Final    model.Number     `json:"final"`
	Reason   *string          `json:"reason"`
	Link     *string          `json:"link"`
	By       *string          `json:"by"`
	At       *string          `json:"at"`
	Reopened *model.Decision  `json:"reopened"`
	Previous *model.Precedent `json:"previous"`
}

type modelJSON struct {
	Name            string            `json:"name"`
	Owners          []string          `json:"owners"`
	Signoff         model.Standing    `json:"signoff"`
	SignedBy        *string           `json:"signed_by"`
	OnBehalf        bool              `json:"on_behalf"`
	Note            *string           `json:"note"`
	Decided         int               `json:"decided"`
	Total           int               `json:"total"`
	Loosened        int               `json:"loosened"`
	RegressionsKept int               `json:"regressions_kept"`
	LeftOut         []model.Exclusion `json:"left_out"`
}

func statusJSON(review *model.Review) []byte {
	out := struct {
		Rows   []statusRowJSON `json:"rows"`
		Models []modelJSON     `json:"models"`
		headerJSON
	}{headerJSON: newHeaderJSON(review.Header)}
	for _, row := range inFileOrder(review) {
		sheet := review.Sheet(row.Model)
		d := sheet.Decision(row)
		one := statusRowJSON{
			rowJSON: newRowJSON(row), Decision: optional(string(d.Verb)), Final: sheet.Final(row), Previous: row.Previous,
			Reason: optional(d.Reason), Link: optional(d.Link), By: optional(d.By), At: optional(d.At),
		}
		if reopened := sheet.Reopened(row); reopened.Made() {
			one.Reopened = &reopened
		}
		out.Rows = append(out.Rows, one)
	}
	for _, sheet := range review.Sheets {
		signoff, tally := sheet.Ledger.Signoff, sheet.Tally
		out.Models = append(out.Models, modelJSON{
			Name: sheet.Model, Owners: sheet.Owners, Signoff: sheet.Standing(), SignedBy: optional(signoff.By), OnBehalf: sheet.OnBehalf(), Note: optional(signoff.Reason),
			Decided: tally.Decided, Total: tally.Total, Loosened: tally.Loosened, RegressionsKept: tally.Kept, LeftOut: sheet.Ledger.Exclusions,
		})
	}
	return AsJSON(out)
}

// Status prints the rows with their decisions, and then the release lead's view; with summaryOnly, that view alone.
func Status(review *model.Review, format Format, summaryOnly bool) []byte {
	switch format {
	case JSON:
		return statusJSON(review)
	case CSV:
		table := section{columns: slices.Concat(rowCSVColumns, []string{"decision", "final>", "reason", "link", "by", "signoff"})}
		for _, row := range inFileOrder(review) {
			sheet := review.Sheet(row.Model)
			d := sheet.Decision(row)
			table.add(append(rowCSV(row), string(d.Verb), sheet.Final(row).String(), d.Reason, d.Link, d.By, string(sheet.Standing()))...)
		}
		return table.csv()
	}
	var sections []section
	if !summaryOnly {
		sections = rowTables(review, []string{"Decision", "Final>", "Note"}, func(sheet *model.Sheet, row *model.Row) []string {
			d := sheet.Decision(row)
			return []string{cmp.Or(string(d.Verb), words.If(sheet.Undecided(row), "undecided")), words.If(d.Made(), sheet.Final(row).Or("none")), sheet.Remark(row)}
		})
	}
	return render(format, append(sections, leadView(review)...)...)
}

func leadView(review *model.Review) []section {
	models := section{title: Summary(review), columns: []string{"Model", "Owners", "Decided>", "Loosened>", "Regressions kept>", "Sign-off"}}
	leftOut := section{title: "Nights left out", columns: []string{"Model", "Rows", "Builds or dates", "Reason"}}
	for _, sheet := range review.Sheets {
		tally := sheet.Tally
		models.add(sheet.Model, strings.Join(sheet.Owners, " "), fmt.Sprintf("%d/%d", tally.Decided, tally.Total),
			strconv.Itoa(tally.Loosened), strconv.Itoa(tally.Kept), sheet.SignoffStory())
		for _, exclusion := range sheet.Ledger.Exclusions {
			leftOut.add(sheet.Model, sheet.Reach(exclusion), exclusion.What(), exclusion.Reason)
		}
	}
	return []section{leftOut, models, note("Awaited: " + cmp.Or(strings.Join(review.Awaited(), "; "), "nobody"))}
}
