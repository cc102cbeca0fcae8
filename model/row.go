package model

import (
	"slices"
	"strings"

	"plumbline/model/change"
	"plumbline/model/words"
)

// Status is the rule's verdict on a row.
type Status string

// The statuses.
const (
	Tighten      Status = "tighten"
	Relax        Status = "relax"
	Regression   Status = "regression"
	Unmet        Status = "unmet"
	Keep         Status = "keep"
	New          Status = "new"
	NoData       Status = "no-data"
	Insufficient Status = "insufficient"
	NoDirection  Status = "no-direction"
)

// Statuses lists every status, those that await a decision first.
var Statuses = []Status{Tighten, Relax, New, Regression, Unmet, Keep, Insufficient, NoData, NoDirection}

// Awaits reports whether rows of this status need a decision.
func (s Status) Awaits() bool { return s == Tighten || s == Relax || s == Regression || s == New }

// Flag marks a row that deserves a look.
type Flag string

// The flags.
const (
	FromLevel  Flag = "level"
	Noisy      Flag = "noisy"
	Dropped    Flag = "dropped"
	Partial    Flag = "partial"
	Missed     Flag = "missed"
	Unasserted Flag = "unasserted"
	Disabled   Flag = "disabled"
	Shift      Flag = "shift"
	Outlier    Flag = "outlier"
	Drifted    Flag = "drift"
	Mixed      Flag = "mixed"
)

// Verdict is what the rule made of a row's evidence. A review freezes it.
type Verdict struct {
	Status    Status          `json:"status"`
	Flags     []Flag          `json:"flags,omitempty"`
	Worst     int             `json:"worst_track,omitzero"`
	N         int             `json:"n"`
	Mean      Number          `json:"mean"`
	CVPct     Number          `json:"cv_pct"`
	CI95      Number          `json:"ci95"`
	Candidate Number          `json:"candidate"`
	Proposed  Number          `json:"proposed"`
	Trend     Trend           `json:"trend,omitempty"`
	Analysis  change.Analysis `json:"analysis,omitzero"`
	// Level is set where the candidate comes from the current level, since Mean is far from that.
	Level *Level `json:"level,omitempty"`
}

// Row is a baseline with its evidence. Rows are never changed once judged.
type Row struct {
	BaselineRef
	Verdict
	ID        RowID
	Model     string
	Rule      *Rule
	Window    Window
	AllSeries []Series // one for each load that the number gates; never empty
	// LeftOut holds the runs that an owner excluded; they are no longer in AllSeries.
	LeftOut  []Drop
	Previous *PreviousDecision
	// OtherNames are those that its test had before a rename, or has had since.
	OtherNames []Name
	// Nearest, for a row without runs, names the nearest results and the setting that would join them.
	Nearest string
}

// PreviousDecision is the decision that the previous review made on a row.
type PreviousDecision struct {
	Review string `json:"review"`
	Verb   string `json:"verb"`
	Value  Number `json:"value"`
	Reason string `json:"reason,omitempty"`
	By     string `json:"by,omitempty"`
}

// Series returns the series that the row is judged by.
func (r *Row) Series() *Series { return &r.AllSeries[r.Worst] }

// SeriesName names the series in view among those of every model.
func (r *Row) SeriesName() string {
	if len(r.AllSeries) > 1 {
		return r.Model + " " + r.Title() + " at " + r.Series().Load
	}
	return r.Model + " " + r.Title()
}

// Through returns the row with another of its series in view. Its verdict stays that of the worst.
func (r *Row) Through(index int) *Row {
	view := *r
	if index != r.Worst {
		view.Worst = index
		view.Analysis = r.AllSeries[index].analysis(r.Rule)
	}
	return &view
}

// Has reports whether the row carries a flag.
func (r *Row) Has(flag Flag) bool { return slices.Contains(r.Flags, flag) }

// FlagNames joins the row's flags.
func (r *Row) FlagNames(separator string) string {
	return strings.Join(words.Each(r.Flags, func(flag Flag) string { return string(flag) }), separator)
}

// Drops returns every run of the window that is not a sample, oldest first.
func (r *Row) Drops() []Drop {
	var drops []Drop
	for i := range r.AllSeries {
		drops = append(drops, r.AllSeries[i].Drops...)
	}
	for _, left := range r.LeftOut {
		if r.Window.Holds(&left.Build) {
			drops = append(drops, left)
		}
	}
	slices.SortStableFunc(drops, func(a, b Drop) int { return int(a.Build.Day() - b.Build.Day()) })
	return drops
}

// Loosens reports whether writing value would weaken the gate. Without a
// direction, any change might.
func (r *Row) Loosens(value Number) bool {
	if !r.Baseline.Known || !value.Known || value == r.Baseline {
		return false
	}
	return !r.Rule.Better.Better(value.Value, r.Baseline.Value)
}

// WeekCandidate is what the policy gives for all of that week's runs.
func (r *Row) WeekCandidate(week Week) Number {
	if r.Rule.Better == "" {
		return Number{}
	}
	return Some(policies[r.Rule.Policy](*r.Rule, r.sampleIn(Window{From: week.Monday, To: week.Monday + 6})))
}

// ProposedChange is the distance from the baseline to the proposal, in percent.
func (r *Row) ProposedChange() Number { return ChangePct(r.Baseline, r.Proposed) }

// Gap is the distance from the baseline to the window's mean, in percent.
func (r *Row) Gap() Number { return ChangePct(r.Baseline, r.Mean) }

// RoundedMean is the mean, rounded as a measurement.
func (r *Row) RoundedMean() Number { return r.Rule.Measurement(r.Mean) }

// WeekGap is how far the baseline is from a week's mean, in percent of that mean.
func (r *Row) WeekGap(week Week) Number { return ChangePct(Some(week.Mean), r.Baseline) }
