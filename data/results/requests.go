package results

import (
	"cmp"
	"fmt"
	"math"
	"slices"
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

// requestRun gathers the requests of one run.
type requestRun struct {
	result     Result
	at         time.Time
	ttft, tpot []float64
	tokens     float64
	walls      []float64
}

// readRequests reads a table with one line for each request, and gives each run its percentiles.
func (r *tableReader) readRequests(rows []tableRow) error {
	type identity struct {
		subject    *Subject
		date       model.Date
		build, run string
	}
	var order []*requestRun
	runs := map[identity]*requestRun{}
	whole := map[string]int{} // for each run's name, its rows that could be read
	err := r.eachRow(rows, func(row tableRow, described Result, at time.Time) error {
		key := identity{described.Subject, model.DateOf(at), described.stated.Build, r.cell(row, runColumn)}
		run := runs[key]
		if run == nil {
			run = &requestRun{result: described, at: at}
			runs[key], order = run, append(order, run)
		}
		if at.Before(run.at) {
			run.at = at
		}
		whole[key.run]++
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
	for key, run := range runs {
		if whole[key.run] < 0 {
			run.result.Failure = cmp.Or(run.result.Failure, "a line of its requests is unreadable")
		}
	}
	for _, run := range order {
		run.summarise()
		r.add(&run.result, run.at)
	}
	return nil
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

func (run *requestRun) summarise() {
	result := &run.result
	result.Metrics, result.Values = []string{"ttft_p50_ms", "ttft_p95_ms", "tpot_p95_ms"}, make([]float64, 3)
	if result.Failure == "" {
		slices.Sort(run.ttft)
		slices.Sort(run.tpot)
		result.Values = []float64{stats.Percentile(run.ttft, 50), stats.Percentile(run.ttft, 95), stats.Percentile(run.tpot, 95)}
	}
	if len(run.walls) > 0 {
		rate := math.NaN() // where the lines disagree on the run's wall time
		if slices.Min(run.walls) == slices.Max(run.walls) {
			rate = run.tokens / (run.walls[0] / 1000)
		}
		result.Metrics, result.Values = append(result.Metrics, "tokens_per_second"), append(result.Values, rate)
	}
}
