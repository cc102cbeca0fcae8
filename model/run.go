package model

import (
	"cmp"
	"slices"
	"time"
)

// Build is one round of benchmarks, usually a night's. Its runs share one *Build.
type Build struct {
	Date   Date   `json:"date"`
	ID     string `json:"build,omitempty"`
	Commit string `json:"commit,omitempty"`
	URL    string `json:"url,omitempty"`
	// Start is the Unix time of the earliest run. It is 0 if that is undated, or a saved review lacks it.
	Start int64 `json:"start,omitzero"`
}

// Key is what a user calls the build: its id, or else its date.
func (b *Build) Key() string { return cmp.Or(b.ID, b.Date.String()) }

// Is reports whether key names the build, by id or by date.
func (b *Build) Is(key string) bool {
	return key != "" && (key == b.ID || len(key) == len(time.DateOnly) && key == b.Date.String())
}

// String spells the build as "Jun 4 (build 11012)".
func (b *Build) String() string {
	if b.ID == "" {
		return b.Date.Short()
	}
	return b.Date.Short() + " (build " + b.ID + ")"
}

// Run is one measurement of one case.
type Run struct {
	Build   *Build
	At      int64 // Unix time; a clock without a zone is taken as UTC
	File    string
	Failure string // why the whole run is dropped; "" if it is valid
	// FailedPct is the share of its requests that failed, where the run counts all the same.
	FailedPct float64
	// Metrics and Values run in parallel, and runs may share Metrics. NaN stands for "not a number".
	Metrics  []string
	Values   []float64
	Sparse   bool // a metric that is absent here may be in another run, as in a long table
	Repeated bool // runs of one build are repeats to average, not retries
	Settings *Settings
	Labels   *Labels // nil if it has none
	Branch   string  // "" if it names none
}

// Value returns the run's reading of a metric.
func (r *Run) Value(metric string) (v float64, present bool) {
	if i := slices.Index(r.Metrics, metric); i >= 0 {
		return r.Values[i], true
	}
	return 0, false
}

// Precedes reports whether the build came before another. Within a day, one without an id does not:
// its key names the whole day.
func (b *Build) Precedes(other *Build) bool {
	if b.Date != other.Date {
		return b.Date < other.Date
	}
	return b.ID != "" && compareTimes(b, other) < 0
}
