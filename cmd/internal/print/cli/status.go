package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plumbline/cmd/internal/print/table"
	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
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

func newStatusRowJSON(row modelRow) statusRowJSON {
	decision := row.decision()
	out := statusRowJSON{
		rowJSON:  newRowJSON(row),
		Decision: optional(string(decision.Verb)),
		Final:    row.final(),
		Reason:   optional(decision.Reason),
		Link:     optional(decision.Link),
		By:       optional(decision.By),
		At:       optional(decision.At),
		Previous: row.Previous,
	}
	if reopened := row.in.Reopened(row.Row); reopened.Made() {
		out.Reopened = &reopened
	}
	return out
}

func newModelJSON(m *review.ModelReview) modelJSON {
	return modelJSON{
		Name:            m.Name,
		Owners:          m.Owners,
		Signoff:         m.SignoffState(),
		SignedBy:        optional(m.Answers.Signoff.By),
		OnBehalf:        m.OnBehalf(),
		Note:            optional(m.Answers.Signoff.Reason),
		Decided:         m.Tally.Decided,
		Total:           m.Tally.Total,
		Loosened:        m.Tally.Loosened,
		RegressionsKept: m.Tally.Kept,
		LeftOut:         m.Answers.Exclusions,
	}
}

func statusJSON(current *review.Review) []byte {
	out := struct {
		Rows   []statusRowJSON `json:"rows"`
		Models []modelJSON     `json:"models"`
		headerJSON
	}{headerJSON: newHeaderJSON(current.Header)}
	for _, row := range inFileOrder(current) {
		out.Rows = append(out.Rows, newStatusRowJSON(row))
	}
	for _, m := range current.Models {
		out.Models = append(out.Models, newModelJSON(m))
	}
	return AsJSON(out)
}

var decisionCSVColumns = table.Columns[modelRow]{
	table.Text("decision", func(r modelRow) string { return string(r.decision().Verb) }),
	table.Number("final", func(r modelRow) string { return r.final().String() }),
	table.Text("reason", func(r modelRow) string { return r.decision().Reason }),
	table.Text("link", func(r modelRow) string { return r.decision().Link }),
	table.Text("by", func(r modelRow) string { return r.decision().By }),
	table.Text("signoff", func(r modelRow) string { return string(r.in.SignoffState()) }),
}

// Status prints the rows with their decisions, and then the release lead's view; with summaryOnly, that view alone.
func Status(current *review.Review, format Format, summaryOnly bool) []byte {
	switch format {
	case JSON:
		return statusJSON(current)
	case CSV:
		columns := slices.Concat(rowCSVColumns, decisionCSVColumns, memoryCSVColumns)
		return tabulate("", columns, inFileOrder(current)).csv()
	}
	var sections []section
	if !summaryOnly {
		sections = rowTables(current, statusColumns)
	}
	return render(format, append(sections, leadView(current)...)...)
}

var modelColumns = table.Columns[*review.ModelReview]{
	table.Text("Model", func(m *review.ModelReview) string { return m.Name }),
	table.Text("Owners", func(m *review.ModelReview) string { return strings.Join(m.Owners, " ") }),
	table.Number("Decided", func(m *review.ModelReview) string {
		return fmt.Sprintf("%d of %d", m.Tally.Decided, m.Tally.Total)
	}),
	table.Number("Loosened", func(m *review.ModelReview) string { return strconv.Itoa(m.Tally.Loosened) }),
	table.Number("Regressions kept", func(m *review.ModelReview) string { return strconv.Itoa(m.Tally.Kept) }),
	table.Note("Sign-off", explain.SignoffStory),
}

// modelExclusion is an exclusion with its model.
type modelExclusion struct {
	review.Exclusion
	in *review.ModelReview
}

var exclusionColumns = table.Columns[modelExclusion]{
	table.Text("Model", func(e modelExclusion) string { return e.in.Name }),
	table.Text("Rows", func(e modelExclusion) string { return explain.ExcludedRows(e.in, e.Exclusion) }),
	table.Text("Builds or dates", func(e modelExclusion) string { return explain.LeftOut(e.in, e.Exclusion) }),
	table.Note("Reason", func(e modelExclusion) string { return e.Reason }),
}

func leadView(current *review.Review) []section {
	var exclusions []modelExclusion
	dropped := section{title: "Builds that hold rows back until `plumbline acknowledge`"}
	for _, m := range current.Models {
		if m.HasWork() {
			for _, build := range m.DroppedBuilds() {
				dropped.notes = append(dropped.notes, "  "+m.Name+", "+explain.DroppedBuild(build))
			}
		}
		for _, exclusion := range m.Answers.Exclusions {
			exclusions = append(exclusions, modelExclusion{Exclusion: exclusion, in: m})
		}
	}
	return []section{
		tabulate("Builds left out", exclusionColumns, exclusions),
		tabulate(Summary(current), modelColumns, current.Models),
		dropped,
		note("Awaited: " + cmp.Or(strings.Join(current.Awaited(), "; "), "nobody")),
	}
}
