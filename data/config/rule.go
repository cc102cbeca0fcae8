package config

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"plumbline/model"
)

// Overrides is a rule of which any part may be unset.
type Overrides struct {
	Policy         model.Policy `toml:"policy"           json:"policy,omitempty"`
	MarginPct      *float64     `toml:"margin_pct"       json:"margin_pct,omitempty"`
	RelaxUpToPct   *float64     `toml:"relax_up_to_pct"  json:"relax_up_to_pct,omitempty"`
	WindowDays     *int         `toml:"window_days"      json:"window_days,omitempty"`
	MinRuns        *int         `toml:"min_runs"         json:"min_runs,omitempty"`
	MaxMissingDays *int         `toml:"max_missing_days" json:"max_missing_days,omitempty"`
	Decimals       *int         `toml:"decimals"         json:"decimals,omitempty"`
	NoisyCVPct     *float64     `toml:"noisy_cv_pct"     json:"noisy_cv_pct,omitempty"`
	TolerancePct   *float64     `toml:"tolerance_pct"    json:"tolerance_pct,omitempty"`
	MinChangePct   *float64     `toml:"min_change_pct"   json:"min_change_pct,omitempty"`
	MinStepPct     *float64     `toml:"min_step_pct"     json:"min_step_pct,omitempty"`
	Remember       *bool        `toml:"remember"         json:"remember,omitempty"`
}

// Over returns o, with what it leaves unset taken from base.
func (o Overrides) Over(base Overrides) Overrides {
	return Overrides{
		Policy:         cmp.Or(o.Policy, base.Policy),
		MarginPct:      cmp.Or(o.MarginPct, base.MarginPct),
		RelaxUpToPct:   cmp.Or(o.RelaxUpToPct, base.RelaxUpToPct),
		WindowDays:     cmp.Or(o.WindowDays, base.WindowDays),
		MinRuns:        cmp.Or(o.MinRuns, base.MinRuns),
		MaxMissingDays: cmp.Or(o.MaxMissingDays, base.MaxMissingDays),
		Decimals:       cmp.Or(o.Decimals, base.Decimals),
		NoisyCVPct:     cmp.Or(o.NoisyCVPct, base.NoisyCVPct),
		TolerancePct:   cmp.Or(o.TolerancePct, base.TolerancePct),
		MinChangePct:   cmp.Or(o.MinChangePct, base.MinChangePct),
		MinStepPct:     cmp.Or(o.MinStepPct, base.MinStepPct),
		Remember:       cmp.Or(o.Remember, base.Remember),
	}
}

// Days is the window's length where no dates fix it.
func (o Overrides) Days() int { return *cmp.Or(o.WindowDays, new(model.DefaultWindowDays)) }

// Rule fills in the defaults for a window of that many days.
func (o Overrides) Rule(windowDays int) model.Rule {
	rule := model.DefaultRule(windowDays)
	return model.Rule{
		Policy:         cmp.Or(o.Policy, rule.Policy),
		MarginPct:      *cmp.Or(o.MarginPct, &rule.MarginPct),
		RelaxUpToPct:   *cmp.Or(o.RelaxUpToPct, &rule.RelaxUpToPct),
		MinRuns:        *cmp.Or(o.MinRuns, &rule.MinRuns),
		MaxMissingDays: *cmp.Or(o.MaxMissingDays, &rule.MaxMissingDays),
		Decimals:       *cmp.Or(o.Decimals, &rule.Decimals),
		KeepDigits:     o.Decimals == nil,
		NoisyCVPct:     *cmp.Or(o.NoisyCVPct, &rule.NoisyCVPct),
		TolerancePct:   *cmp.Or(o.TolerancePct, &rule.TolerancePct),
		MinChangePct:   *cmp.Or(o.MinChangePct, &rule.MinChangePct),
		OffLevelPct:    rule.OffLevelPct,
		MinStepPct:     *cmp.Or(o.MinStepPct, &rule.MinStepPct),
		Forget:         o.Remember != nil && !*o.Remember,
	}
}

// OverridesFor layers the settings for one metric of one model: the metric's over the
// model's, over [rule]. An empty metric gives the model's own. zeroIsValid is nil unless it is configured.
func (c *Config) OverridesFor(m Model, metric string) (layered Overrides, zeroIsValid *bool) {
	layered = m.Rule.Over(c.Rule)
	for _, settings := range c.Metrics {
		if metric != "" && settings.Match.Matches(metric) {
			layered = settings.Rule.Over(layered)
			zeroIsValid = cmp.Or(settings.ZeroIsValid, zeroIsValid)
		}
	}
	return layered, zeroIsValid
}

// Check refuses values that no rule could mean.
func (o Overrides) Check() error {
	if o.Policy != "" && !slices.Contains(model.Policies(), o.Policy) {
		return fmt.Errorf("policy %q is unknown; choose from %v", o.Policy, model.Policies())
	}
	return cmp.Or(
		within("margin_pct", o.MarginPct, -99, 99),
		within("relax_up_to_pct", o.RelaxUpToPct, 0, 10000),
		within("window_days", o.WindowDays, 1, 3660),
		within("min_runs", o.MinRuns, 1, 1_000_000),
		within("max_missing_days", o.MaxMissingDays, 0, 100_000),
		within("decimals", o.Decimals, 0, 12),
		within("noisy_cv_pct", o.NoisyCVPct, 0, 10000),
		within("tolerance_pct", o.TolerancePct, 0, 100),
		within("min_change_pct", o.MinChangePct, 0, 100),
		within("min_step_pct", o.MinStepPct, 0.01, 1000),
	)
}

func within[T int | float64](key string, value *T, least, most T) error {
	if value == nil || *value >= least && *value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", key, *value, least, most)
}

// HasRulesOf reports whether two configurations set the same rules, for the same models and metrics.
func (c *Config) HasRulesOf(other *Config) bool { return reflect.DeepEqual(c.rules(), other.rules()) }

// rules holds each rule that is set, by the table that sets it.
func (c *Config) rules() map[string]Overrides {
	rules := map[string]Overrides{"rule": c.Rule}
	for _, m := range c.Models {
		rules["model "+m.Name] = m.Rule
	}
	for _, m := range c.Metrics {
		rules[fmt.Sprint("metric ", m.Match)] = m.Rule
	}
	maps.DeleteFunc(rules, func(_ string, rule Overrides) bool { return rule == Overrides{} })
	return rules
}
