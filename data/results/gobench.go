package results

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"plumbline/model"
	"plumbline/model/quantity"
)

var (
	benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\S*[ \t]+\d+[ \t]+\S`)
	procsSuffix   = regexp.MustCompile(`-\d+$`)
)

func looksLikeGoBench(text []byte) bool {
	return bytes.Contains(text, []byte("Benchmark")) && benchmarkLine.Match(text) ||
		bytes.HasPrefix(text, []byte("goos: ")) || bytes.Contains(text, []byte("\ngoos: "))
}

// readGoBench reads `go test -bench` output: the package is the model, the benchmark the config, the unit the metric.
func readGoBench(s *source) error {
	if s.json.Exists() || !looksLikeGoBench(s.text) {
		return errOtherFormat
	}
	if err := checkLines(s.text); err != nil {
		return err
	}
	var bad badLines
	var lines []*benchfmt.Result
	reader := benchfmt.NewReader(bytes.NewReader(s.text), s.name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.Result:
			lines = append(lines, record.Clone())
		case *benchfmt.SyntaxError:
			bad.add(record.Line, fmt.Errorf("%s", record.Msg))
		}
	}
	if err := reader.Err(); err != nil {
		return fmt.Errorf("%w; remove the overlong line", err)
	}
	if len(lines) == 0 {
		return fmt.Errorf("it has no whole benchmark line; run the benchmarks again")
	}
	procs := sharedProcs(lines)
	for _, line := range lines {
		var at time.Time
		if date := line.GetConfig("date"); date != "" {
			var err error
			if at, err = quantity.ParseTime(date, s.DateOrder); err != nil {
				return withRemedy(err)
			}
		}
		if err := s.benchmark(line, procs, at); err != nil {
			_, number := line.Pos()
			bad.add(number, err)
		}
	}
	bad.report(s)
	return nil
}

// sharedProcs returns the -GOMAXPROCS suffix if every benchmark has the same one.
// Where they differ, as with -cpu 1,2,4, the suffix is part of the name.
func sharedProcs(lines []*benchfmt.Result) string {
	suffix := procsSuffix.FindString(lines[0].Name.String())
	if slices.ContainsFunc(lines, func(line *benchfmt.Result) bool { return procsSuffix.FindString(line.Name.String()) != suffix }) {
		return ""
	}
	return suffix
}

func (s *source) benchmark(line *benchfmt.Result, procs string, at time.Time) error {
	result := &Result{Run: model.Run{Repeated: true}, stated: model.Night{Build: line.GetConfig("build"), Commit: line.GetConfig("commit")}}
	for _, value := range line.Values {
		if value.OrigUnit != "" {
			value.Value, value.Unit = value.OrigValue, value.OrigUnit
		}
		s.addReading([]byte(value.Unit), value.Value)
	}
	if err := s.takeReadings(&result.Run); err != nil {
		return err
	}
	name := strings.TrimSuffix(line.Name.String(), procs)
	pkg, hardware := line.GetConfig("pkg"), strings.TrimSpace(cmp.Or(line.GetConfig("hardware"), line.GetConfig("cpu")))
	result.Subject = s.subject(s.startKey("go", []byte(pkg), line.Name.Full(), []byte(procs), []byte(hardware)), func() *Subject {
		return &Subject{
			Model:    cmp.Or(strings.TrimSpace(pkg), defaultName),
			Config:   "Benchmark" + name,
			Aliases:  []string{"Benchmark" + name + procs, name, name + procs},
			Hardware: hardware,
		}
	})
	result.Settings = &model.Settings{Values: map[string]string{
		"GOMAXPROCS": cmp.Or(strings.TrimPrefix(procs, "-"), "1"), "goos": line.GetConfig("goos"), "goarch": line.GetConfig("goarch"),
	}}
	s.add(result, at)
	return nil
}
