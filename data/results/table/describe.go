package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"plumbline/data/results"
	"plumbline/data/results/outcome"
	"plumbline/model/quantity"
)

var (
	noWords   = []string{"", "0", "0.0", "0,0", "false", "no", "n", "none", "null", "nan", "n/a", "-"}
	warmWords = []string{"", "warm", "true", "yes", "y", "on"}
	coldWords = []string{"cold", "false", "no", "n", "off", "none"}
)

// describe reads the columns that say what ran, and when.
func (r *rowReader) describe(row row) (results.Record, error) {
	if err := cmp.Or(r.checkShape(row), r.checkRequired(row)); err != nil {
		return results.Record{}, err
	}
	at, err := r.timeOf(r.dateWithClock(row))
	if err != nil {
		return results.Record{}, err
	}
	cold, err := r.isCold(row)
	if err != nil {
		return results.Record{}, err
	}
	return results.Record{
		Subject: r.subject(row, cold),
		Time:    at,
		Build:   strings.TrimSuffix(r.cell(row, buildColumn), ".0"), // a spreadsheet turns 10852 into 10852.0
		Commit:  r.cell(row, commitColumn),
		Branch:  r.cell(row, branchColumn),
		Labels:  r.labelsOf(row),
	}, nil
}

func (r *rowReader) checkRequired(row row) error {
	for _, required := range []role{dateColumn, modelColumn, configColumn} {
		if !r.has(required) || r.cell(row, required) != "" {
			continue
		}
		if required != dateColumn || r.file.PathDate().IsZero() {
			return fmt.Errorf("its %s is empty, or is not text", roleNames[required])
		}
	}
	return nil
}

var timeOfDay = regexp.MustCompile(`^([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?$`)

// dateWithClock adds a column of the time of day to a date that has none, since that orders a day's commits.
func (r *rowReader) dateWithClock(row row) string {
	date, clock := r.cell(row, dateColumn), row.cell(r.clock)
	if date == "" || clock == "" || len(date) > len(time.DateOnly) || !timeOfDay.MatchString(clock) {
		return date
	}
	return date + " " + clock
}

// timeOf reads a date cell; the zero time if it is empty.
func (r *rowReader) timeOf(date string) (time.Time, error) {
	if at, known := r.times[date]; known || date == "" {
		return at, nil
	}
	at, err := quantity.ParseTime(date, r.order)
	if err == nil {
		r.times[date] = at
	}
	return at, err
}

func (r *rowReader) subject(row row, cold bool) *results.Subject {
	name := func(column role) string { return norm.NFC.String(r.cell(row, column)) }
	subject := results.Subject{
		Model:    cmp.Or(name(modelColumn), results.DefaultName),
		Config:   cmp.Or(name(configColumn), results.DefaultName),
		Engine:   cmp.Or(name(engineColumn), name(variantColumn)),
		Hardware: name(hardwareColumn),
		Cold:     cold,

		HasHardwareField: r.has(hardwareColumn),
		ZeroIsValid:      outcome.ZeroIsValid,
	}
	if name(engineColumn) != "" {
		subject.Profile = name(variantColumn)
	}
	return r.file.Share(subject)
}

func (r *rowReader) isCold(row row) (bool, error) {
	warmedUp, err := readWarmup(r.cell(row, warmupColumn))
	if err != nil {
		return false, err
	}
	word := strings.ToLower(r.cell(row, coldColumn))
	saysCold := word != "warm" && !slices.Contains(noWords, word)
	return saysCold || !warmedUp, nil
}

// readWarmup reads the warmup column, which says whether, or how often, the run was warmed up.
func readWarmup(cell string) (warmedUp bool, err error) {
	word := strings.ToLower(cell)
	switch {
	case slices.Contains(warmWords, word):
		return true, nil
	case slices.Contains(coldWords, word):
		return false, nil
	}
	if count, err := strconv.ParseFloat(strings.ReplaceAll(word, ",", "."), 64); err == nil && count >= 0 {
		return count > 0, nil
	}
	return false, fmt.Errorf("warmup is %s, not warm, cold, true, false or a count", quantity.Quote(cell))
}
