package gate

import (
	"cmp"
	"math"
	"slices"

	"plumbline/model"
	"plumbline/model/stats"
)

// The runs a side that measuring by turns takes at least, and at most by default.
const (
	LeastTurns = 4
	MaxTurns   = 10
)

const (
	// The chance that noise fails a change, over all its series: at each turn, and at the last.
	earlyRisk, lastRisk = 0.0005, 0.006
	// Measuring may stop once it is this sure that no series is slower by cleared, on a log scale.
	clearedConfidence, cleared = 0.99, 0.05
)

// ByTurns judges a change whose runs alternated with its base's on one machine. In each series' Trials, the base
// has the even numbers. It reports whether more turns would tell nothing more of any series.
func ByTurns(all []*Series, turns int, isLast bool) (j *Judgement, isSettled bool) {
	risk := earlyRisk
	if isLast {
		risk = lastRisk
	}
	ran := casesThatRan(all, func(trial int) bool { return trial%2 == 1 })
	judged := map[*Series][]float64{}
	for _, s := range all {
		if values := s.alternating(turns, ran); values != nil {
			judged[s] = values
		}
	}
	open := 0
	for s, values := range judged {
		if !s.compare(values, risk/float64(len(judged))) {
			open++
		}
	}
	j = conclude(all)
	return j, turns >= LeastTurns && open == 0 || j.Verdict == Unchecked
}

// alternating returns the value of each run in turn. If a run lacks the series, it gives the verdict, and nil.
func (s *Series) alternating(turns int, ran map[caseKey]bool) []float64 {
	var values []float64
	var failure string
	for trial := range 2 * turns {
		value, fault := s.inTrial(trial)
		switch {
		case !value.Known:
			failure = cmp.Or(failure, fault)
		case trial%2 == 0:
			s.Before = append(s.Before, value.Value)
		default:
			s.After = append(s.After, value.Value)
		}
		values = append(values, value.Value)
	}
	s.Level, s.Value = medianOf(s.Before), medianOf(s.After)
	switch {
	case len(s.After) < turns:
		s.lacks(failure, ran)
	case len(s.Before) < turns:
		s.leave(Unjudged, "the base does not report it")
	case s.Row.Rule.Better == "":
		s.leave(Unjudged, noDirection)
	default:
		return values
	}
	return nil
}

// compare gives the verdict, and reports whether it is settled.
func (s *Series) compare(values []float64, risk float64) bool {
	turns := len(values) / 2
	if turns < LeastTurns {
		s.Verdict = Unsure
		return false
	}
	change, doubt := s.difference(values)
	if slices.Min(values) > 0 { // unlike the change's median, this is free of the machine's drift
		s.Value = model.Some(s.Level.Value * math.Exp(s.sign()*change))
	}
	beyondChance := func(risk float64) float64 { return doubt * stats.StudentsT(turns-1, 1-2*risk) }
	bound := max(beyondChance(risk), s.minStep())
	s.sees = bound
	allowed, known := s.allowance(s.Level.Value)
	const unsureRisk = 0.01
	switch excess := change - allowed; {
	case excess > bound:
		s.Verdict = Worse
	case excess > max(beyondChance(unsureRisk), s.minStep()):
		s.Verdict = Unsure
		return false
	case change < -bound:
		s.Verdict = Better
	default:
		s.Verdict = Same
		if change > s.minStep() {
			s.Excuse = known
		}
		return excess+beyondChance(1-clearedConfidence) < cleared
	}
	return true
}

// difference estimates how much worse the change is on a log scale, and the standard error of that. Each run is set
// against the mean of the runs before and after it, which are the other side's, so that drift cancels out.
func (s *Series) difference(values []float64) (change, doubt float64) {
	var differences []float64
	for i := 1; i < len(values)-1; i++ {
		difference := (s.distance(values[i], values[i-1]) + s.distance(values[i], values[i+1])) / 2
		if i%2 == 0 {
			difference = -difference
		}
		differences = append(differences, difference)
	}
	summary := stats.Summarize(withoutSpikes(differences))
	// Neighbouring differences share runs, so their mean varies 8/3 times as much as that of independent ones.
	return summary.Mean, summary.StdDev * math.Sqrt(8.0/3/float64(summary.N-1))
}

// withoutSpikes pulls far values in towards the median.
func withoutSpikes(values []float64) []float64 {
	const reach, madsToSigma = 2.5, 1.4826
	middle := stats.Median(values)
	distances := make([]float64, len(values))
	for i, value := range values {
		distances[i] = math.Abs(value - middle)
	}
	// The mean keeps the limit above zero where a coarse timer gives mostly one value.
	limit := reach * max(madsToSigma*stats.Median(distances), stats.Mean(distances))
	pulled := make([]float64, len(values))
	for i, value := range values {
		pulled[i] = min(max(value, middle-limit), middle+limit)
	}
	return pulled
}
