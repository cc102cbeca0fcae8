// Package bisect finds the commit at which a noisy measurement stepped. It keeps a probability for each commit,
// and for none of them, and is told neither the levels nor the noise.
package bisect

import (
	"math"
	"slices"

	"plumbline/model"
)

// Sure is the probability at which a search names a commit.
const Sure = 0.95

// sureOfNone is higher, since the search that it stops has hardly begun, and more runs of the ends cost little.
const sureOfNone = 0.99

// MaxRuns is where a search stops by default, sure or not.
const MaxRuns = 80

// endRuns is how often both ends are measured before anything is concluded.
const endRuns = 3

// Verdict is where a search stands.
type Verdict string

// The verdicts.
const (
	Found  Verdict = "found"
	None   Verdict = "none"
	Unsure Verdict = "unsure"
)

// Series is one thing that the runs measure.
type Series struct {
	ID   model.RowID
	Name string
	// Towards is the way in which the step went; "" if it may be either.
	Towards model.Direction
	// MinStepPct is the least step that counts.
	MinStepPct float64
}

// Run is one measurement of one commit.
type Run struct {
	Commit string
	// Values are by the series' names. A run that failed has none.
	Values  map[string]float64
	Failure string
}

// Commit is one commit of a search.
type Commit struct {
	SHA, Title, Author string
	// Probability is that of its being the first at the new level.
	Probability float64
	Runs        int
	// Values are those of the search's leading series.
	Values []float64
	// Failure says why the commit cannot be measured, if it cannot.
	Failure string
}

// Search is what some runs say.
type Search struct {
	Verdict Verdict
	// Commits run from the good end to the bad one.
	Commits []Commit
	// None is the probability that the ends do not differ.
	None float64
	// Likeliest is the commit with the highest probability.
	Likeliest *Commit
	// Next is the commit that is most worth measuring; nil once more runs would not help.
	Next *Commit
	// Hidden are the commits that hold the step, where those that cannot be measured hide which of them it is.
	Hidden Stretch
	// Series is the one that shows a step most clearly.
	Series   Series
	Runs     int
	IsGuided bool
}

// Question is what a search is about.
type Question struct {
	// Commits run from the good end to the bad one.
	Commits []Commit
	Series  []Series
	// IsGuided means that each run is a job that somebody has to start, so none is asked for only to confirm.
	IsGuided bool
}

// Weigh says what some runs show. Those of other commits are passed over.
// One of the series is taken to have stepped, and the others add nothing, so shared noise never counts twice.
func (q Question) Weigh(runs []Run) *Search {
	s := &Search{Verdict: Unsure, Commits: slices.Clone(q.Commits), IsGuided: q.IsGuided}
	samples := make([][]sample, len(q.Series))
	for _, run := range runs {
		at := slices.IndexFunc(s.Commits, func(c Commit) bool { return c.SHA == run.Commit })
		if at < 0 {
			continue
		}
		s.Runs++
		s.Commits[at].Runs++
		s.Commits[at].Failure = run.Failure
		for i, one := range q.Series {
			if value, measured := run.Values[one.Name]; measured {
				samples[i] = append(samples[i], sample{at, value})
			}
		}
	}
	s.believe(q.Series, samples)
	s.conclude()
	return s
}

// believe sets the probabilities. Before any run, none is as likely as all the commits together.
func (s *Search) believe(series []Series, samples [][]sample) {
	odds := make([]float64, len(s.Commits)) // of each commit against none
	var total, strongest float64
	var leading []sample
	for i, one := range series {
		var sum float64
		for at, factor := range bayesFactors(samples[i], len(s.Commits), one) {
			share := factor / float64(len(series)*(len(s.Commits)-1))
			odds[at] += share
			sum += share
		}
		total += sum
		if i == 0 || sum > strongest {
			strongest, leading, s.Series = sum, samples[i], one
		}
	}
	if len(series) == 0 {
		odds, total = slices.Repeat([]float64{1 / float64(len(odds)-1)}, len(odds)), 1
		odds[0] = 0
	}
	s.None = 1 / (1 + total)
	for at := range s.Commits {
		s.Commits[at].Probability = odds[at] * s.None
	}
	s.Likeliest = &s.Commits[1+slices.Index(odds[1:], slices.Max(odds[1:]))]
	for _, one := range leading {
		s.Commits[one.at].Values = append(s.Commits[one.at].Values, one.value)
	}
}

func (s *Search) conclude() {
	end, bad := &s.Commits[0], &s.Commits[len(s.Commits)-1]
	if bad.Runs < end.Runs {
		end = bad
	}
	hidden := s.hidden()
	switch {
	case end.Runs < endRuns && !s.IsGuided:
		s.Next = end
	case s.None >= sureOfNone:
		s.Verdict = None
	case s.Likeliest.Probability >= Sure && !s.IsGuided && s.unconfirmed() != nil:
		s.Next = s.unconfirmed()
	case s.Likeliest.Probability >= Sure:
		s.Verdict = Found
	case hidden != nil:
		s.Hidden = hidden
	case s.None > 1-Sure:
		s.Next = end
	default:
		s.Next = s.mostTelling()
	}
}

// unconfirmed returns the likeliest commit, or the one before it, if it has run only once: that may have been a spike.
func (s *Search) unconfirmed() *Commit {
	for _, commit := range []*Commit{s.Likeliest, &s.Commits[s.place(s.Likeliest)-1]} {
		if commit.Runs < 2 && commit.Failure == "" {
			return commit
		}
	}
	return nil
}

// hidden returns a stretch of commits that cannot be measured, with the one after it, if the step is surely there.
func (s *Search) hidden() []Commit {
	from, probability := 1, 0.0
	for at := 1; at < len(s.Commits); at++ {
		probability += s.Commits[at].Probability
		if s.Commits[at].Failure != "" {
			continue
		}
		if probability >= Sure {
			return s.Commits[from : at+1]
		}
		from, probability = at+1, 0
	}
	return nil
}

// mostTelling returns the commit whose level is most in doubt. One near a commit that failed is worth less,
// since it may well fail too.
func (s *Search) mostTelling() *Commit {
	var best *Commit
	var stepped, most float64
	for at := range s.Commits {
		commit := &s.Commits[at]
		stepped += commit.Probability / (1 - s.None)
		worth := stepped * (1 - stepped)
		if commit.Runs == 0 {
			worth *= 1 - 1/(1+s.distanceToFailure(at))
		}
		if commit.Failure == "" && (best == nil || worth > most) {
			best, most = commit, worth
		}
	}
	return best
}

func (s *Search) distanceToFailure(from int) float64 {
	nearest := math.Inf(1)
	for at := range s.Commits {
		if s.Commits[at].Failure != "" {
			nearest = min(nearest, math.Abs(float64(at-from)))
		}
	}
	return nearest
}
