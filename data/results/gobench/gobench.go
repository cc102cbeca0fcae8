// Package gobench reads the output of `go test -bench`.
// The package is the model, the benchmark the config, and the unit the metric.
package gobench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

var (
	benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\S*[ \t]+\d+[ \t]+\S`)
	failedLine    = regexp.MustCompile(`--- FAIL: Benchmark(\S+)`)
	procsSuffix   = regexp.MustCompile(`-\d+$`)
)

// Format is Go's benchmark format.
type Format struct{}

// Recognises implements results.Format.
func (Format) Recognises(f *results.File) bool {
	if f.JSON.Exists() {
		return false
	}
	if bytes.HasPrefix(f.Text, []byte("goos: ")) || bytes.Contains(f.Text, []byte("\ngoos: ")) {
		return true
	}
	return bytes.Contains(f.Text, []byte("Benchmark")) && benchmarkLine.Match(f.Text)
}

// Read implements results.Format.
func (Format) Read(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	procs, values := survey(f.Text)
	switch {
	case values == 0:
		return errors.New("it has no whole benchmark line; run the benchmarks again")
	case values > results.MaxRows:
		return results.ErrTooManyRows
	}
	o := &output{file: f, procs: procs, failed: map[string]bool{}}
	for _, match := range failedLine.FindAllSubmatch(f.Text, -1) {
		o.failed[strings.TrimSuffix(string(match[1]), procs)] = true
	}
	return o.read()
}

// survey counts the values, and returns the -GOMAXPROCS suffix if every benchmark has
// the same one. Where they differ, as with -cpu 1,2,4, the suffix is part of the name.
func survey(text []byte) (procs string, values int) {
	lines := benchfmt.NewReader(bytes.NewReader(text), "")
	for lines.Scan() {
		line, isResult := lines.Result().(*benchfmt.Result)
		if !isResult {
			continue
		}
		suffix := string(procsSuffix.Find(line.Name))
		if values == 0 {
			procs = suffix
		} else if suffix != procs {
			procs = ""
		}
		values += len(line.Values)
	}
	return procs, values
}

// output is one file of benchmarks, while it is read.
type output struct {
	file   *results.File
	procs  string          // the suffix that all its benchmarks share, as "-8"
	failed map[string]bool // by name, without that suffix
	date   string          // the last date: line
	time   time.Time       // and what it says
}

func (o *output) read() error {
	var bad results.BadLines
	lines := benchfmt.NewReader(bytes.NewReader(o.file.Text), o.file.Name)
	for lines.Scan() {
		switch line := lines.Result().(type) {
		case *benchfmt.SyntaxError:
			bad.Add(line.Line, errors.New(line.Msg))
		case *benchfmt.Result:
			if err := o.setDate(line.GetConfig("date")); err != nil {
				return results.WithRemedy(err)
			}
			_, number := line.Pos()
			bad.Add(number, o.add(line))
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%w; remove the overlong line", err)
	}
	o.file.SkipLines(&bad)
	return nil
}

func (o *output) setDate(date string) (err error) {
	if date != o.date {
		o.date = date
		o.time, err = quantity.ParseTime(date, o.file.DateOrder)
	}
	return err
}

func (o *output) add(line *benchfmt.Result) error {
	name := strings.TrimSuffix(line.Name.String(), o.procs)
	record := results.Record{
		Subject:  o.subject(line, name),
		Time:     o.time,
		Build:    line.GetConfig("build"),
		Commit:   line.GetConfig("commit"),
		Settings: o.settings(line),
		Repeated: true,
	}
	if o.failed[name] {
		record.Failure = "the benchmark failed"
	}
	readings := make([]results.Reading, len(line.Values))
	for i, value := range line.Values {
		readings[i] = asWritten(value)
	}
	return o.file.Add(record, readings...)
}

// asWritten undoes benchfmt's conversion of ns/op to sec/op and the like.
func asWritten(value benchfmt.Value) results.Reading {
	if value.OrigUnit != "" {
		return results.Reading{Metric: value.OrigUnit, Value: value.OrigValue}
	}
	return results.Reading{Metric: value.Unit, Value: value.Value}
}

func (o *output) subject(line *benchfmt.Result, name string) *results.Subject {
	pkg := line.GetConfig("pkg")
	hardware := strings.TrimSpace(cmp.Or(line.GetConfig("hardware"), line.GetConfig("cpu")))
	key := results.Key{[]byte("go"), []byte(pkg), line.Name.Full(), []byte(o.procs), []byte(hardware)}
	return results.Shared(o.file, key, func() *results.Subject {
		return &results.Subject{
			Model:    cmp.Or(strings.TrimSpace(pkg), results.DefaultName),
			Config:   "Benchmark" + name,
			Aliases:  []string{"Benchmark" + name + o.procs, name, name + o.procs},
			Hardware: hardware,
		}
	})
}

func (o *output) settings(line *benchfmt.Result) *model.Settings {
	goos, goarch := line.GetConfig("goos"), line.GetConfig("goarch")
	key := results.Key{[]byte("go"), []byte(o.procs), []byte(goos), []byte(goarch)}
	return results.Shared(o.file, key, func() *model.Settings {
		procs := cmp.Or(strings.TrimPrefix(o.procs, "-"), "1")
		return &model.Settings{Values: map[string]string{"GOMAXPROCS": procs, "goos": goos, "goarch": goarch}}
	})
}
