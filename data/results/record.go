package results

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"plumbline/model"
	"plumbline/model/quantity"
)

// Record is what a file says about one run. Only Subject is required.
type Record struct {
	Subject            *Subject
	Time               time.Time // if zero, the date of its build file or its path
	Build, Commit, URL string    // without a Build, a numbered folder names it
	Branch             string
	Failure            string  // why the run is no sample; "" if it is one
	FailedPct          float64 // of its requests, where it counts all the same; see Options.Count
	Settings           *model.Settings
	Labels             *model.Labels
	Unchecked          Unchecked
	// Retried means that a later run in the same build replaces this one. Otherwise the two are averaged.
	Retried bool
	// Sparse means that the run's other metrics may be in other records, as in a long table.
	Sparse bool
	// MarkMayGroup means that its values are written like 1.250, and that only a guess makes the mark decimal.
	MarkMayGroup bool
}

// Add takes one run. If it returns an error, it has taken nothing.
func (f *File) Add(record Record, readings ...Reading) error {
	f.values += len(readings)
	if f.values > MaxRows {
		return ErrTooManyRows
	}
	if len(f.SplitBy) > 0 {
		record, readings = f.split(record, readings)
	}
	shape, err := f.reader.shapeOf(readings)
	if err != nil || record.Sparse && len(readings) == 0 {
		return err
	}
	cohort := f.cohortFor(record, shape)
	result := &Result{Cohort: cohort, Subject: f.onHardware(record.Subject), start: len(cohort.values)}
	f.reader.results = append(f.reader.results, result)
	if free := cap(cohort.values) - len(cohort.values); free < len(readings) { // append would copy them more often
		cohort.values = slices.Grow(cohort.values, max(len(readings), len(cohort.values)))
	}
	for i := range readings {
		cohort.values = append(cohort.values, readings[i].Value)
	}
	return nil
}

// split moves what SplitBy names into the record's config. It is then no longer a metric, or a build's id.
func (f *File) split(record Record, readings []Reading) (Record, []Reading) {
	run := model.Run{Build: &model.Build{ID: record.Build}, Branch: record.Branch}
	run.Labels, run.Settings = record.Labels, record.Settings
	for _, reading := range readings {
		run.Metrics = append(run.Metrics, reading.Metric)
		run.Values = append(run.Values, reading.Value)
	}
	suffix := ""
	for _, name := range f.SplitBy {
		folded := quantity.Fold(name) // as a table's header is
		if value := cmp.Or(run.Label(name), run.Label(folded)); value != "" {
			suffix += " " + name + "=" + value
		}
		isSetting := func(reading Reading) bool { return reading.Metric == name || reading.Metric == folded }
		readings = model.Without(readings, isSetting)
		if folded == model.BuildLabel {
			record.Build = ""
		}
	}
	if suffix != "" {
		record.Subject = f.reader.moved.with(subjectChange{from: record.Subject, suffix: suffix})
	}
	return record, readings
}

// onHardware returns the subject on the hardware that it names, or else on the one that a build file does.
func (f *File) onHardware(subject *Subject) *Subject {
	hardware := subject.Hardware
	namesNone := hardware == "" || isPlaceholder(hardware) || subject.IsProcessor
	if stated := f.entry.folder.stated.hardware; stated != "" && namesNone {
		hardware = stated
	}
	if isPlaceholder(strings.Trim(hardware, "_")) {
		hardware = UnknownHardware
	}
	if hardware == subject.Hardware {
		return subject
	}
	return f.reader.moved.with(subjectChange{from: subject, hardware: hardware})
}
