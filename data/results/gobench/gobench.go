// Package gobench reads the output of `go test -bench`.
// The package is the model, the benchmark the config, and the unit the metric.
package gobench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\S*[ \t]+\d+[ \t]+\S`)

// Format is Go's benchmark format.
var Format = results.Format{Name: "go test -bench", Recognises: recognises, Read: read}

func recognises(f *results.File) bool {
	if f.JSON.Exists() {
		return false
	}
	if bytes.HasPrefix(f.Text, []byte("goos: ")) || bytes.Contains(f.Text, []byte("\ngoos: ")) {
		return true
	}
	return bytes.Contains(f.Text, []byte("Benchmark")) && benchmarkLine.Match(f.Text)
}

func read(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	return readOutput(f, f.Text)
}

var failedPackage = regexp.MustCompile(`(?m)^FAIL\t(\S+)`)

// readOutput adds to a file the runs in some output of `go test -bench`, which need not be the file's own text.
func readOutput(f *results.File, output []byte) error {
	lines := linesOf(output)
	if !slices.ContainsFunc(lines, func(l line) bool { return l.kind == resultLine }) {
		return errors.New("it has no whole benchmark line; run the benchmarks again")
	}
	r := &reader{file: f, overview: overviewOf(lines)}
	var bad results.BadLines
	for _, l := range lines {
		switch l.kind {
		case configLine:
			if err := r.configure(l); err != nil {
				return results.WithRemedy(err)
			}
		case resultLine:
			bad.Add(l.number, r.addResult(l))
		case failLine:
			bad.Add(l.number, r.addFailure(l))
		case unfinishedLine:
			bad.Add(l.number, fmt.Errorf("%s has no whole result, as after a panic or in a cut-off file", l.name))
		case announceLine, unitLine:
		}
		if r.values > results.MaxRows {
			return results.ErrTooManyRows
		}
	}
	f.SkipLines(&bad)
	if f.IsTrial() { // a panic or a build error names no benchmark, and would pass for a subset
		for _, failed := range failedPackage.FindAllSubmatch(output, -1) {
			f.Skip(fmt.Errorf("the run of %s failed", failed[1]))
		}
	}
	return nil
}

// reader turns the lines of one output into records.
type reader struct {
	*overview
	file *results.File

	record                           results.Record // what the configuration lines say so far
	pkg, cpu, hardware, goos, goarch string
	pkgSection                       int  // where pkg was named
	last                             line // the last result
	values                           int  // read so far

	readings []results.Reading
}

func (r *reader) configure(l line) error {
	name, value := string(l.name), string(l.text)
	if r.file.Ignores(name) {
		return nil
	}
	switch name {
	case "date":
		return r.setDate(l)
	case "build":
		r.record.Build = value
	case "commit":
		r.record.Commit = value
	case "branch":
		r.record.Branch = value
	case "pkg":
		r.pkg = value
		r.pkgSection = l.section
	case "cpu":
		r.cpu = value
	case "hardware":
		r.hardware = value
	case "goos":
		r.goos = value
		r.setLabel(name, value)
	case "goarch":
		r.goarch = value
		r.setLabel(name, value)
	default:
		r.setLabel(name, value)
	}
	r.record.Settings = nil
	return nil
}

// setDate reads a date: line. One without digits among a package's results is a benchmark's own output, and no fault.
func (r *reader) setDate(l line) error {
	at, err := quantity.ParseTime(string(l.text), r.file.DateOrder)
	isPrinted := r.last.name != nil && r.last.section == l.section && !bytes.ContainsAny(l.text, "0123456789")
	switch {
	case err == nil || len(l.text) == 0:
		r.record.Time = at
	case !isPrinted:
		return fmt.Errorf("line %d: %w", l.number, err)
	}
	return nil
}

func (r *reader) addResult(l line) error {
	r.last = l
	record := r.recordOf(l.name)
	iterations, text := nextField(l.text)
	switch {
	case r.hasFailed(l):
		record.Failure = failedReason
	case string(iterations) == "0": // Go still writes its zeros
		record.Failure = "the benchmark was skipped or did not finish"
	}
	r.readings = r.readings[:0]
	for {
		var value, unit []byte
		value, text = nextField(text)
		unit, text = nextField(text)
		if len(unit) == 0 {
			r.values += len(r.readings)
			return r.file.Add(record, r.readings...)
		}
		number, _ := strconv.ParseFloat(string(value), 64) // the scanner has checked it
		metric := r.file.Intern(unit)
		r.readings = append(r.readings, results.Reading{Metric: metric, Value: number, Better: r.better[metric]})
	}
}

const failedReason = "the benchmark failed"

// addFailure adds a run without values, so that a failed benchmark shows as dropped and not as missing.
func (r *reader) addFailure(l line) error {
	if r.pkgSection != l.section || r.pkg == "" {
		return nil // Go had not yet named the package
	}
	if r.last.section == l.section && bytes.HasPrefix(r.last.name, []byte(string(l.name)+"/")) {
		return nil // it only holds sub-benchmarks
	}
	record := r.recordOf(l.name)
	record.Failure = failedReason
	return r.file.Add(record)
}

func (r *reader) recordOf(name []byte) results.Record {
	if r.record.Settings == nil {
		r.record.Settings = r.settings()
	}
	record := r.record
	record.Subject = r.subject(name)
	return record
}

func (r *reader) subject(written []byte) *results.Subject {
	hardware := cmp.Or(r.hardware, r.cpu)
	key := results.Key{[]byte("go"), []byte(r.pkg), written, []byte(r.procs), []byte(r.maybeProcs), []byte(hardware)}
	return results.Shared(r.file, key, func() *results.Subject {
		full := string(written)
		short := strings.TrimSuffix(full, r.maybeProcs)
		bare := func(name string) string { return strings.TrimPrefix(name, "Benchmark") }
		aliases := []string{full, bare(short), bare(full)}
		if r.procs != r.maybeProcs {
			aliases = []string{bare(full), short, bare(short)}
		}
		return &results.Subject{
			Model:       cmp.Or(r.pkg, results.DefaultName),
			Config:      strings.TrimSuffix(full, r.procs),
			Aliases:     aliases,
			Hardware:    hardware,
			IsProcessor: r.hardware == "",
			ZeroIsValid: zeroIsValid,
		}
	})
}

// zeroIsValid is true of all but time and speed: Go writes values only for a benchmark that ran to its end.
func zeroIsValid(metric string) bool {
	name := strings.Join(quantity.Words(metric), " ")
	return name != "ns per op" && name != "mb per s"
}

func (r *reader) settings() *model.Settings {
	key := results.Key{[]byte("go"), []byte(r.maybeProcs), []byte(r.goos), []byte(r.goarch)}
	return results.Shared(r.file, key, func() *model.Settings {
		procs := cmp.Or(strings.TrimPrefix(r.maybeProcs, "-"), "1")
		return &model.Settings{Values: map[string]string{"GOMAXPROCS": procs, "goos": r.goos, "goarch": r.goarch}}
	})
}
