package explain

import (
	"fmt"
	"math"

	"plumbline/model"
	"plumbline/model/bisect"
	"plumbline/model/words"
)

// Probability spells a probability in whole percent. It never rounds up to certainty.
func Probability(p float64) string { return fmt.Sprintf("%.0f%%", min(99, math.Floor(100*p+1e-9))) }

// Bisection says where a search stands, with its verdict first.
func Bisection(s *bisect.Search) string {
	runs := words.Count(s.Runs, "run")
	likeliest := model.ShortCommit(s.Likeliest.SHA)
	sure := func(p float64) string { return Probability(p) + " sure after " + runs }
	switch {
	case s.Verdict == bisect.Found:
		commit := fmt.Sprintf("%s %s (%s)", likeliest, s.Likeliest.Title, s.Likeliest.Author)
		return fmt.Sprintf("Found: %s, %s.", commit, sure(s.Likeliest.Probability))
	case s.Verdict == bisect.None && s.IsGuided:
		return fmt.Sprintf("None: CI's runs of the two ends do not differ, so no commit is to blame; %s.", sure(s.None))
	case s.Verdict == bisect.None:
		return fmt.Sprintf("None: the ends do not differ that way on this machine, so no commit is to blame; %s.",
			sure(s.None))
	case s.Hidden != nil:
		const hidden = "Unsure: it is one of the %d commits from %s to %s, and all but the last fail to build or run."
		first, last := s.Hidden[0], s.Hidden[len(s.Hidden)-1]
		return fmt.Sprintf(hidden, len(s.Hidden), model.ShortCommit(first.SHA), model.ShortCommit(last.SHA))
	case s.Runs == 0:
		return fmt.Sprintf("Unsure: none of the %s has been measured yet.", words.Count(len(s.Commits)-1, "commit"))
	case s.None >= 0.5:
		return fmt.Sprintf("Unsure after %s: the ends may not differ at all (%s).", runs, Probability(s.None))
	}
	probability := Probability(s.Likeliest.Probability)
	equals := model.Where(s.Commits, func(c bisect.Commit) bool {
		return Probability(c.Probability) == probability
	})
	if len(equals) > 1 {
		return fmt.Sprintf("Unsure after %s: %d commits are as likely, at %s each.", runs, len(equals), probability)
	}
	return fmt.Sprintf("Unsure after %s: %s is likeliest, at %s.", runs, likeliest, probability)
}

// BisectedSeries names the series that leads a search and, once a step shows, its levels on either side.
func BisectedSeries(s *bisect.Search) string {
	before, after := s.Levels()
	if s.None >= 0.5 || !before.Known || !after.Known {
		return s.Series.Name
	}
	levels := fmt.Sprintf("%s: %s → %s", s.Series.Name, before.Short(), after.Short())
	return words.Join(", ", levels, model.ChangePct(before, after).Percent())
}

// StretchTitle is a commit's title, or says how many commits a stretch folds.
func StretchTitle(stretch bisect.Stretch) string {
	if len(stretch) > 1 {
		return fmt.Sprintf("… %d commits", len(stretch))
	}
	return stretch[0].Title
}

// StretchCommit is the short hash of a stretch that is one commit.
func StretchCommit(stretch bisect.Stretch) string {
	if len(stretch) > 1 {
		return ""
	}
	return model.ShortCommit(stretch[0].SHA)
}

// StretchValue is what a stretch measured, or says that it cannot be measured.
func StretchValue(stretch bisect.Stretch) string {
	if stretch[0].Failure != "" {
		return "fails"
	}
	return stretch[0].Median().Short()
}

// NextToMeasure says how to go on with a search that CI's hardware measures.
func NextToMeasure(s *bisect.Search) string {
	const next = "Next, measure %s on CI's hardware, `plumbline record` that, and bisect again."
	return fmt.Sprintf(next, s.Next.SHA)
}
