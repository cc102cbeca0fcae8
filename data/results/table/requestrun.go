package table

import (
	"cmp"
	"math"
	"slices"
	"time"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/stats"
)

// runKey names a run of single requests; its name may be used again on other days.
type runKey struct {
	subject        *results.Subject
	date           model.Date
	build, name    string
	branch, commit string
}

// requestRun gathers the requests of one run.
type requestRun struct {
	key        runKey
	record     results.Record // its Time is the first request's
	last       time.Time
	ttft, tpot []float64
	tokens     float64
	failed     int // requests
	walls      []float64
}

// cover stretches the run to include a time.
func (run *requestRun) cover(at time.Time) {
	if at.Before(run.record.Time) {
		run.record.Time = at
	}
	if at.After(run.last) {
		run.last = at
	}
}

// fail drops the run, unless it already has a reason for that.
func (run *requestRun) fail(reason string) { run.record.Failure = cmp.Or(run.record.Failure, reason) }

// countRequests drops the run if more of its requests failed than may.
func (run *requestRun) countRequests(options results.Options) {
	if run.failed == 0 {
		return
	}
	options.Count(&run.record, results.Requests{Completed: float64(len(run.ttft)), Failed: float64(run.failed)})
	if run.record.FailedPct == 0 {
		run.record.Failure = "a request failed"
	}
}

func (run *requestRun) add(r request) {
	run.ttft = append(run.ttft, r.ttft)
	run.tpot = append(run.tpot, (r.total-r.ttft)/max(r.tokens-1, 1))
	run.tokens += r.tokens
	if !math.IsNaN(r.wall) {
		run.walls = append(run.walls, r.wall)
	}
}

// joinAcrossMidnight adds each run that continues one of the day before to that one.
// It returns the rest, the newest first.
func joinAcrossMidnight(runs []*requestRun, byKey map[runKey]*requestRun) []*requestRun {
	slices.SortStableFunc(runs, func(a, b *requestRun) int { return b.record.Time.Compare(a.record.Time) })
	var kept []*requestRun
	for _, run := range runs {
		dayBefore := run.key
		dayBefore.date--
		if earlier := byKey[dayBefore]; earlier != nil && run.record.Time.Sub(earlier.last) <= time.Hour {
			earlier.merge(run)
		} else {
			kept = append(kept, run)
		}
	}
	return kept
}

func (run *requestRun) merge(later *requestRun) {
	run.ttft = append(run.ttft, later.ttft...)
	run.tpot = append(run.tpot, later.tpot...)
	run.walls = append(run.walls, later.walls...)
	run.tokens += later.tokens
	run.failed += later.failed
	run.fail(later.record.Failure)
}

// wallKey is equal for the warm and the cold part of one run. They share its wall time, so neither has a rate of its
// own.
type wallKey struct {
	model, config, engine, profile, hardware string
	date                                     model.Date
	build, name                              string
	wall                                     float64
}

func (run *requestRun) wallKey() wallKey {
	s := run.key.subject
	key := wallKey{
		model: s.Model, config: s.Config, engine: s.Engine, profile: s.Profile, hardware: s.Hardware,
		date: run.key.date, build: run.key.build, name: run.key.name,
	}
	if len(run.walls) > 0 {
		key.wall = run.walls[0]
	}
	return key
}

func (run *requestRun) readings(ownsWallTime bool) []results.Reading {
	slices.Sort(run.ttft)
	slices.Sort(run.tpot)
	percentile := func(sorted []float64, pct float64) float64 {
		if run.record.Failure != "" {
			return 0
		}
		return stats.Percentile(sorted, pct)
	}
	readings := []results.Reading{
		{Metric: "ttft_p50_ms", Value: percentile(run.ttft, 50)},
		{Metric: "ttft_p95_ms", Value: percentile(run.ttft, 95)},
		{Metric: "tpot_p95_ms", Value: percentile(run.tpot, 95)},
	}
	if len(run.walls) == 0 {
		return readings
	}
	rate := math.NaN() // unless the lines agree on the run's wall time
	if ownsWallTime && slices.Min(run.walls) == slices.Max(run.walls) {
		rate = run.tokens / (run.walls[0] / 1000)
	}
	return append(readings, results.Reading{Metric: "tokens_per_second", Value: rate})
}
