package model

import (
	"cmp"
	"slices"
	"time"
)

// Night says when a run happened and in which build. The runs of one build share one Night.
type Night struct {
	Date   Date   `json:"date"`
	Build  string `json:"build,omitempty"`
	Commit string `json:"commit,omitempty"`
	URL    string `json:"url,omitempty"`
	Start  int64  `json:"-"` // Unix time of the earliest run; it orders the builds of one day
}

// Key is what a user calls the night: its build, or else its date.
func (n *Night) Key() string { return cmp.Or(n.Build, n.Date.String()) }

// Is reports whether key names the night, by build or by date.
func (n *Night) Is(key string) bool {
	return key != "" && (key == n.Build || len(key) == len(time.DateOnly) && key == n.Date.String())
}

// String spells the night as "Jun 4 (build 11012)".
func (n *Night) String() string {
	if n.Build == "" {
		return n.Date.Short()
	}
	return n.Date.Short() + " (build " + n.Build + ")"
}

// Run is one measurement of one case.
type Run struct {
	Night   *Night
	At      int64 // Unix time, reading the clock as written
	File    string
	Failure string // why the whole run is dropped; "" if it is valid
	// Metrics and Values run in parallel, and runs may share Metrics. NaN stands for "not a number".
	Metrics  []string
	Values   []float64
	Sparse   bool // a metric that is absent here may be in another run, as in a long table
	Repeated bool // runs of one build are repeats to average, not retries
	Settings *Settings
}

// Value returns the run's reading of a metric.
func (r *Run) Value(metric string) (v float64, present bool) {
	if i := slices.Index(r.Metrics, metric); i >= 0 {
		return r.Values[i], true
	}
	return 0, false
}
