package model

import "math"

// Trial is a series' value in a run that is no part of history, such as a pull request's or a bisection's.
// A run that repeats a measurement has several.
type Trial struct {
	Number int // of the run, from 0
	Value  float64
	// Failure says why there is no value; "" if there is one.
	Failure string
}

// MetricIsAbsent is why a run that has other metrics has no value of this one.
const MetricIsAbsent = "the run does not report this metric"

// NewTrials reads one metric from the runs of some trials.
func NewTrials(runs []*Run, metric string, zeroIsValid bool) []Trial {
	var trials []Trial
	for _, run := range runs {
		value, present := run.Value(metric)
		if present || !run.Sparse {
			failure := dropReason(run, value, present && !math.IsNaN(value), zeroIsValid)
			trials = append(trials, Trial{Number: run.Build.Trial - 1, Value: value, Failure: failure})
		}
	}
	return trials
}

// HasRuns reports whether the series has a value in history, or took part in a trial.
func (s *Series) HasRuns() bool { return len(s.Values)+len(s.Trials) > 0 }
