package model

import (
	"math"
	"slices"

	"plumbline/model/change"
	"plumbline/model/stats"
)

// Reference is how a series stood in the review that wrote its baseline.
type Reference struct {
	Date Date `json:"date"` // the last day of that review's window
	Level
	// Accepted is set if this or an earlier review gave a reason for the baseline that it set. It is the first build
	// of the level that the baseline came from. The steps up to there are accepted.
	Accepted *Position `json:"accepted,omitempty"`
}

// Trend says how a row compares with its reference. The zero Trend is that of a row without one.
type Trend string

// The trends.
const (
	Same   Trend = "same"
	Better Trend = "better"
	Worse  Trend = "worse"
)

// Reference returns the reference of the series that the row is judged by, or nil.
func (r *Row) Reference() *Reference { return r.Series().Reference }

// VsReference is the distance from the reference's mean to the window's, in percent.
func (r *Row) VsReference() Number {
	if r.Reference() == nil {
		return Number{}
	}
	return ChangePct(Some(r.Reference().Mean), r.Mean)
}

// Remembering returns the row judged against the references that an earlier row gives,
// or the row itself if the two do not measure the same thing by the same rule.
func (r *Row) Remembering(earlier *Row, references []*Reference) *Row {
	comparable := r.Rule.proposesLike(*earlier.Rule) && r.Workload == earlier.Workload
	if r.Rule.Forget || !comparable || len(references) != len(r.AllSeries) {
		return r
	}
	next := *r
	next.AllSeries = slices.Clone(r.AllSeries)
	for i, series := range r.AllSeries {
		at := slices.IndexFunc(earlier.AllSeries, func(s Series) bool { return s.Load == series.Load })
		if at < 0 || references[at] == nil {
			return r
		}
		next.AllSeries[i].Reference = references[at]
	}
	next.Judge()
	return &next
}

// NewReferences returns a reference for each of the row's series, from its window; nil for one without runs.
func (r *Row) NewReferences() []*Reference {
	references := make([]*Reference, len(r.AllSeries))
	for i := range r.AllSeries {
		if level := r.Through(i).LevelIn(r.Window); level.N > 0 {
			references[i] = &Reference{Date: r.Window.To, Level: level}
		}
	}
	return references
}

// LevelStart is the position of the first build of the level at which the row ends its window; nil without a run.
func (r *Row) LevelStart() *Position {
	from, to := r.Series().Span(r.Window)
	if from == to {
		return nil
	}
	for _, step := range r.StepsInWindow() {
		from = step.Index
	}
	return new(r.Series().Builds[from].Position())
}

// StaysRegressed reports whether the row has got worse, and a baseline of that value would still be stricter than
// the rule's goal for its new level. Writing such a value does not settle the regression.
func (r *Row) StaysRegressed(value Number) bool {
	level := r.LevelIn(r.Window)
	if !value.Known || level.N == 0 || !r.endsWorse(level) {
		return false
	}
	return r.Rule.Better.Better(value.Value, r.Rule.StrictestGoal(level.Mean))
}

// endsWorse is true of a regression, and of one that the rule could not see: it has too few runs,
// or began so late in the window that the mean still meets the baseline.
func (r *Row) endsWorse(level Level) bool {
	isWorse := func(step change.Step) bool { return r.Rule.Better.Worse(step.After, step.Before) }
	unseen := r.Status == Insufficient || slices.ContainsFunc(r.StepsInWindow(), isWorse)
	misses := r.Baseline.Known && !r.Rule.Meets(level.Mean, r.Baseline.Value)
	return r.Status == Regression || unseen && misses
}

// judgeTrend sets the trend of a row that the rule has judged, and takes back the proposal of one that is the same.
func (r *Row) judgeTrend() {
	if r.Reference() == nil || !r.Candidate.Known {
		return
	}
	r.Trend = r.seriesTrend()
	for i := range r.AllSeries {
		// A number that gates several loads must not hide that one of the others got worse.
		if i != r.Worst && r.AllSeries[i].Reference != nil && r.Through(i).seriesTrend() == Worse {
			r.Trend = Worse
		}
	}
	if r.Trend != Same {
		return
	}
	r.Proposed = r.Baseline
	r.Status = Keep
	if !r.Rule.Meets(r.JudgedMean().Value, r.Baseline.Value) {
		r.Status = Unmet
	}
}

// noiseOfDifference is the 99% interval of the difference from the reference. It is bounded twice, so that neither
// a regression that comes and goes nor a reference of two runs can widen it enough to hide a large change.
func (r *Row) noiseOfDifference() float64 {
	const confidence, mostWidening, alwaysPlausibleCV, widest = 0.99, 3, 0.05, 0.25
	reference := r.Reference()
	now := r.LevelIn(r.Window).Summary()
	now.StdDev = min(now.StdDev, max(mostWidening*reference.StdDev, alwaysPlausibleCV*reference.Mean))
	return min(stats.DifferenceCI(now, reference.Summary(), confidence), widest*reference.Mean)
}

func (r *Row) trendOf(before, after float64) Trend {
	if r.Rule.Better.Worse(after, before) {
		return Worse
	}
	return Better
}

// leastChange is the smallest distance from the reference that counts.
func (r *Row) leastChange() float64 {
	return r.Reference().Mean * (r.Rule.MinChangePct + roundingSlackPct) / 100
}

// isBack reports whether the last step has brought the series back to its reference, as a regression's fix does,
// and it has stayed there for long enough to tell.
func (r *Row) isBack() bool {
	from, to := r.Series().Span(r.Window)
	steps := r.analysisUpTo(from, to).Steps
	if len(steps) == 0 {
		return false
	}
	step, level := steps[len(steps)-1], r.LevelIn(r.Window)
	distance := func(value float64) float64 { return math.Abs(value - r.Reference().Mean) }
	allowed := max(r.leastChange(), r.noiseOfDifference())
	_, leftAgain := r.NewestFarOff(step.Index, to)
	isSince := r.Series().Builds[step.Index].Day() > r.Reference().Date
	cameBack := isSince && distance(step.Before) > allowed && distance(level.Mean) <= allowed
	return cameBack && level.N >= FewestBuildsAtLevel && !leftAgain
}

func (r *Row) seriesTrend() Trend {
	if r.isBack() {
		return Same
	}
	series, reference := r.Series(), r.Reference()
	towards := func(value float64) Trend { return r.trendOf(reference.Mean, value) }
	_, to := series.Span(r.Window)
	newest, farOff := r.NewestFarOff(series.IndexOf(reference.Since), to)
	if farOff && towards(newest) == Worse {
		return Worse
	}
	mean := stats.Mean(series.In(r.Window))
	leastChange := r.leastChange()
	if math.Abs(mean-reference.Mean) > max(leastChange, r.noiseOfDifference()) {
		return towards(mean)
	}
	if farOff {
		return Better
	}
	for _, step := range slices.Backward(r.Analysis.Steps) {
		day := series.Builds[step.Index].Day()
		// A step within the reference's own window counts only if the reference does not already stand on it.
		unseen := day > reference.Date || day > reference.Since && math.Abs(step.After-reference.Mean) > leastChange
		if step.Index < to && unseen {
			return r.trendOf(step.Before, step.After)
		}
	}
	return Same
}
