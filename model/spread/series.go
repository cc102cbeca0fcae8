// Package spread measures how much series vary, and sets their variants side by side.
package spread

import (
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Setup is everything that tells the variants of one config apart.
type Setup struct {
	Engine   string
	Profile  string
	Hardware string
	Period   Period
	Start    string // "cold" or "warm"; "" where no run is cold
}

// Period is some of the window's builds, where a comparison tells them apart.
type Period struct {
	Name  string
	Order int // earlier ones are lower
}

// Variant joins the parts that are set.
func (s Setup) Variant() string {
	return words.Join(" / ", s.Engine, s.Profile, s.Hardware, s.Start, s.Period.Name)
}

// Series is one metric of one variant of one config.
type Series struct {
	Model, Config, Metric string
	Setup
	Rule model.Rule
	Unit string // "" if nothing states one
	stats.Summary
	Failures []string // why each dropped run was dropped
	Partial  int      // the runs that count in spite of failed requests
}

// TargetPct is the half-width, in percent of the mean, that RunsNeeded aims for.
const TargetPct = 5

// Noisy reports whether the series varies more than its rule allows.
func (s Series) Noisy() bool { return s.CVPct() > s.Rule.NoisyCVPct }

// RunsNeeded is how many runs would bring the 95% interval within ±TargetPct.
func (s Series) RunsNeeded() model.Number {
	runs := s.RunsFor(TargetPct)
	return model.Number{Value: float64(runs), Known: runs > 0}
}

// Failure describes a series without a valid run, as "FAIL 2/3".
func (s Series) Failure() string {
	if len(s.Failures) == 1 && strings.HasPrefix(s.Failures[0], "FAIL") {
		return s.Failures[0]
	}
	return fmt.Sprintf("FAIL 0/%d", len(s.Failures))
}
