package results

import (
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
// The zero Batch is empty.
type Batch struct {
	benchmarks []*repetitions
	byName     map[benchmarkName]*repetitions
	seen       map[string]int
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
	name := benchmarkName{record.Subject.Model, record.Subject.Config, record.Subject.Engine}
	own := b.byName[name]
	if own == nil {
		if b.byName == nil {
			b.byName = map[benchmarkName]*repetitions{}
		}
		own = &repetitions{record: record, values: map[string][]float64{}}
		b.byName[name] = own
		b.benchmarks = append(b.benchmarks, own)
	}
	if own.record.Failure == "" {
		own.record.Failure = record.Failure
	}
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
	if b.seen == nil {
		b.seen = map[string]int{}
	}
	key := scope + "\x00" + name
	b.seen[key]++
	if b.seen[key] == 1 {
		return name
	}
	return fmt.Sprintf("%s #%d", name, b.seen[key])
}

// ErrNoMeasurement marks a harness's file that has nothing to read.
var ErrNoMeasurement = errors.New("it holds no measurement; run the benchmarks again, or remove it")

// AddBatch adds a run for each benchmark, with the mean of its repetitions. An empty batch is ErrNoMeasurement.
func (f *File) AddBatch(harness string, batch *Batch) error {
	if len(batch.benchmarks) == 0 {
		return ErrNoMeasurement
	}
	for _, own := range batch.benchmarks {
		for i, reading := range own.readings {
			if values := own.values[reading.Metric]; len(values) > 1 {
				own.readings[i].Value = stats.Mean(values)
			}
		}
		record := own.record
		subject := record.Subject
		key := Key{[]byte(harness), []byte(subject.Model), []byte(subject.Config), []byte(subject.Engine)}
		record.Subject = Shared(f, append(key, []byte(subject.Hardware)), func() *Subject { return subject })
		record.Repeated = true
		if err := f.Add(record, own.readings...); err != nil {
			return fmt.Errorf("%s: %w", subject.Config, err)
		}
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

// Faults collects why some of a file's benchmarks cannot be used. The zero Faults is empty.
type Faults struct{ causes []string }

// Add notes a benchmark's error, unless that is nil.
func (f *Faults) Add(benchmark string, err error) {
	if err != nil {
		f.causes = append(f.causes, words.Join(": ", benchmark, err.Error()))
	}
}

// Settle reports the faults in one warning. If the file gave nothing, it returns them as its error instead.
func (f *Faults) Settle(file *File, err error) error {
	if len(f.causes) == 0 {
		return err
	}
	const shown = 3
	const remedy = "run it again, or upgrade plumbline if the harness is newer"
	count := words.Count(len(f.causes), "benchmark")
	summary := fmt.Errorf("%s cannot be read (%s); %s", count, words.Some(f.causes, shown, "; "), remedy)
	if errors.Is(err, ErrNoMeasurement) {
		return summary
	}
	file.Skip(summary)
	return err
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
