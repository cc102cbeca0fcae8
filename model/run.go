package model

import "slices"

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

// Sample returns the run's reading of a metric, and whether it counts.
func (r *Run) Sample(metric string, zeroIsValid bool) (v float64, isValid bool) {
	v, present := r.Value(metric)
	return v, dropReason(r, v, present, zeroIsValid) == ""
}

// Retries reports whether the run takes the place of an earlier one, and is not averaged with it.
func (r *Run) Retries(earlier *Run) bool { return !r.Repeated && sameBuild(earlier.Build, r.Build) }

// The labels that a run may have in any format.
const (
	BuildLabel  = "build"
	BranchLabel = "branch"
)

// Label returns what the run's file says under a name: in a column, as a setting, or as a measurement; else "".
func (r *Run) Label(name string) string {
	for _, label := range r.Labels.All() {
		if label.Name == name {
			return label.Value
		}
	}
	value, isMeasured := r.Value(name)
	switch {
	case isMeasured:
		return Spell(value)
	case name == BuildLabel:
		return r.Build.ID
	case name == BranchLabel:
		return r.Branch
	case r.Settings != nil:
		return r.Settings.Values[name]
	}
	return ""
}

// Labels is what a run's file says of it beyond what plumbline reads: a table's other columns, or
// Go's configuration lines. Runs may share it.
type Labels []Label

// Label is one of those.
type Label struct {
	Name, Value string
	// Measured means that the column is read as a metric too.
	Measured bool
	// Varies means that the requests of this one run differ in it.
	Varies bool
}

// All lists the labels. Nil Labels have none.
func (l *Labels) All() []Label {
	if l == nil {
		return nil
	}
	return *l
}
