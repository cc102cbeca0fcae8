package models

import (
	"slices"
	"strings"

	"plumbline/model"
	"plumbline/model/explain"
	"plumbline/model/review"
	"plumbline/tui/widget"
)

type column = widget.Column[*review.ModelReview]

var signoffStyles = map[review.SignoffState]widget.Style{
	review.Signed:      widget.Good,
	review.Stale:       widget.Caution,
	review.NoBaselines: widget.Caution,
	review.NoRuns:      widget.Caution,
	review.Skipped:     widget.Faint,
	review.NotNeeded:   widget.Faint,
}

// table has the columns for a terminal's width. A roomy one gets more words.
func table(r *review.Review, width int) widget.Table[*review.ModelReview] {
	const roomyFrom = 120
	roomy := width >= roomyFrom
	keptHeading := "KEPT"
	signoffText := briefSignoff
	if roomy {
		keptHeading = "REGRESSIONS KEPT"
		signoffText = explain.SignoffStory
	}
	news := []column{newsColumn(r, model.GotWorse)}
	if roomy {
		news = append(news, newsColumn(r, model.KnownWorse), newsColumn(r, model.GotBetter))
	}
	names := []column{
		{
			Heading: "MODEL", Width: widget.Width{Shrinks: true},
			Cell: widget.Text(widget.Plain, func(m *review.ModelReview) string { return m.Name }),
		},
		{
			Heading: "OWNERS", Width: widget.Width{Shrinks: true}, Drop: 1,
			Cell: widget.Text(widget.Plain, func(m *review.ModelReview) string { return strings.Join(m.Owners, " ") }),
		},
	}
	progress := []column{
		{
			Heading: "DECIDED", Align: widget.AlignRight,
			Cell: func(m *review.ModelReview, _ int) widget.Line { return widget.Progress(m) },
		},
		{
			Heading: "LOOSENED", Align: widget.AlignRight,
			Cell: func(m *review.ModelReview, _ int) widget.Line { return widget.Count(m.Tally.Loosened, widget.Bad) },
		},
		{
			Heading: keptHeading, Align: widget.AlignRight,
			Cell: func(m *review.ModelReview, _ int) widget.Line { return widget.Count(m.Tally.Kept, widget.Bad) },
		},
		{
			Heading: "SIGN-OFF", Width: widget.Width{Shrinks: roomy},
			Cell: func(m *review.ModelReview, _ int) widget.Line {
				return signoffStyles[m.SignoffState()].Of(signoffText(m))
			},
		},
	}
	return widget.Table[*review.ModelReview]{Gap: 2, Columns: slices.Concat(names, news, progress)}
}

// newsColumn counts a model's rows with one kind of news.
func newsColumn(r *review.Review, news model.News) column {
	heading := strings.ToUpper(widget.NewsWord(news))
	return column{
		Heading: heading, Align: widget.AlignRight, Width: widget.Width{Fixed: len(heading)},
		Cell: func(m *review.ModelReview, _ int) widget.Line {
			rows := m.Where(func(row *model.Row) bool { return r.News(row) == news })
			return widget.Count(len(rows), widget.NewsStyle(news))
		},
	}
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
