package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model/quantity"
)

// describe reads the columns that say what ran, and when.
func (r *rowReader) describe(row *row) (results.Record, error) {
	if err := cmp.Or(row.fault, r.checkShape(row), r.checkRequired(row)); err != nil {
		return results.Record{}, err
	}
	at, timeErr := r.timeOf(row)
	cold, startErr := r.isCold(row)
	engine, variant := r.cell(row, engineColumn), r.cell(row, variantColumn)
	if engine == "" {
		engine, variant = variant, ""
	}
	subject := results.Subject{
		Model:    r.cell(row, modelColumn),
		Config:   r.cell(row, configColumn),
		Engine:   engine,
		Profile:  variant,
		Hardware: r.cell(row, hardwareColumn),
		Cold:     cold,

		HasHardwareField: r.has(hardwareColumn),
		ZeroIsValid:      outcome.ZeroIsValid,
	}
	return results.Record{
		Subject: r.file.Share(subject),
		Time:    at,
		Build:   strings.TrimSuffix(r.cell(row, buildColumn), ".0"), // a spreadsheet turns 10852 into 10852.0
		Commit:  r.cell(row, commitColumn),
		Branch:  r.cell(row, branchColumn),
		Labels:  r.labelsOf(row),
	}, cmp.Or(timeErr, startErr)
}

func (r *rowReader) checkRequired(row *row) error {
	for _, required := range []role{dateColumn, modelColumn, configColumn} {
		if r.has(required) && r.cell(row, required) == "" && (required != dateColumn || r.file.PathDate().IsZero()) {
			return fmt.Errorf("its %s is empty, or is not text", roleNames[required])
		}
	}
	return nil
}

var timeOfDay = regexp.MustCompile(`^([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?$`)

// timeOf reads the date cell; the zero time if it is empty. A date alone takes any column of the time of day, since
// that orders a day's commits.
func (r *rowReader) timeOf(row *row) (time.Time, error) {
	date, clock := r.cell(row, dateColumn), row.cell(r.clock)
	if date != "" && clock != "" && len(date) <= len(time.DateOnly) && timeOfDay.MatchString(clock) {
		date += " " + clock
	}
	if at, known := r.times[date]; known || date == "" {
		return at, nil
	}
	at, err := quantity.ParseTime(date, r.order)
	if err == nil {
		r.times[date] = at
	}
	return at, err
}

var (
	notColdWords = []string{"", "warm", "0", "0.0", "0,0", "false", "no", "n", "none", "null", "nan", "n/a", "-"}
	warmWords    = []string{"", "warm", "true", "yes", "y", "on"}
	coldWords    = []string{"cold", "false", "no", "n", "off", "none"}
)

// isCold reads the cold column, and the warmup column, which says whether or how often the run was warmed up.
func (r *rowReader) isCold(row *row) (bool, error) {
	saysCold := !slices.Contains(notColdWords, strings.ToLower(r.cell(row, coldColumn)))
	warmup := strings.ToLower(r.cell(row, warmupColumn))
	switch {
	case slices.Contains(warmWords, warmup):
		return saysCold, nil
	case slices.Contains(coldWords, warmup):
		return true, nil
	}
	if count, err := strconv.ParseFloat(strings.ReplaceAll(warmup, ",", "."), 64); err == nil && count >= 0 {
		return saysCold || count == 0, nil
	}
	return false, fmt.Errorf("warmup is %s, not warm, cold, true, false or a count", quantity.Quote(warmup))
}

// tallyOf reads how a run went from the row's own columns and, in a long table, from the other lines of its run.
func (r *rowReader) tallyOf(row *row) (tally outcome.Tally) {
	if len(r.tallies) > 0 {
		tally = r.tallies[r.runOf(row)]
	}
	for _, i := range r.outcomes {
		tally.Note(r.all[i].outcome, r.all[i].name, row.cell(i), r.mark)
	}
	return tally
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
func (r *rowReader) runOf(row *row) string {
	var cells []string
	for role := range roleCount {
		if role != metricColumn && role != valueColumn && role != unitColumn {
			cells = append(cells, r.cell(row, role))
		}
	}
	return strings.Join(cells, "\x00")
}
