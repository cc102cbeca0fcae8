package model

import (
	"math"
	"slices"

	"plumbline/model/stats"
)

// FewestBuildsAtLevel is how many builds a level needs before anything is proposed from it.
const FewestBuildsAtLevel = 3

// Judge applies the row's rule to its series and sets its verdict.
func (r *Row) Judge() {
	for i := range r.AllSeries {
		if verdict := r.judgeSeries(i); i == 0 || r.isWorse(verdict) {
			r.Verdict = verdict
		}
	}
	if r.N == 0 && slices.ContainsFunc(r.AllSeries, func(s Series) bool { return len(s.In(r.Window)) > 0 }) {
		r.Status = Insufficient
	}
	r.judgeTrend()
	r.Flags = r.flags()
}

// isWorse reports whether another load should judge the row in place of the current one.
// A load without enough runs is the worst: nothing shows that it would meet a new value.
func (r *Row) isWorse(other Verdict) bool {
	switch {
	case r.Candidate.Known != other.Candidate.Known:
		return r.Candidate.Known
	case !other.Candidate.Known:
		return other.N < r.N
	case other.holdsBack() != r.holdsBack():
		return other.holdsBack() > r.holdsBack()
	case other.Candidate != r.Candidate:
		return r.Rule.Better.Worse(other.Candidate.Value, r.Candidate.Value)
	}
	return r.Rule.Better.Worse(other.Mean.Value, r.Mean.Value)
}

// holdsBack ranks the statuses that allow no proposal, whatever the other loads' candidates are.
func (v Verdict) holdsBack() int {
	switch v.Status {
	case Regression:
		return 2
	case Insufficient:
		return 1
	}
	return 0
}

func (r *Row) judgeSeries(index int) Verdict {
	series := &r.AllSeries[index]
	summary := stats.Summarize(series.In(r.Window))
	load := *r
	load.Verdict = Verdict{
		Worst:    index,
		N:        summary.N,
		Mean:     Some(summary.Mean),
		CVPct:    Some(summary.CVPct()),
		CI95:     Some(summary.CI95()),
		Proposed: r.Baseline,
		Analysis: series.analysis(r.Rule),
	}
	switch {
	case summary.N == 0:
		load.Status = NoData
	case summary.N < r.Rule.MinRuns || len(series.MissingDays(r.Window)) > r.Rule.MaxMissingDays:
		load.Status = Insufficient
	case r.Rule.Better == "":
		load.Status = NoDirection
	case series.SeparateLevels() != nil:
		load.Status = Insufficient
	default:
		load.Level = load.levelApartFromMean()
		load.Candidate = load.candidate(r.Rule.Policy)
		load.Status = load.status()
		if load.Status == New || load.Status == Tighten || load.Status == Relax {
			load.Proposed = load.Candidate
		}
	}
	return load.Verdict
}

// levelApartFromMean returns the current level, if a step or an outlier puts the window's mean far from it.
func (r *Row) levelApartFromMean() *Level {
	level := r.LevelIn(r.Window)
	distance := math.Abs(stats.Mean(r.Series().In(r.Window)) - level.Mean)
	if r.Rule.OffLevelPct == 0 || distance <= level.Mean*(r.Rule.OffLevelPct+roundingSlackPct)/100 {
		return nil
	}
	return &level
}

// JudgedMean is the mean that the candidate comes from: that of the Level, or else the window's.
func (v Verdict) JudgedMean() Number {
	if v.Level != nil {
		return Some(v.Level.Mean)
	}
	return v.Mean
}

// candidate runs a policy on the window's runs, or on those of their current level.
func (r *Row) candidate(policy Policy) Number {
	in := r.sampleIn(r.Window)
	if level := r.levelApartFromMean(); level != nil {
		in.mean = level.Mean
		in.analysis = r.analysisUpTo(in.from, in.to)
	}
	return Some(policies[policy](*r.Rule, in))
}

// GuardValue is what the guard policy would propose, for the worst load. It is
// absent where the row has no candidate.
func (r *Row) GuardValue() Number {
	if !r.Candidate.Known {
		return Number{}
	}
	var worst Number
	for i := range r.AllSeries {
		value := r.Through(i).candidate(Guard)
		if !worst.Known || r.Rule.Better.Worse(value.Value, worst.Value) {
			worst = value
		}
	}
	return worst
}

func (r *Row) status() Status {
	status := r.statusOfCandidate()
	switch {
	case status != Regression && status != Keep && r.Rule.Policy == Ratchet && r.Alternates():
		return Insufficient
	case r.Level == nil || status == Regression:
		return status
	case r.isRegressionByMean() && r.NewestAreFarWorse():
		return Regression
	case r.Level.N < FewestBuildsAtLevel:
		return Insufficient
	}
	return status
}

// isRegressionByMean reports whether the plain mean misses the baseline, by more than ratchet's margin would make up.
func (r *Row) isRegressionByMean() bool {
	better, goal := r.Rule.Better, r.Mean.Value
	if r.Rule.Policy == Ratchet {
		goal = better.Shift(goal, max(0, r.Rule.MarginPct))
	}
	return r.Baseline.Known && better.Worse(goal, r.Baseline.Value)
}

// NewestAreFarWorse reports whether the window's newest build is far worse than the Level, or the Level than the mean.
func (r *Row) NewestAreFarWorse() bool {
	if r.Level == nil {
		return false
	}
	better := r.Rule.Better
	_, to := r.Series().Span(r.Window)
	newest := r.Series().Values[to-1]
	return better.Worse(newest, better.Shift(r.Level.Mean, -r.Rule.OffLevelPct)) ||
		better.Worse(r.Level.Mean, r.Mean.Value) && r.Level.N < FewestBuildsAtLevel
}

func (r *Row) statusOfCandidate() Status {
	better, baseline, candidate := r.Rule.Better, r.Baseline.Value, r.Candidate.Value
	allowed := math.Abs(baseline) * (r.Rule.RelaxUpToPct + roundingSlackPct) / 100
	switch {
	case !r.Baseline.Known:
		return New
	case better.Better(candidate, baseline):
		return Tighten
	case candidate == baseline:
		return Keep
	case r.Rule.RelaxUpToPct > 0 && math.Abs(candidate-baseline) <= allowed:
		return Relax
	case better.Worse(r.JudgedMean().Value, baseline):
		return Regression
	}
	return Keep
}

func (r *Row) flags() []Flag {
	var shift, outlier, drift bool
	for i := range r.AllSeries {
		load := r.Through(i)
		shape := load.shapeOf(load.Series().Span(r.Window))
		shift = shift || len(shape.Steps) > 0
		outlier = outlier || len(shape.Outliers) > 0
		drift = drift || load.Series().drifted(r.Window)
	}
	var flags []Flag
	add := func(flag Flag, applies bool) {
		if applies {
			flags = append(flags, flag)
		}
	}
	add(FromLevel, r.Level != nil)
	add(Noisy, r.CVPct.Known && r.CVPct.Value > r.Rule.NoisyCVPct)
	add(Dropped, len(r.Drops()) > 0)
	add(Partial, len(r.PartialRuns()) > 0)
	add(Missed, r.Status == Tighten && !r.Rule.Meets(r.JudgedMean().Value, r.Baseline.Value))
	add(Unasserted, r.Unasserted)
	add(Disabled, r.Disabled)
	add(Shift, shift)
	add(Outlier, outlier)
	add(Mixed, r.isMixed())
	add(Drifted, drift)
	return flags
}
