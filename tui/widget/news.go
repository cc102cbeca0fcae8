package widget

import (
	"plumbline/model"
	"plumbline/model/change"
)

var newsLooks = [model.KindsOfNews]struct {
	mark, word string
	style      Style
}{
	model.GotWorse:      {"▼", "worse", Bad},
	model.KnownWorse:    {"◆", "known", Accent},
	model.GotBetter:     {"▲", "better", Good},
	model.FirstBaseline: {"○", "new", Plain},
	model.Adjusted:      {"≈", "about level", Plain},
	model.Unchanged:     {" ", "unchanged", Faint},
	model.Unmeasured:    {" ", "not judged", Faint},
}

// NewsMark is the one cell that stands for a row's news.
func NewsMark(news model.News) Line { return NewsStyle(news).Of(newsLooks[news].mark) }

// NewsWord is what the mark means.
func NewsWord(news model.News) string { return newsLooks[news].word }

// NewsStyle is the mark's colour.
func NewsStyle(news model.News) Style { return newsLooks[news].style }

// TrendStyle colours what is worse or better.
func TrendStyle(trend model.Trend) Style {
	switch trend {
	case model.Worse:
		return Bad
	case model.Better:
		return Good
	}
	return Plain
}

// StepStyle colours one of a row's steps. That of a metric without a direction is neither good nor bad.
func StepStyle(row *model.Row, step change.Step) Style {
	switch {
	case row.Rule.Better.Worse(step.After, step.Before):
		return Bad
	case row.Rule.Better.Better(step.After, step.Before):
		return Good
	}
	return Plain
}
