package results

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"time"

	"plumbline/data/jsontree"
	"plumbline/model"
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
	// Retried means that a later run in the same build replaces this one. Otherwise the two are averaged.
	Retried bool
	// Sparse means that the run's other metrics may be in other records, as in a long table.
	Sparse    bool
	Unchecked Unchecked
	// MarkMayGroup means that its values are written like 1.250, and that only a guess makes the mark decimal.
	MarkMayGroup bool
}

// Reading is one metric's value in a record.
type Reading struct {
	Metric string
	Value  float64 // NaN if it could not be measured
	// Unit and Better are set where the file or its harness states them.
	Unit   string
	Better model.Direction
}

// These are a Reading's Better where it has no direction, whatever its name suggests.
const (
	// Disputed means that its file states both.
	Disputed model.Direction = "disputed"
	// Undirected is a total over a run of fixed length, which grows when the code does more work in that time.
	Undirected model.Direction = "undirected"
)

// ReadingOf takes a JSON member that is a number, quoted or not, or null, which could not be measured.
func (f *File) ReadingOf(key, value jsontree.Value) (reading Reading, ok bool) {
	number := value.Float()
	if math.IsNaN(number) && value.Kind() != jsontree.Number && value.Kind() != jsontree.Null {
		return Reading{}, false
	}
	return Reading{Metric: f.Intern(key.Bytes()), Value: number}, true
}

var errRepeatedMetric = errors.New("it gives a metric twice; remove one")

// Add takes one run. If it returns an error, it has taken nothing.
func (f *File) Add(record Record, readings ...Reading) error {
	if len(f.SplitBy) > 0 {
		record, readings = f.split(record, readings)
	}
	shape, err := f.reader.shapeOf(readings)
	if err != nil || record.Sparse && len(readings) == 0 {
		return err
	}
	cohort := f.cohortFor(record, shape)
	f.reader.keep(Result{Cohort: cohort, Subject: f.onHardware(record.Subject), start: len(cohort.values)})
	if free := cap(cohort.values) - len(cohort.values); free < len(readings) {
		cohort.values = slices.Grow(cohort.values, max(len(readings), len(cohort.values)))
	}
	for i := range readings {
		cohort.values = append(cohort.values, readings[i].Value)
	}
	return nil
}

// shape is what some readings are of. Runs with the same metrics share one.
type shape struct {
	Metrics  []string
	meanings []meaning // parallel to Metrics; nil if the file states none
}

func (r Reading) statesMeaning() bool { return r.Unit != "" || r.Better != "" }

func (r *reader) shapeOf(readings []Reading) (*shape, error) {
	key := r.key[:0]
	for i := range readings {
		for _, part := range [...]string{readings[i].Metric, readings[i].Unit, string(readings[i].Better)} {
			key = binary.AppendUvarint(key, uint64(len(part)))
			key = append(key, part...)
		}
	}
	r.key = key
	if known := r.shapes[string(key)]; known != nil {
		return known, nil
	}
	made := &shape{}
	statesMeaning := slices.ContainsFunc(readings, Reading.statesMeaning)
	for _, reading := range readings {
		made.Metrics = append(made.Metrics, reading.Metric)
		if statesMeaning {
			made.meanings = append(made.meanings, meaning{reading.Unit, reading.Better})
		}
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(made.Metrics))); len(distinct) != len(readings) {
		return nil, errRepeatedMetric
	}
	r.shapes[string(key)] = made
	return made, nil
}
