// Package gobench reads the output of `go test -bench`.
// The package is the model, the benchmark the config, and the unit the metric.
package gobench

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"plumbline/data/meaning"
	"plumbline/data/results"
	"plumbline/model"
	"plumbline/model/quantity"
)

// Format is Go's benchmark format.
var Format = results.Format{Name: "go test -bench", Recognises: recognises, Read: read}

var (
	benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\S*[ \t]+\d+[ \t]+\S`)
	failedPackage = regexp.MustCompile(`(?m)^FAIL\t(\S+)`)
)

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
	return readOutput(f, string(f.Text))
}

// reader turns the lines of one output into records. It clones the texts that it keeps, so that the output is freed.
type reader struct {
	*output
	file *results.File
	// procs is the CPU suffix that all the benchmarks share, as "-8". maybeProcs may also be the sub-benchmarks' own.
	procs, maybeProcs string

	config     map[string]string // what the configuration lines say so far
	record     results.Record    // the same; without Settings if it is out of date
	pkgSection int               // where the package was named
	last       line              // the last result
	readings   []results.Reading
}

// outputs lets one file after another be scanned in the same memory.
var outputs = sync.Pool{New: func() any { return &output{} }}

// readOutput adds to a file the runs in some output of `go test -bench`, which need not be the file's own text.
func readOutput(f *results.File, text string) error {
	scanned := outputs.Get().(*output).scan(text)
	defer outputs.Put(scanned)
	r := &reader{output: scanned, file: f, config: map[string]string{}}
	if !slices.ContainsFunc(r.lines, func(l line) bool { return l.kind == resultLine }) {
		return errors.New("it has no whole benchmark line; run the benchmarks again")
	}
	r.procs, r.maybeProcs = r.suffixes.certain(), r.suffixes.possible()
	for _, l := range r.lines {
		switch l.kind {
		case configLine:
			if err := r.configure(l); err != nil {
				return fmt.Errorf("line %d: %w", l.number, err)
			}
		case resultLine:
			f.SkipLine(l.number, r.addResult(l))
		case failLine:
			f.SkipLine(l.number, r.addFailure(l))
		case unfinishedLine:
			f.SkipLine(l.number, fmt.Errorf("%s has no whole result, as after a panic or in a cut-off file", l.name))
		}
	}
	if f.IsTrial { // a panic or a build error names no benchmark, and would pass for a subset
		for _, failed := range failedPackage.FindAllStringSubmatch(text, -1) {
			f.Skip(fmt.Errorf("the run of %s failed", failed[1]))
		}
	}
	return nil
}

// ownKeys are the configuration lines that say what ran. Any other is a label.
var ownKeys = []string{"build", "commit", "branch", "pkg", "cpu", "hardware"}

func (r *reader) configure(l line) error {
	const mostKeys = 32 // bounds what a benchmark that prints lines such as "key: value" can cost
	_, isKnown := r.config[l.name]
	switch {
	case r.file.Ignores(l.name):
	case l.name == "date":
		return r.setDate(l)
	case isKnown || slices.Contains(ownKeys, l.name) || len(r.config) < mostKeys && !meaning.IsRemark(l.name):
		r.config[strings.Clone(l.name)] = strings.Clone(l.text)
		r.record.Settings = nil
		if l.name == "pkg" {
			r.pkgSection = l.section
		}
	}
	return nil
}

// setDate reads a date: line. One without digits among a package's results is a benchmark's own output, and no fault.
func (r *reader) setDate(l line) error {
	at, err := quantity.ParseTime(l.text, r.file.DateOrder)
	isPrinted := r.last.name != "" && r.last.section == l.section && !strings.ContainsAny(l.text, "0123456789")
	switch {
	case err == nil || l.text == "":
		r.record.Time = at
	case !isPrinted:
		return err
	}
	return nil
}

func (r *reader) addResult(l line) error {
	r.last = l
	record := r.recordOf(l.name)
	// Go names a failed benchmark without its suffix if its very first iteration fails.
	short := strings.TrimSuffix(l.name, r.maybeProcs)
	switch {
	case r.failed[benchmark{l.section, l.name}] || r.failed[benchmark{l.section, short}]:
		record.Failure = results.BenchmarkFailed
	case l.text == "0": // Go still writes its zeros
		record.Failure = "the benchmark was skipped or did not finish"
	}
	r.readings = r.readings[:0]
	for _, v := range l.values {
		metric := r.file.Intern([]byte(v.unit))
		r.readings = append(r.readings, results.Reading{Metric: metric, Value: v.number, Better: r.better[metric]})
	}
	return r.file.Add(record, r.readings...)
}

// addFailure adds a run without values, so that a failed benchmark shows as dropped and not as missing.
func (r *reader) addFailure(l line) error {
	isPackageUnknown := r.pkgSection != l.section || r.config["pkg"] == ""
	holdsOthers := r.last.section == l.section && strings.HasPrefix(r.last.name, l.name+"/")
	if isPackageUnknown || holdsOthers {
		return nil
	}
	record := r.recordOf(l.name)
	record.Failure = results.BenchmarkFailed
	return r.file.Add(record)
}

func (r *reader) recordOf(name string) results.Record {
	if r.record.Settings == nil {
		r.record.Build, r.record.Commit, r.record.Branch = r.config["build"], r.config["commit"], r.config["branch"]
		r.record.Settings, r.record.Labels = r.settings(), &model.Labels{}
		for _, key := range slices.Sorted(maps.Keys(r.config)) {
			if !slices.Contains(ownKeys, key) {
				*r.record.Labels = append(*r.record.Labels, model.Label{Name: key, Value: r.config[key]})
			}
		}
	}
	record := r.record
	record.Subject = r.subject(name)
	return record
}

func (r *reader) subject(name string) *results.Subject {
	pkg, hardware := r.config["pkg"], cmp.Or(r.config["hardware"], r.config["cpu"])
	key := results.Key{[]byte("go"), []byte(pkg), []byte(name), []byte(r.procs), []byte(r.maybeProcs), []byte(hardware)}
	return results.Shared(r.file, key, func() *results.Subject {
		full := strings.Clone(name)
		short := strings.TrimSuffix(full, r.maybeProcs)
		bare := func(name string) string { return strings.TrimPrefix(name, "Benchmark") }
		aliases := []string{full, bare(short), bare(full)}
		if r.procs != r.maybeProcs {
			aliases = []string{bare(full), short, bare(short)}
		}
		return &results.Subject{
			Model:       cmp.Or(pkg, results.DefaultName),
			Config:      strings.TrimSuffix(full, r.procs),
			Aliases:     aliases,
			Hardware:    hardware,
			IsProcessor: r.config["hardware"] == "",
			ZeroIsValid: zeroIsValid,
		}
	})
}

// zeroIsValid is true of all but time and speed: Go writes values only for a benchmark that ran to its end.
func zeroIsValid(metric string) bool {
	name := quantity.Fold(metric)
	return name != "ns_per_op" && name != "mb_per_s"
}

func (r *reader) settings() *model.Settings {
	goos, goarch := r.config["goos"], r.config["goarch"]
	key := results.Key{[]byte("go"), []byte(r.maybeProcs), []byte(goos), []byte(goarch)}
	return results.Shared(r.file, key, func() *model.Settings {
		procs := cmp.Or(strings.TrimPrefix(r.maybeProcs, "-"), "1")
		return &model.Settings{Values: map[string]string{"GOMAXPROCS": procs, "goos": goos, "goarch": goarch}}
	})
}
