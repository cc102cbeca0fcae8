package table

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// The columns of a table of single requests.
const (
	ttftName   = "ttft_ms"
	totalName  = "total_ms"
	tokensName = "output_tokens"
	wallName   = "wall_ms"
)

// request is one line of such a table.
type request struct {
	at                        time.Time
	labels                    *model.Labels
	failed, isInvalid         bool
	ttft, total, tokens, wall float64 // only wall may be NaN
}

// runName names a run of single requests. It may be used again on other days.
type runName struct {
	results.Record // without its time and labels
	name           string
}

// requestRun is the requests of one run, in order of time.
type requestRun struct {
	runName
	requests []request
}

// readRequests reads a table with one line for each request, and gives each run its percentiles.
func (r *rowReader) readRequests(t *table) error {
	var names []runName
	byName := map[runName][]request{}
	unreadable := map[string]int{} // for each cell of the run column, the rows that reached no run
	for row := range t.rows {
		unreadable[r.cell(&row, runColumn)]++
	}
	err := r.eachRow(t, func(row *row, described results.Record) error {
		one, err := r.readRequest(row, described)
		name := runName{described, r.cell(row, runColumn)}
		name.Time, name.Labels = time.Time{}, nil
		if byName[name] == nil {
			names = append(names, name)
		}
		byName[name] = append(byName[name], one)
		unreadable[name.name]--
		return err
	})
	if err != nil {
		return err
	}
	var runs []requestRun
	for _, name := range names {
		runs = append(runs, partByDay(name, byName[name])...)
	}
	sharers := map[wallTime]int{}
	for _, run := range runs {
		sharers[run.wallTime()]++
	}
	for _, run := range runs {
		record := run.record(r.file.Options)
		if unreadable[run.name] > 0 { // it may belong to any run of its name, whose percentiles would then be wrong
			record.Failure = cmp.Or(record.Failure, "a line of its requests is unreadable")
		}
		if err := r.file.Add(record, run.readings(sharers[run.wallTime()] == 1)...); err != nil {
			return err
		}
	}
	return nil
}

func (r *rowReader) readRequest(row *row, described results.Record) (request, error) {
	one := request{at: described.Time, labels: described.Labels, wall: math.NaN()}
	tally := r.tallyOf(row)
	tally.Settle(r.file.Options, &described)
	if described.Failure != "" {
		one.failed = true
		return one, nil
	}
	var errs [5]error
	one.ttft, errs[0] = r.timing(row, ttftName)
	one.total, errs[1] = r.timing(row, totalName)
	one.tokens, errs[2] = r.timing(row, tokensName)
	one.wall, errs[3] = r.timing(row, wallName)
	if one.total < one.ttft {
		errs[4] = fmt.Errorf("its %s is less than its %s", totalName, ttftName)
	}
	err := cmp.Or(errs[:]...)
	one.isInvalid = err != nil
	return one, err
}

// timing reads one of a request's numbers, in the unit of its column's name.
func (r *rowReader) timing(row *row, name string) (float64, error) {
	column := r.named(name)
	value, unit, err := r.number(row, column, name)
	if err == nil && unit != "" && name != tokensName {
		value, err = quantity.ParseTyped(model.Spell(value)+" "+unit, name)
	}
	if err == nil && name != wallName && !(value >= 0) {
		err = fmt.Errorf("its %s is %s", name, quantity.Quote(row.cell(column)))
	}
	return value, err
}

// partByDay gives a run for each day, but for one that goes on past midnight with no pause of over an hour.
func partByDay(name runName, requests []request) (runs []requestRun) {
	slices.SortStableFunc(requests, func(a, b request) int { return a.at.Compare(b.at) })
	start := 0
	for i, next := range requests[1:] {
		if last := requests[i].at; model.DateOf(next.at) != model.DateOf(last) && next.at.Sub(last) > time.Hour {
			runs = append(runs, requestRun{name, requests[start : i+1]})
			start = i + 1
		}
	}
	return append(runs, requestRun{name, requests[start:]})
}

// record dates the run by its first request, and drops it if more of its requests failed than may.
func (run requestRun) record(options results.Options) results.Record {
	record := run.Record
	record.Time, record.Labels = run.requests[0].at, run.requests[0].labels
	var counts results.Requests
	for _, one := range run.requests {
		record.Labels = markVarying(record.Labels, one.labels)
		switch {
		case one.isInvalid:
			record.Failure = "a request has no valid timings"
		case one.failed:
			counts.Failed++
		default:
			counts.Completed++
		}
	}
	options.Count(&record, counts)
	if counts.Failed > 0 && record.FailedPct == 0 {
		record.Failure = "a request failed"
	}
	return record
}

// wallTime is equal for the warm and the cold part of one run. They share its wall time, so neither has a rate of its
// own.
type wallTime struct {
	model, key, hardware, build, name string
	date                              model.Date
	ms                                float64
}

func (run requestRun) wallTime() wallTime {
	warm := *run.Subject
	warm.Cold = false
	key := wallTime{warm.Model, warm.Key(), warm.Hardware, run.Build, run.name, model.DateOf(run.requests[0].at), 0}
	if at := slices.IndexFunc(run.requests, func(one request) bool { return !math.IsNaN(one.wall) }); at >= 0 {
		key.ms = run.requests[at].wall
	}
	return key
}

func (run requestRun) readings(ownsWallTime bool) []results.Reading {
	var ttft, tpot, walls []float64
	tokens := 0.0
	for _, one := range run.requests {
		if one.failed || one.isInvalid {
			continue
		}
		ttft = append(ttft, one.ttft)
		tpot = append(tpot, results.TimePerToken(one.ttft, one.total, one.tokens))
		tokens += one.tokens
		if !math.IsNaN(one.wall) {
			walls = append(walls, one.wall)
		}
	}
	readings := []results.Reading{
		{Metric: "ttft_p50_ms", Value: results.Percentile(ttft, 50)},
		{Metric: "ttft_p95_ms", Value: results.Percentile(ttft, 95)},
		{Metric: "tpot_p95_ms", Value: results.Percentile(tpot, 95)},
	}
	if len(walls) == 0 {
		return readings
	}
	rate := math.NaN() // unless the lines agree on the run's wall time
	if ownsWallTime && slices.Min(walls) == slices.Max(walls) {
		rate = tokens / (walls[0] / 1000)
	}
	return append(readings, results.Reading{Metric: "tokens_per_second", Value: rate})
}
