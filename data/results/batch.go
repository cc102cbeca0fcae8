package results

import (
	"cmp"
	"fmt"
	"strings"

	"plumbline/model"
	"plumbline/model/stats"
	"plumbline/model/words"
)

// Batch gathers what one start of a harness measured, so that a benchmark's repetitions become one run.
type Batch struct {
	file   *File
	added  bool     // some run has reached the file
	faults []string // why some benchmarks cannot be used

	benchmarks []*repetitions
	bySubject  map[*Subject]*repetitions
	seen       map[[2]string]int // by scope and name
}

// NewBatch returns an empty batch, whose Close adds its runs to the file.
func (f *File) NewBatch() *Batch {
	return &Batch{file: f, bySubject: map[*Subject]*repetitions{}, seen: map[[2]string]int{}}
}

// repetitions are all that a batch has of one benchmark.
type repetitions struct {
	record   Record
	readings []Reading
}

// BenchmarkFailed is the Failure of a benchmark that its harness says has failed.
const BenchmarkFailed = "the benchmark failed"

// Add takes one repetition of a subject, with the rest of its record. One that failed fails the run.
func (b *Batch) Add(subject Subject, record Record, readings ...Reading) {
	subject.Config = strings.TrimSpace(subject.Config)
	if subject.IsProcessor && b.file.Ignores("cpu") {
		subject.Hardware = ""
	}
	record.Subject = b.file.Share(subject)
	own := b.bySubject[record.Subject]
	if own == nil {
		own = &repetitions{record: record}
		b.bySubject[record.Subject] = own
		b.benchmarks = append(b.benchmarks, own)
	}
	own.record.Failure = cmp.Or(own.record.Failure, record.Failure)
	own.readings = append(own.readings, readings...)
}

// Distinct returns a name, with " #2" or the like if it was asked for before. It is for a harness that writes
// each benchmark once, where two of one name differ in something that the file does not show.
func (b *Batch) Distinct(scope, name string) string {
	key := [2]string{scope, name}
	b.seen[key]++
	return Numbered(name, b.seen[key])
}

// Numbered names the nth of several things of one name, counted from 1: "sort", and then "sort #2".
func Numbered(name string, n int) string {
	if n > 1 {
		return fmt.Sprintf("%s #%d", name, n)
	}
	return name
}

// Skip notes why a benchmark cannot be used, unless the cause is nil.
func (b *Batch) Skip(benchmark string, cause error) {
	if cause != nil {
		b.faults = append(b.faults, words.Join(": ", benchmark, cause.Error()))
	}
}

// Flush adds a run for each benchmark, with the mean of its repetitions. The batch can then take the harness's
// next start, as in a file that holds a history.
func (b *Batch) Flush() {
	for _, own := range b.benchmarks {
		var means []Reading
		for _, repeated := range model.GroupBy(own.readings, func(r Reading) string { return r.Metric }) {
			means = append(means, meanOf(repeated))
		}
		b.Skip(own.record.Subject.Config, b.file.Add(own.record, means...))
		b.added = true
	}
	b.benchmarks = nil
	clear(b.bySubject)
	clear(b.seen)
}

func meanOf(repeated []Reading) Reading {
	mean := repeated[0]
	if len(repeated) > 1 {
		var values []float64
		for _, reading := range repeated {
			values = append(values, reading.Value)
		}
		mean.Value = stats.Mean(values)
	}
	return mean
}

// Close flushes the batch, and names the skipped benchmarks in one warning. To have given no run is an error.
func (b *Batch) Close() error {
	const unreadable = "%s cannot be read (%s); run it again, or upgrade plumbline if the harness is newer"
	b.Flush()
	if len(b.faults) > 0 {
		b.file.Skip(fmt.Errorf(unreadable, words.Count(len(b.faults), "benchmark"), words.Some(b.faults, 3, "; ")))
	} else if !b.added {
		return errNoMeasurement
	}
	return nil
}
