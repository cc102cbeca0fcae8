package model

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"
	"strconv"
	"strings"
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
func (n *Night) Is(key string) bool { return key != "" && (key == n.Build || key == n.Date.String()) }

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

// Fingerprint is equal for runs with the same readings, in any order.
func (r *Run) Fingerprint() uint64 {
	var sum uint64
	for i, metric := range r.Metrics {
		hash := fnv.New64a()
		_, _ = hash.Write(strconv.AppendUint([]byte(metric+"\x00"+r.Failure), math.Float64bits(r.Values[i]), 16))
		sum += hash.Sum64() * hash.Sum64()
	}
	return sum
}

// InOrder sorts one case's runs by time and removes those that were given twice.
// The result does not depend on the order of files or of lines.
func InOrder(runs []*Run) []*Run {
	slices.SortFunc(runs, func(a, b *Run) int {
		if order := compareTimes(a, b); order != 0 {
			return order
		}
		return strings.Compare(a.File, b.File)
	})
	kept := runs[:0]
	for start := 0; start < len(runs); {
		end := start + 1
		for end < len(runs) && compareTimes(runs[start], runs[end]) == 0 {
			end++
		}
		kept = append(kept, withoutCopies(runs[start:end])...)
		start = end
	}
	return kept
}

func compareTimes(a, b *Run) int {
	if a.Night != b.Night {
		order := cmp.Or(cmp.Compare(a.Night.Date, b.Night.Date), cmp.Compare(a.Night.Start, b.Night.Start))
		if order = cmp.Or(order, CompareBuilds(a.Night.Build, b.Night.Build)); order != 0 {
			return order
		}
	}
	return cmp.Compare(a.At, b.At)
}

// withoutCopies takes simultaneous runs, sorted by file. A file that repeats another's
// runs is a copy; equal lines within one file are separate runs. The rest are
// ordered by fingerprint, since ordering by value would fake a trend.
func withoutCopies(runs []*Run) []*Run {
	if len(runs) == 1 {
		return runs
	}
	prints := make(map[*Run]uint64, len(runs))
	seen := map[uint64]bool{}
	var kept []*Run
	for start, end := 0, 0; start < len(runs); start = end {
		var filePrint uint64
		for ; end < len(runs) && runs[end].File == runs[start].File; end++ {
			prints[runs[end]] = runs[end].Fingerprint()
			filePrint += prints[runs[end]]
		}
		if !seen[filePrint] {
			seen[filePrint] = true
			kept = append(kept, runs[start:end]...)
		}
	}
	slices.SortStableFunc(kept, func(a, b *Run) int {
		return cmp.Or(cmp.Compare(prints[a], prints[b]), strings.Compare(a.Night.Commit, b.Night.Commit))
	})
	return kept
}
