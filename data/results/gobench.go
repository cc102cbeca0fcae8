package results

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"plumbline/model"
	"plumbline/model/quantity"
)

var (
	benchmarkLine = regexp.MustCompile(`(?m)^Benchmark\S*[ \t]+\d+[ \t]+\S`)
	failedLine    = regexp.MustCompile(`--- FAIL: Benchmark(\S+)`)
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
	procs, values := surveyBenchmarks(s.text)
	switch {
	case values == 0:
		return errors.New("it has no whole benchmark line; run the benchmarks again")
	case values > MaxRows:
		return errTooManyRows
	}
	failed := map[string]bool{}
	for _, match := range failedLine.FindAllSubmatch(s.text, -1) {
		failed[strings.TrimSuffix(string(match[1]), procs)] = true
	}
	var bad badLines
	var at time.Time
	date := ""
	reader := benchfmt.NewReader(bytes.NewReader(s.text), s.name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			bad.add(record.Line, errors.New(record.Msg))
		case *benchfmt.Result:
			if stated := record.GetConfig("date"); stated != date {
				var err error
				if at, err = quantity.ParseTime(stated, s.DateOrder); err != nil {
					return withRemedy(err)
				}
				date = stated
			}
			_, line := record.Pos()
			bad.add(line, s.benchmark(record, procs, at, failed))
		}
	}
	if err := reader.Err(); err != nil {
		return fmt.Errorf("%w; remove the overlong line", err)
	}
	bad.report(s)
	return nil
}

// surveyBenchmarks counts the values, and returns the -GOMAXPROCS suffix if every benchmark has
// the same one. Where they differ, as with -cpu 1,2,4, the suffix is part of the name.
func surveyBenchmarks(text []byte) (procs string, values int) {
	for reader := benchfmt.NewReader(bytes.NewReader(text), ""); reader.Scan(); {
		if line, isResult := reader.Result().(*benchfmt.Result); isResult {
			if suffix := string(procsSuffix.Find(line.Name)); values == 0 {
				procs = suffix
			} else if suffix != procs {
				procs = ""
			}
			values += len(line.Values)
		}
	}
	return procs, values
}

func (s *source) benchmark(line *benchfmt.Result, procs string, at time.Time, failed map[string]bool) error {
	result := &Result{Run: model.Run{Repeated: true}, stated: newOrigin(line.GetConfig("build"), line.GetConfig("commit"), "")}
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
	if failed[name] {
		result.Failure = "the benchmark failed"
	}
	pkg, hardware := line.GetConfig("pkg"), strings.TrimSpace(cmp.Or(line.GetConfig("hardware"), line.GetConfig("cpu")))
	result.Subject = s.subject(s.startKey("go", []byte(pkg), line.Name.Full(), []byte(procs), []byte(hardware)), func() *Subject {
		return &Subject{
			Model:    cmp.Or(strings.TrimSpace(pkg), defaultName),
			Config:   "Benchmark" + name,
			Aliases:  []string{"Benchmark" + name + procs, name, name + procs},
			Hardware: hardware,
		}
	})
	goos, goarch := line.GetConfig("goos"), line.GetConfig("goarch")
	key := string(s.startKey("go", []byte(procs), []byte(goos), []byte(goarch)))
	if s.settings[key] == nil {
		s.settings[key] = &model.Settings{Values: map[string]string{"GOMAXPROCS": cmp.Or(strings.TrimPrefix(procs, "-"), "1"), "goos": goos, "goarch": goarch}}
	}
	result.Settings = s.settings[key]
	s.add(result, at)
	return nil
}
