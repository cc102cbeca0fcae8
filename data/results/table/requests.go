package table

import (
	"fmt"
	"iter"
	"slices"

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

// request is one line's numbers. Only wall may be NaN.
type request struct{ ttft, total, tokens, wall float64 }

// readRequests reads a table with one line for each request, and gives each run its percentiles.
func (r *rowReader) readRequests(rows iter.Seq[row]) error {
	var runs []*requestRun
	byKey := map[runKey]*requestRun{}
	unreadable := map[string]int{} // for each run's name, the rows that reached no run
	for row := range rows {
		unreadable[r.cell(row, runColumn)]++
	}
	err := r.eachRow(rows, func(row row, described results.Record) error {
		key := runKey{
			subject: described.Subject,
			date:    model.DateOf(described.Time),
			build:   described.Build,
			branch:  described.Branch,
			commit:  described.Commit,
			name:    r.cell(row, runColumn),
		}
		if byKey[key] == nil {
			byKey[key] = &requestRun{key: key, record: described, last: described.Time}
			runs = append(runs, byKey[key])
		}
		unreadable[key.name]--
		return r.addRequest(byKey[key], row, described)
	})
	if err != nil {
		return err
	}
	runs = joinAcrossMidnight(runs, byKey)
	sharers := map[wallKey]int{}
	for _, run := range runs {
		sharers[run.wallKey()]++
	}
	for _, run := range slices.Backward(runs) {
		run.countRequests(r.file.Options)
		// An unreadable row may belong to any run of its name, whose percentiles would then be wrong.
		if unreadable[run.key.name] > 0 {
			run.fail("a line of its requests is unreadable")
		}
		ownsWallTime := sharers[run.wallKey()] == 1
		if err := r.file.Add(run.record, run.readings(ownsWallTime)...); err != nil {
			return err
		}
	}
	return nil
}

func (r *rowReader) addRequest(run *requestRun, row row, described results.Record) error {
	run.cover(described.Time)
	run.noteLabels(described.Labels)
	if r.judged(row, described).Failure != "" {
		run.failed++
		return nil
	}
	timings, err := r.readRequest(row)
	if err != nil {
		run.fail("a request has no valid timings")
		return err
	}
	run.add(timings)
	return nil
}

func (r *rowReader) readRequest(row row) (request, error) {
	var values [4]float64
	for i, name := range []string{ttftName, totalName, tokensName, wallName} {
		column := r.named(name)
		value, unit, err := r.number(row, column, name)
		if err == nil && unit != "" && name != tokensName {
			value, err = quantity.ParseTyped(model.Spell(value)+" "+unit, name)
		}
		if err != nil {
			return request{}, err
		}
		if name != wallName && !(value >= 0) {
			return request{}, fmt.Errorf("its %s is %s", name, quantity.Quote(row.cell(column)))
		}
		values[i] = value
	}
	timings := request{ttft: values[0], total: values[1], tokens: values[2], wall: values[3]}
	if timings.total < timings.ttft {
		return request{}, fmt.Errorf("its %s is less than its %s", totalName, ttftName)
	}
	return timings, nil
}
