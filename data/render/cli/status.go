package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/model/words"
)

type statusRowJSON struct {
	rowJSON
	Decision *string                 `json:"decision"`
	Final    model.Number            `json:"final"`
	Reason   *string                 `json:"reason"`
	Link     *string                 `json:"link"`
	By       *string                 `json:"by"`
	At       *string                 `json:"at"`
	Reopened *review.Decision        `json:"reopened"`
	Previous *model.PreviousDecision `json:"previous"`
}

type modelJSON struct {
	Name            string              `json:"name"`
	Owners          []string            `json:"owners"`
	Signoff         review.SignoffState `json:"signoff"`
	SignedBy        *string             `json:"signed_by"`
	OnBehalf        bool                `json:"on_behalf"`
	Note            *string             `json:"note"`
	Decided         int                 `json:"decided"`
	Total           int                 `json:"total"`
	Loosened        int                 `json:"loosened"`
	RegressionsKept int                 `json:"regressions_kept"`
	LeftOut         []review.Exclusion  `json:"left_out"`
}

func statusJSON(r *review.Review) []byte {
	out := struct {
		Rows   []statusRowJSON `json:"rows"`
		Models []modelJSON     `json:"models"`
		headerJSON
	}{headerJSON: newHeaderJSON(r.Header)}
	for _, row := range inFileOrder(r) {
		m := r.Model(row.Model)
		d := m.Decision(row)
		one := statusRowJSON{
			rowJSON: newRowJSON(row), Decision: optional(string(d.Verb)), Final: m.Final(row), Previous: row.Previous,
			Reason: optional(d.Reason), Link: optional(d.Link), By: optional(d.By), At: optional(d.At),
		}
		if reopened := m.Reopened(row); reopened.Made() {
			one.Reopened = &reopened
		}
		out.Rows = append(out.Rows, one)
	}
	for _, m := range r.Models {
		signoff, tally := m.Answers.Signoff, m.Tally
		out.Models = append(out.Models, modelJSON{
			Name: m.Name, Owners: m.Owners, Signoff: m.SignoffState(), SignedBy: optional(signoff.By), OnBehalf: m.OnBehalf(), Note: optional(signoff.Reason),
			Decided: tally.Decided, Total: tally.Total, Loosened: tally.Loosened, RegressionsKept: tally.Kept, LeftOut: m.Answers.Exclusions,
		})
	}
	return AsJSON(out)
}

// Status prints the rows with their decisions, and then the release lead's view; with summaryOnly, that view alone.
func Status(r *review.Review, format Format, summaryOnly bool) []byte {
	switch format {
	case JSON:
		return statusJSON(r)
	case CSV:
		table := section{columns: slices.Concat(rowCSVColumns, []string{"decision", "final>", "reason", "link", "by", "signoff"})}
		for _, row := range inFileOrder(r) {
			m := r.Model(row.Model)
			d := m.Decision(row)
			table.add(append(rowCSV(row), string(d.Verb), m.Final(row).String(), d.Reason, d.Link, d.By, string(m.SignoffState()))...)
		}
		return table.csv()
	}
	var sections []section
	if !summaryOnly {
		sections = rowTables(r, []string{"Decision", "Final>", "Note"}, func(m *review.ModelReview, row *model.Row) []string {
			d := m.Decision(row)
			return []string{cmp.Or(string(d.Verb), words.If(m.Undecided(row), "undecided")), words.If(d.Made(), m.Final(row).Or("none")), explain.Remark(m, row)}
		})
	}
	return render(format, append(sections, leadView(r)...)...)
}

func leadView(r *review.Review) []section {
	models := section{title: Summary(r), columns: []string{"Model", "Owners", "Decided>", "Loosened>", "Regressions kept>", "Sign-off"}}
	leftOut := section{title: "Nights left out", columns: []string{"Model", "Rows", "Builds or dates", "Reason"}}
	for _, m := range r.Models {
		tally := m.Tally
		models.add(m.Name, strings.Join(m.Owners, " "), fmt.Sprintf("%d/%d", tally.Decided, tally.Total),
			strconv.Itoa(tally.Loosened), strconv.Itoa(tally.Kept), explain.SignoffStory(m))
		for _, exclusion := range m.Answers.Exclusions {
			leftOut.add(m.Name, explain.ExcludedRows(m, exclusion), exclusion.What(), exclusion.Reason)
		}
	}
	return []section{leftOut, models, note("Awaited: " + cmp.Or(strings.Join(r.Awaited(), "; "), "nobody"))}
}
