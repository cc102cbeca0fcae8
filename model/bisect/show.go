package bisect

import (
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// Median is that of the commit's values, if it has any.
func (c *Commit) Median() model.Number { return medianOf([]Commit{*c}) }

func medianOf(commits []Commit) model.Number {
	var values []float64
	for _, commit := range commits {
		values = append(values, commit.Values...)
	}
	if len(values) == 0 {
		return model.Number{}
	}
	return model.Some(stats.Median(values))
}

// Levels are those of the leading series before the likeliest commit, and from it on.
func (s *Search) Levels() (before, after model.Number) {
	at := s.place(s.Likeliest)
	return medianOf(s.Commits[:at]), medianOf(s.Commits[at:])
}

// Culprit is nil unless the search has found one.
func (s *Search) Culprit() *model.Culprit {
	if s.Verdict != Found {
		return nil
	}
	return &model.Culprit{Commit: s.Likeliest.SHA, Confidence: s.Likeliest.Probability, Series: s.Series.ID}
}

// Stretch is one commit, or several in a row that nothing sets apart.
type Stretch []Commit

// Probability is that of the step being made by one of the commits.
func (s Stretch) Probability() (sum float64) {
	for _, commit := range s {
		sum += commit.Probability
	}
	return sum
}

// Stretches lists the commits one by one if there is room for them all. Otherwise those that have not run, and are
// neither next nor likely, are folded together.
func (s *Search) Stretches(room int) []Stretch {
	const likely = 0.05
	var stretches []Stretch
	folding := false
	for at := range s.Commits {
		commit := &s.Commits[at]
		folds := len(s.Commits) > room && commit.Runs == 0 && commit != s.Next && commit.Probability < likely
		if last := len(stretches) - 1; folds && folding {
			stretches[last] = append(stretches[last], *commit)
		} else {
			stretches = append(stretches, Stretch{*commit})
		}
		folding = folds
	}
	return stretches
}

func (s *Search) place(commit *Commit) int {
	return slices.IndexFunc(s.Commits, func(c Commit) bool { return c.SHA == commit.SHA })
}
