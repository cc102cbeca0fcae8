package results

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"plumbline/data/jsontree"
	"plumbline/model/quantity"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Batch gathers what one start of a harness measured, so that a benchmark's repetitions become one run.
type Batch struct {
	file   *File
	added  bool     // some run has reached the file
	faults []string // why some benchmarks cannot be used

	benchmarks []*repetitions
	byName     map[benchmarkName]*repetitions
	seen       map[string]int
}

// NewBatch returns an empty batch, whose Close adds its runs to the file.
func (f *File) NewBatch() *Batch {
	return &Batch{file: f, byName: map[benchmarkName]*repetitions{}, seen: map[string]int{}}
}

type benchmarkName struct{ model, config, engine string }

// repetitions are all that a batch has of one benchmark.
type repetitions struct {
	record   Record
	readings []Reading // each metric's first
	values   map[string][]float64
}

// Add takes one repetition. One that failed fails the run.
func (b *Batch) Add(record Record, readings ...Reading) {
	record.Subject.Config = strings.TrimSpace(record.Subject.Config)
	if record.Subject.IsProcessor && b.file.Ignores("cpu") {
		record.Subject.Hardware = ""
	}
	name := benchmarkName{record.Subject.Model, record.Subject.Config, record.Subject.Engine}
	own := b.byName[name]
	if own == nil {
		own = &repetitions{record: record, values: map[string][]float64{}}
		b.byName[name] = own
		b.benchmarks = append(b.benchmarks, own)
	}
	own.record.Failure = cmp.Or(own.record.Failure, record.Failure)
	for _, reading := range readings {
		if own.values[reading.Metric] == nil {
			own.readings = append(own.readings, reading)
		}
		own.values[reading.Metric] = append(own.values[reading.Metric], reading.Value)
	}
}

// Distinct returns a name, with " #2" or the like if it was asked for before. It is for a harness that writes
// each benchmark once, where two of one name differ in something that the file does not show.
func (b *Batch) Distinct(scope, name string) string {
	key := scope + "\x00" + name
	b.seen[key]++
	if b.seen[key] == 1 {
		return name
	}
	return fmt.Sprintf("%s #%d", name, b.seen[key])
}

// errNoMeasurement marks a harness's file that has nothing to read.
var errNoMeasurement = errors.New("it holds no measurement; run the benchmarks again, or remove it")

// Skip notes why a benchmark cannot be used, unless the cause is nil.
func (b *Batch) Skip(benchmark string, cause error) {
	if cause != nil {
		b.faults = append(b.faults, words.Join(": ", benchmark, cause.Error()))
	}
}

// Flush adds a run for each benchmark, with the mean of its repetitions. The batch can then take the harness's
// next start, as in a file that holds a history.
func (b *Batch) Flush() error {
	for _, own := range b.benchmarks {
		for i, reading := range own.readings {
			if values := own.values[reading.Metric]; len(values) > 1 {
				own.readings[i].Value = stats.Mean(values)
			}
		}
		subject := own.record.Subject
		own.record.Subject = b.file.Share(*subject)
		if err := b.file.Add(own.record, own.readings...); err != nil {
			return fmt.Errorf("%s: %w", subject.Config, err)
		}
		b.added = true
	}
	b.benchmarks = nil
	clear(b.byName)
	clear(b.seen)
	return nil
}

// Close flushes the batch, and names the skipped benchmarks in one warning. To have given no run is an error.
func (b *Batch) Close() error {
	const shown = 3
	const unreadable = "%s cannot be read (%s); run it again, or upgrade plumbline if the harness is newer"
	if err := b.Flush(); err != nil {
		return err
	}
	var skipped error
	if len(b.faults) > 0 {
		skipped = fmt.Errorf(unreadable, words.Count(len(b.faults), "benchmark"), words.Some(b.faults, shown, "; "))
	}
	if !b.added {
		return cmp.Or(skipped, errNoMeasurement)
	}
	if skipped != nil {
		b.file.Skip(skipped)
	}
	return nil
}

// StatedTime reads the time that a harness wrote, if it wrote one. One that cannot be read is an error.
func (f *File) StatedTime(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	at, err := quantity.ParseTime(text, f.DateOrder)
	return at, WithRemedy(err)
}

// WithParameters spells a config as "name size=32 warm=true", in the order of the keys.
// A parameter is a scalar, or an object that holds one as "value".
func WithParameters(name string, parameters jsontree.Value) string {
	var pairs []string
	for key, value := range parameters.Members() {
		if value.Kind() == jsontree.Object {
			value = value.Get("value")
		}
		pairs = append(pairs, key.Text()+"="+value.Text())
	}
	slices.Sort(pairs)
	return words.Join(" ", name, strings.Join(pairs, " "))
}
