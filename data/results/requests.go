package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"plumbline/model"
	"plumbline/model/quantity"
	"plumbline/model/stats"
)

// The columns of a table of single requests.
const (
	ttftName   = "ttft_ms"
	totalName  = "total_ms"
	tokensName = "output_tokens"
	wallName   = "wall_ms"
)

func (c *columns) perRequest() bool {
	return c.has(runColumn) && !slices.ContainsFunc([]string{ttftName, totalName, tokensName}, func(name string) bool { return !slices.Contains(c.names, name) })
}

// requestKey names a run; its name may be used again on other days.
type requestKey struct {
	subject     *Subject
	date        model.Date
	build, name string
}

// requestRun gathers the requests of one run.
type requestRun struct {
	requestKey
	result      Result
	first, last time.Time
	ttft, tpot  []float64
	tokens      float64
	walls       []float64
}

// readRequests reads a table with one line for each request, and gives each run its percentiles.
func (r *tableReader) readRequests(rows []tableRow) error {
	runs := map[requestKey]*requestRun{}
	var order []*requestRun
	whole := map[string]int{} // for each run's name, its rows that could be read
	err := r.eachRow(rows, func(row tableRow, described Result, at time.Time) error {
		key := requestKey{described.Subject, model.DateOf(at), described.origin().build, r.cell(row, runColumn)}
		run := runs[key]
		if run == nil {
			run = &requestRun{requestKey: key, result: described, first: at, last: at}
			runs[key], order = run, append(order, run)
		}
		if at.Before(run.first) {
			run.first = at
		}
		if at.After(run.last) {
			run.last = at
		}
		whole[key.name]++
		if described.Failure != "" {
			run.result.Failure = "a request failed"
			return nil
		}
		err := r.addRequest(run, row)
		if err != nil {
			run.result.Failure = cmp.Or(run.result.Failure, "a request has no valid timings")
		}
		return err
	})
	if err != nil {
		return err
	}
	// A row that could not be placed may have been any run of that name, whose percentiles would then be wrong.
	for _, row := range rows {
		whole[r.cell(row, runColumn)]--
	}
	slices.SortStableFunc(order, func(a, b *requestRun) int { return b.first.Compare(a.first) })
	order = slices.DeleteFunc(order, func(run *requestRun) bool {
		dayBefore := run.requestKey
		dayBefore.date--
		return runs[dayBefore].absorbs(run)
	})
	// Where a run's requests fall into several series, none of them took the whole wall time.
	sharers := map[wallKey]int{}
	for _, run := range order {
		sharers[run.wallKey()]++
	}
	for _, run := range slices.Backward(order) {
		if whole[run.name] < 0 {
			run.result.Failure = cmp.Or(run.result.Failure, "a line of its requests is unreadable")
		}
		run.summarise(sharers[run.wallKey()] == 1)
		r.add(&run.result, run.first)
	}
	return nil
}

// absorbs takes in the part of the run that came after midnight.
func (run *requestRun) absorbs(later *requestRun) bool {
	if run == nil || later.first.Sub(run.last) > time.Hour {
		return false
	}
	run.ttft, run.tpot, run.walls = append(run.ttft, later.ttft...), append(run.tpot, later.tpot...), append(run.walls, later.walls...)
	run.tokens, run.result.Failure = run.tokens+later.tokens, cmp.Or(run.result.Failure, later.result.Failure)
	return true
}

// wallKey is equal for the warm and the cold requests of one run.
type wallKey struct {
	requestKey
	series string
	wall   float64
}

func (run *requestRun) wallKey() wallKey {
	subject := run.subject
	key := wallKey{requestKey: run.requestKey, series: strings.Join([]string{subject.Model, subject.Config, subject.Engine, subject.Profile, subject.Hardware}, "\x00")}
	if key.subject = nil; len(run.walls) > 0 {
		key.wall = run.walls[0]
	}
	return key
}

func (r *tableReader) addRequest(run *requestRun, row tableRow) error {
	var values [4]float64
	for i, name := range []string{ttftName, totalName, tokensName, wallName} {
		cell := row.cell(slices.Index(r.names, name))
		value, unit, err := r.number(cell)
		if err == nil && unit != "" && name != tokensName {
			value, err = quantity.ParseTyped(model.Spell(value)+" "+unit, name)
		}
		if err != nil {
			return err
		}
		if values[i] = value; name != wallName && !(value >= 0) {
			return fmt.Errorf("its %s is %q", name, cell)
		}
	}
	ttft, total, tokens, wall := values[0], values[1], values[2], values[3]
	if total < ttft {
		return fmt.Errorf("its %s is less than its %s", totalName, ttftName)
	}
	run.ttft, run.tpot, run.tokens = append(run.ttft, ttft), append(run.tpot, (total-ttft)/max(tokens-1, 1)), run.tokens+tokens
	if !math.IsNaN(wall) {
		run.walls = append(run.walls, wall)
	}
	return nil
}

func (run *requestRun) summarise(ownsWall bool) {
	result := &run.result
	result.Metrics, result.Values = []string{"ttft_p50_ms", "ttft_p95_ms", "tpot_p95_ms"}, make([]float64, 3)
	if result.Failure == "" {
		slices.Sort(run.ttft)
		slices.Sort(run.tpot)
		result.Values = []float64{stats.Percentile(run.ttft, 50), stats.Percentile(run.ttft, 95), stats.Percentile(run.tpot, 95)}
	}
	if len(run.walls) > 0 {
		rate := math.NaN() // where the lines disagree on the run's wall time
		if ownsWall && slices.Min(run.walls) == slices.Max(run.walls) {
			rate = run.tokens / (run.walls[0] / 1000)
		}
		result.Metrics, result.Values = append(result.Metrics, "tokens_per_second"), append(result.Values, rate)
	}
}
