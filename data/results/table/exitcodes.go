package table

import (
	"iter"
	"slices"
	"strings"
)

var exitCodeNames = []string{"exitcode", "exitstatus", "exit", "returncode", "retcode", "returnstatus", "rc"}

func namesExitCode(name string) bool {
	return slices.Contains(exitCodeNames, withoutBreaks.Replace(strings.ToLower(name)))
}

// isExitCode tells the column from one called rc that holds release candidates.
func (t *table) isExitCode(column int, name string) bool {
	return namesExitCode(name) && (name != "rc" || t.mostlyNumbers(column))
}

// exitFailure says why a run with that exit code is no sample; "" if it is one.
func exitFailure(code string) string {
	word := strings.ToLower(code)
	if slices.Contains(noWords, word) || slices.Contains([]string{"ok", "success"}, word) {
		return ""
	}
	return "its exit code is " + code
}

// exitFailureOf looks at the row's own exit codes, and at the line that gives its run's in a long table.
func (r *rowReader) exitFailureOf(row row) string {
	for _, column := range r.exitCodes {
		if failure := exitFailure(row.cell(column)); failure != "" {
			return failure
		}
	}
	if len(r.failedRuns) == 0 {
		return ""
	}
	return r.failedRuns[r.runOf(row)]
}

// takeExitLines notes the lines of a long table whose metric is an exit code, and returns the others.
func (r *rowReader) takeExitLines(rows iter.Seq[row]) iter.Seq[row] {
	if !r.has(metricColumn) {
		return rows
	}
	r.failedRuns = map[string]string{}
	isExitLine := func(row row) bool { return namesExitCode(r.cell(row, metricColumn)) }
	found := false
	for row := range rows {
		if !isExitLine(row) {
			continue
		}
		found = true
		if failure := exitFailure(r.cell(row, valueColumn)); failure != "" {
			r.failedRuns[r.runOf(row)] = failure
		}
	}
	if !found {
		return rows
	}
	return func(yield func(row) bool) {
		for row := range rows {
			if !isExitLine(row) && !yield(row) {
				return
			}
		}
	}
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
