package model

import (
	"fmt"
	"slices"
	"strings"

	"plumbline/model/quantity"
)

// The values that an override can name.
const (
	ValueCandidate = "candidate"
	ValueMean      = "mean"
	ValueGuard     = "guard"
)

// NamesAValue reports whether text is one of those names, which each row resolves for itself.
func NamesAValue(text string) bool {
	return slices.Contains([]string{ValueCandidate, ValueMean, ValueGuard}, strings.ToLower(strings.TrimSpace(text)))
}

// Resolve turns "candidate", "mean", "guard" or a typed number into a value for the row.
func (r *Row) Resolve(text string) (Number, error) {
	var value Number
	switch name := strings.ToLower(strings.TrimSpace(text)); name {
	case ValueCandidate:
		value = r.Candidate
	case ValueMean:
		value = Number{Value: r.Rule.Round(r.Mean.Value), Known: r.Mean.Known}
	case ValueGuard:
		value = r.GuardValue()
	default:
		return r.typed(text)
	}
	if !value.Known {
		return value, fmt.Errorf("%s has no %s, as it is %s; give a number", r.Title(), text, r.Status)
	}
	return value, nil
}

func (r *Row) typed(text string) (Number, error) {
	v, err := quantity.ParseTyped(text, r.Metric)
	switch {
	case err != nil:
		return Number{}, err
	case v < 0 || v > LargestValue:
		return Number{}, fmt.Errorf("%s cannot be a baseline: no valid run could measure it", text)
	case v == 0 && !r.Rule.ZeroIsValid:
		const refusal = "0 cannot be a baseline unless %s has zero_is_valid = true in plumbline.toml"
		return Number{}, fmt.Errorf(refusal, r.Metric)
	}
	return Some(v), nil
}

// Effect says what writing value would do to the gate, as "loosens by 6.0%".
func (r *Row) Effect(value Number) string {
	verb := "tightens"
	switch {
	case !r.Baseline.Known:
		return "sets a first baseline"
	case value == r.Baseline:
		return "keeps the baseline"
	case r.Rule.Better == "":
		verb = "changes"
	case r.Loosens(value):
		verb = "loosens"
	}
	if size := ChangePct(r.Baseline, value).Size(); size != "" {
		return verb + " by " + size
	}
	return verb
}
