package models

import (
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

type column = widget.Column[*review.ModelReview]

// table has the columns for a terminal's width. A roomy one gets more of them, and more words.
func table(r *review.Review, width int) widget.Table[*review.ModelReview] {
	const roomyFrom = 120
	kept, signoffText, allNews := "KEPT", briefSignoff, []model.News{model.GotWorse}
	if width >= roomyFrom {
		kept, signoffText = "REGRESSIONS KEPT", explain.SignoffStory
		allNews = append(allNews, model.KnownWorse, model.GotBetter)
	}
	name := widget.TextColumn("MODEL", func(m *review.ModelReview) string { return m.Name })
	owners := widget.TextColumn("OWNERS", func(m *review.ModelReview) string { return strings.Join(m.Owners, " ") })
	name.Shrinks, owners.Shrinks = true, true
	owners.Drop = 1
	columns := []column{name, owners}
	for _, news := range allNews {
		look := widget.NewsLooks[news]
		hasIt := func(row *model.Row) bool { return r.News(row) == news }
		count := func(m *review.ModelReview) int { return model.Count(m.Rows, hasIt) }
		columns = append(columns, countColumn(strings.ToUpper(look.Meaning), look.Style, count))
	}
	return widget.Table[*review.ModelReview]{Gap: 2, Columns: append(columns,
		column{Heading: "DECIDED", Right: true, Cell: progress},
		countColumn("LOOSENED", widget.Bad, func(m *review.ModelReview) int { return m.Tally.Loosened }),
		countColumn(kept, widget.Bad, func(m *review.ModelReview) int { return m.Tally.Kept }),
		column{Heading: "SIGN-OFF", Shrinks: width >= roomyFrom, Cell: func(m *review.ModelReview, _ int) widget.Line {
			return signoffStyles[m.SignoffState()].Of(signoffText(m))
		}},
	)}
}

func countColumn(heading string, look widget.Style, count func(*review.ModelReview) int) column {
	cell := func(m *review.ModelReview, _ int) widget.Line { return widget.Count(count(m), look) }
	return column{Heading: heading, Right: true, Width: len(heading), Cell: cell}
}

func progress(m *review.ModelReview, _ int) widget.Line {
	text := fmt.Sprintf("%d of %d", m.Tally.Decided, m.Tally.Total)
	switch {
	case m.SignoffState() == review.Skipped:
		return widget.Faint.Of("skipped")
	case m.Tally.Total == 0:
		return widget.Faint.Of("–")
	case m.Tally.Undecided() == 0:
		return widget.Good.Of(text)
	}
	return widget.Plain.Of(text)
}

var signoffStyles = map[review.SignoffState]widget.Style{
	review.Signed:      widget.Good,
	review.Stale:       widget.Caution,
	review.NoBaselines: widget.Caution,
	review.NoRuns:      widget.Caution,
	review.Skipped:     widget.Faint,
	review.NotNeeded:   widget.Faint,
}

// briefSignoff has a star if somebody signed on the owners' behalf.
func briefSignoff(m *review.ModelReview) string {
	text := strings.ReplaceAll(string(m.SignoffState()), "-", " ")
	if m.SignoffState() == review.Signed && m.Answers.Signoff.IsApproval() {
		text = "approved"
	}
	if m.OnBehalf() {
		text += "*"
	}
	return text
}
