package table

import (
	"strings"

	"plumbline/data/results"
	"plumbline/data/results/outcome"
)

// judgedRun is a record whose Failure has been set from its status and error columns.
type judgedRun struct {
	results.Record
	crash string // the Failure, unless that is only of some requests
}

// forKind returns the record for a metric. A count of failures is judged even though it drops the other metrics.
func (run judgedRun) forKind(kind outcome.Kind) results.Record {
	if kind.CountsFailures() {
		run.Failure = run.crash
	}
	return run.Record
}

// judged reads how a run went from the row's own columns and, in a long table, from the other lines of its run.
func (r *rowReader) judged(row row, record results.Record) judgedRun {
	var tally outcome.Tally
	if len(r.tallies) > 0 {
		tally = r.tallies[r.runOf(row)]
	}
	for _, i := range r.outcomes {
		tally.Note(r.all[i].outcome, r.all[i].name, row.cell(i), r.mark)
	}
	tally.Settle(r.file.Options, &record)
	return judgedRun{record, tally.Failure}
}

// tallyLines notes the lines of a long table whose metric says how their run went, such as exit_code.
func (r *rowReader) tallyLines(t *table) {
	for row := range t.rows {
		metric := r.cell(row, metricColumn)
		if kind := r.kindOf(metric); kind != outcome.None {
			run := r.runOf(row)
			tally := r.tallies[run]
			tally.Note(kind, metric, r.cell(row, valueColumn), r.mark)
			r.tallies[run] = tally
		}
	}
}

// kindOf remembers outcome.KindOf, since a long table repeats a few metrics many times.
func (r *rowReader) kindOf(metric string) outcome.Kind {
	kind, known := r.kinds[metric]
	if !known {
		kind = outcome.KindOf(metric)
		r.kinds[metric] = kind
	}
	return kind
}

// runOf is equal for the lines of one run in a long table.
func (r *rowReader) runOf(row row) string {
	var cells []string
	for role := range roleCount {
		if role != metricColumn && role != valueColumn && role != unitColumn {
			cells = append(cells, r.cell(row, role))
		}
	}
	return strings.Join(cells, "\x00")
}
