package results

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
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
	// Repeated means that runs of one build are repeats to average, not retries.
	Repeated bool
	// Sparse means that the run's other metrics may be in other records, as in a long table.
	Sparse bool
}

// Reading is one metric's value in a record.
type Reading struct {
	Metric string
	Value  float64 // NaN if it could not be measured
	// Unit and Better are set where the file or its harness states them.
	Unit   string
	Better model.Direction
}

// Disputed is a Reading's Better where its file states both directions.
const Disputed model.Direction = "disputed"

// ReadingOf takes a JSON member that is a number, quoted or not, or null, which could not be measured.
func (f *File) ReadingOf(key, value jsontree.Value) (reading Reading, ok bool) {
	number := value.Float()
	if math.IsNaN(number) && value.Kind() != jsontree.Number && value.Kind() != jsontree.Null {
		return Reading{}, false
	}
	return Reading{Metric: f.reader.intern(key.Bytes()), Value: number}, true
}

var errRepeatedMetric = errors.New("it gives a metric twice; remove one")

// Add takes one run. If it returns an error, it has taken nothing.
func (f *File) Add(record Record, readings ...Reading) error {
	metrics, err := f.reader.metricsOf(readings)
	if err != nil {
		return err
	}
	result := f.newResult(&record)
	if !record.Sparse && !slices.ContainsFunc(readings, Reading.statesMeaning) {
		result.Metrics = metrics
		result.Values = make([]float64, len(readings))
		for i := range readings {
			result.Values[i] = readings[i].Value
		}
		f.reader.results = append(f.reader.results, new(result))
		return nil
	}
	// Each reading becomes a run of its own, so that one in a wrong unit does not cost the others.
	result.Sparse = true
	for i, reading := range readings {
		result.Metrics = metrics[i : i+1 : i+1]
		result.Values = []float64{reading.Value}
		result.meaning = f.meaningOf(reading)
		f.reader.results = append(f.reader.results, new(result))
	}
	return nil
}

func (f *File) newResult(record *Record) Result {
	stated := origin{build: record.Build, commit: record.Commit, branch: record.Branch, url: record.URL}
	stated = stated.tidy().over(f.entry.folder.stated.origin)
	result := Result{
		Run: model.Run{
			File:      f.Name,
			Failure:   cmp.Or(record.Failure, f.entry.folder.stated.failure),
			FailedPct: record.FailedPct,
			Repeated:  record.Repeated,
			Settings:  record.Settings,
			Labels:    record.Labels,
			Branch:    stated.branch,
		},
		Subject: f.onHardware(record.Subject),
		folder:  f.entry.folder,
	}
	if stated != (origin{}) {
		result.stated = new(stated)
	}
	at := record.Time
	if at.IsZero() {
		at = f.PathDate()
	}
	if !at.IsZero() {
		result.dated = true
		result.At = at.Unix()
		_, offset := at.Zone()
		result.offset = int32(offset)
		result.zoned = quantity.StatesZone(at)
	}
	return result
}

func (r Reading) statesMeaning() bool { return r.Unit != "" || r.Better != "" }

func (f *File) meaningOf(reading Reading) *meaning {
	if !reading.statesMeaning() {
		return nil
	}
	key := Key{[]byte(reading.Unit), []byte(reading.Better)}
	return Shared(f, key, func() *meaning { return &meaning{reading.Unit, reading.Better} })
}

// metricsOf returns the readings' names. Runs with the same names share one list, which saves most of their memory.
func (r *reader) metricsOf(readings []Reading) ([]string, error) {
	if len(readings) == 0 {
		return nil, nil
	}
	key := make([]byte, 0, usualKeySize)
	for i := range readings {
		key = append(key, readings[i].Metric...)
		key = append(key, 0)
	}
	metrics, known := r.metricLists[string(key)]
	if !known {
		metrics = strings.Split(string(key[:len(key)-1]), "\x00")
		if distinct := slices.Compact(slices.Sorted(slices.Values(metrics))); len(distinct) != len(metrics) {
			return nil, errRepeatedMetric
		}
		r.metricLists[string(key)] = metrics
	}
	if len(metrics) != len(readings) { // a name holds the separator
		return nil, errRepeatedMetric
	}
	return metrics, nil
}
