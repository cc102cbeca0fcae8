package model

import (
	"cmp"
	"fmt"
	"math"
)

// Policy names a way to turn a window's runs into a candidate.
type Policy string

// The policies.
const (
	Ratchet Policy = "ratchet"
	Guard   Policy = "guard"
)

// Rule is every setting that judges one row.
type Rule struct {
	Policy         Policy    `json:"policy"`
	MarginPct      float64   `json:"margin_pct"`
	RelaxUpToPct   float64   `json:"relax_up_to_pct"`
	MinRuns        int       `json:"min_runs"`
	MaxMissingDays int       `json:"max_missing_days"`
	Decimals       int       `json:"decimals"`
	KeepDigits     bool      `json:"keep_digits,omitzero"` // Decimals is only the default, and yields; see Round
	NoisyCVPct     float64   `json:"noisy_cv_pct"`
	TolerancePct   float64   `json:"tolerance_pct"`
	MinChangePct   float64   `json:"min_change_pct,omitzero"`
	MinStepPct     float64   `json:"min_step_pct,omitzero"` // 0 in reviews of formats 1 and 2, which had the default
	Forget         bool      `json:"forget,omitzero"`       // rows get no reference
	Better         Direction `json:"better,omitempty"`
	ZeroIsValid    bool      `json:"zero_is_valid,omitzero"`
	// OffLevelPct is how far the window's mean may be from the current level, and still give the candidate.
	// It is 0 in reviews of formats 1 and 2, whose candidates all come from the mean.
	OffLevelPct float64 `json:"off_level_pct,omitzero"`
}

// Defaults for the span of the evidence.
const (
	DefaultWindowDays   = 8
	defaultDecimals     = 4
	defaultMinStepPct   = 1
	DefaultHistoryWeeks = 12
)

// DefaultRule returns the rule for a window of that many days.
func DefaultRule(windowDays int) Rule {
	return Rule{
		Policy:         Ratchet,
		MarginPct:      5,
		MinRuns:        5,
		MaxMissingDays: windowDays * 3 / 8,
		Decimals:       defaultDecimals,
		KeepDigits:     true,
		NoisyCVPct:     5,
		MinChangePct:   2,
		MinStepPct:     defaultMinStepPct,
		OffLevelPct:    10,
	}
}

// MinStep is the least step that counts, as a fraction.
func (r Rule) MinStep() float64 { return cmp.Or(r.MinStepPct, defaultMinStepPct) / 100 }

// Short names the rule in a few words, as "ratchet 5%".
func (r Rule) Short() string {
	if r.Policy == Ratchet {
		return fmt.Sprintf("%s %s%%", r.Policy, Spell(r.MarginPct))
	}
	return string(r.Policy)
}

// proposesLike reports whether two rules make the same proposal from the same runs.
func (r Rule) proposesLike(other Rule) bool {
	sameMargin := r.Policy != Ratchet || r.MarginPct == other.MarginPct
	return r.Policy == other.Policy && sameMargin && r.RelaxUpToPct == other.RelaxUpToPct && r.Better == other.Better
}

// Meets reports whether a measurement passes a gate set to limit. Meeting it exactly passes.
func (r Rule) Meets(measured, limit float64) bool {
	return !r.Better.Worse(measured, r.Better.Shift(limit, -r.TolerancePct-r.slackPct()))
}

// slackPct keeps a run that sits exactly on a forgiven limit from failing by binary rounding.
func (r Rule) slackPct() float64 {
	if r.TolerancePct == 0 {
		return 0
	}
	return roundingSlackPct
}

const roundingSlackPct = 1e-10

// Round rounds to the rule's decimals. With KeepDigits, a value that this would move by over 1% keeps
// four significant digits instead.
func (r Rule) Round(v float64) float64 {
	rounded := Round(v, r.Decimals)
	if r.movesTooFar(v, rounded) {
		return fourDigits(v)
	}
	return rounded
}

// Measurement rounds what was measured. That is never coarser than by default, however baselines are rounded.
func (r Rule) Measurement(n Number) Number {
	if !n.Known {
		return n
	}
	fine := Rule{Decimals: max(r.Decimals, defaultDecimals), KeepDigits: true}
	return Some(fine.Round(n.Value))
}

func (r Rule) movesTooFar(v, rounded float64) bool {
	return r.KeepDigits && math.Abs(rounded-v) > math.Abs(v)/100
}

// StrictestGoal is the strictest baseline that still counts as set for a level.
func (r Rule) StrictestGoal(level float64) float64 {
	return r.Better.Shift(level, max(0, r.MarginPct)+r.MinChangePct)
}
