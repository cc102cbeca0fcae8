package model

import (
	"math"
	"slices"

	"plumbline/model/change"
	"plumbline/model/stats"
)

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

// isWorse reports whether another step should judge the row in place of the current one.
// A step without enough runs is the worst: nothing shows that it would meet a new value.
func (r *Row) isWorse(other Verdict) bool {
	switch {
	case r.Candidate.Known != other.Candidate.Known:
		return r.Candidate.Known
	case !other.Candidate.Known:
		return other.N < r.N
	case other.Candidate != r.Candidate:
		return r.Rule.Better.Worse(other.Candidate.Value, r.Candidate.Value)
	}
	return r.Rule.Better.Worse(other.Mean.Value, r.Mean.Value)
}

func (r *Row) judgeSeries(index int) Verdict {
	series := &r.AllSeries[index]
	summary := stats.Summarize(series.In(r.Window))
	verdict := Verdict{
		Worst:    index,
		N:        summary.N,
		Mean:     Some(summary.Mean),
		CVPct:    Some(summary.CVPct()),
		CI95:     Some(summary.CI95()),
		Proposed: r.Baseline,
		Analysis: series.analysis(),
	}
	switch {
	case summary.N == 0:
		verdict.Status = NoData
	case summary.N < r.Rule.MinRuns || len(series.MissingDays(r.Window)) > r.Rule.MaxMissingDays:
		verdict.Status = Insufficient
	case r.Rule.Better == "":
		verdict.Status = NoDirection
	default:
		verdict.Candidate = r.candidate(r.Rule.Policy, series, verdict.Analysis, r.Window)
		verdict.Status = r.status(verdict.Candidate.Value, summary.Mean)
		if verdict.Status != Regression && verdict.Status != Keep {
			verdict.Proposed = verdict.Candidate
		}
	}
	return verdict
}

// candidate runs a policy on the part of a series that a window holds.
func (r *Row) candidate(policy Policy, series *Series, analysis change.Analysis, window Window) Number {
	from, to := series.Span(window)
	if from == to {
		return Number{}
	}
	in := sample{history: series.Values, analysis: analysis, from: from, to: to, mean: stats.Mean(series.In(window))}
	return Some(policies[policy](*r.Rule, in))
}

// GuardValue is what the guard policy would propose, for the worst step. It is
// absent where the row has no candidate.
func (r *Row) GuardValue() Number {
	if !r.Candidate.Known || r.Rule.Policy == Guard {
		return r.Candidate
	}
	var worst Number
	for i := range r.AllSeries {
		value := r.candidate(Guard, &r.AllSeries[i], r.Through(i).Analysis, r.Window)
		if !worst.Known || r.Rule.Better.Worse(value.Value, worst.Value) {
			worst = value
		}
	}
	return worst
}

func (r *Row) status(candidate, mean float64) Status {
	better, baseline := r.Rule.Better, r.Baseline.Value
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
	case better.Worse(mean, baseline):
		return Regression
	}
	return Keep
}

func (r *Row) flags() []Flag {
	var flags []Flag
	add := func(flag Flag, applies bool) {
		if applies {
			flags = append(flags, flag)
		}
	}
	add(Noisy, r.CVPct.Known && r.CVPct.Value > r.Rule.NoisyCVPct)
	add(Dropped, len(r.Drops()) > 0)
	add(Partial, len(r.PartialRuns()) > 0)
	add(Missed, r.Status == Tighten && !r.Rule.Meets(r.Mean.Value, r.Baseline.Value))
	add(Unasserted, r.Unasserted)
	add(Disabled, r.Disabled)
	add(Shift, len(r.StepsInWindow()) > 0)
	add(Outlier, len(r.OutliersInWindow()) > 0)
	add(Mixed, r.isMixed())
	add(Drifted, r.Series().drifted(r.Window))
	return flags
}

// StepsInWindow returns the steps that have runs of the window on both sides.
func (r *Row) StepsInWindow() []change.Step {
	from, to := r.Series().Span(r.Window)
	outside := func(step change.Step) bool { return step.Index <= from || step.Index >= to }
	return slices.DeleteFunc(slices.Clone(r.Analysis.Steps), outside)
}

// OutliersInWindow returns the indexes of the window's outliers.
func (r *Row) OutliersInWindow() []int {
	from, to := r.Series().Span(r.Window)
	return slices.DeleteFunc(slices.Clone(r.Analysis.Outliers), func(i int) bool { return i < from || i >= to })
}

// StepChange is a step's size in percent.
func StepChange(step change.Step) Number { return ChangePct(Some(step.Before), Some(step.After)) }
