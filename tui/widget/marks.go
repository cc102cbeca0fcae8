package widget

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"plumbline/model"
	"plumbline/model/change"
	"plumbline/model/explain"
	"plumbline/model/review"
)

// Look is how one kind of thing shows: a mark of one cell, what that means, and its colour.
type Look struct {
	Mark, Meaning string
	Style         Style
}

// Cell is the mark in its colour.
func (l Look) Cell() Line { return l.Style.Of(l.Mark) }

// Counted is such as " ▼ 2 worse ".
func (l Look) Counted(count int, word string) Line {
	return l.Style.Of(" " + strings.TrimSpace(fmt.Sprint(l.Mark, " ", count, " ", word)) + " ")
}

// NewsLooks has the look of each kind of news.
var NewsLooks = [model.KindsOfNews]Look{
	model.GotWorse:      {"▼", "worse", Bad},
	model.KnownWorse:    {"◆", "known", Accent},
	model.GotBetter:     {"▲", "better", Good},
	model.FirstBaseline: {"○", "new", Plain},
	model.Adjusted:      {"≈", "about level", Plain},
	model.Unchanged:     {" ", "unchanged", Faint},
	model.Unmeasured:    {" ", "not judged", Faint},
}

var decisionMarks = map[review.Verb]Line{
	review.Accept:   Good.Of("✓"),
	review.Reject:   Bad.Of("✗"),
	review.Override: Accent.Of("✎"),
	review.Add:      Good.Of("+"),
	review.Remove:   Bad.Of("−"),
}

// RowMark is one cell that shows a row's news until it is decided, and then the decision.
func RowMark(m *review.ModelReview, row *model.Row, news model.News) Line {
	switch {
	case m.Decision(row).Made():
		return decisionMarks[m.Decision(row).Verb]
	case m.Reopened(row).Made():
		return Caution.Of("↻")
	}
	return NewsLooks[news].Cell()
}

var trendStyles = map[model.Trend]Style{model.Worse: Bad, model.Better: Good}

// StepStyle colours one of a row's steps. That of a metric without a direction is neither good nor bad.
func StepStyle(row *model.Row, step change.Step) Style {
	return trendStyles[row.Rule.Better.Trend(step.Before, step.After)]
}

// ComparedWidth is the width of what Compared draws.
const ComparedWidth = len("100% better")

// Compared draws a comparison so that the sizes, and the words, line up in a column.
func Compared(c explain.Comparison) Line {
	const sizeWidth, wordWidth = 4, 6
	look := trendStyles[model.Trend(c.Word)]
	if c.Size == "" {
		look = Faint
	}
	return Join(look.Of(c.Size).Right(sizeWidth), Spaces(1), look.Of(cmp.Or(c.Word, "–")).Left(wordWidth))
}

// Count shows a number in a style, or faintly if it is zero.
func Count(n int, look Style) Line {
	if n == 0 {
		look = Faint
	}
	return look.Of(strconv.Itoa(n))
}

// ProgressBar is full only when all is done.
func ProgressBar(done, total, width int) Line {
	full := width
	if done < total {
		full = width * done / total
	}
	return Join(Good.Of(strings.Repeat("█", full)), Faint.Of(strings.Repeat("░", width-full)))
}
