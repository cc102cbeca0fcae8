package gobench

import (
	"bytes"
	"regexp"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
)

// Events is the output of `go test -json -bench`: the text, cut into events that each have a time.
var Events = results.Format{Name: "go test -json", Recognises: recognisesEvents, Read: readEvents}

var (
	eventStart      = regexp.MustCompile(`^\s*\{.*"Action"\s*:\s*"(start|run|output)"`)
	benchmarkOutput = regexp.MustCompile(`"Output"\s*:\s*"(goos: |Benchmark)`)
)

// recognisesEvents looks past what go writes to standard error, which may come first.
func recognisesEvents(f *results.File) bool {
	if !bytes.Contains(f.Text, []byte(`"Action"`)) {
		return false
	}
	for line := range bytes.Lines(f.Text) {
		if bytes.Contains(line, []byte(`"Package"`)) && eventStart.Match(line) {
			return true
		}
	}
	return false
}

// readEvents takes the events of tests alone for no result, and no fault either, unless the file's name shows that it
// was meant for benchmarks that failed to build.
func readEvents(f *results.File) error {
	failedToBuild := f.NamedLikeResult() && bytes.Contains(f.Text, []byte("[build failed]"))
	if !benchmarkOutput.Match(f.Text) && !f.Expected() && !failedToBuild {
		return nil
	}
	var runs [][]piece       // what each package printed; the events of several may be interleaved
	open := map[string]int{} // by package, its place among those
	isEvent := func(text []byte) bool { return text[0] == '{' }
	err := f.EachLine(isEvent, func(line int, event jsontree.Value) error {
		pkg, action := event.Get("Package").Text(), event.Get("Action").Text()
		if _, isOpen := open[pkg]; !isOpen || action == "start" {
			open[pkg] = len(runs)
			runs = append(runs, []piece{{line, "date: " + event.Get("Time").Text() + "\n"}})
		}
		if action == "output" {
			runs[open[pkg]] = append(runs[open[pkg]], piece{line, event.Get("Output").Text()})
		} else if (action == "pass" || action == "fail" || action == "skip") && !event.Has("Test") {
			delete(open, pkg)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return readOutput(f, joinRuns(runs))
}

// piece is some output, which need not end its line, and the line of the file that holds it.
type piece struct {
	line int
	text string
}

// joinRuns gives the text that go would have printed. Blank lines keep it in step with the file, for messages.
func joinRuns(runs [][]piece) string {
	var output strings.Builder
	line, endsLine := 1, true
	write := func(text string) {
		output.WriteString(text)
		line += strings.Count(text, "\n")
		endsLine = strings.HasSuffix(output.String(), "\n")
	}
	for _, run := range runs {
		for _, p := range run {
			for endsLine && line < p.line {
				write("\n")
			}
			write(p.text)
		}
		if !endsLine {
			write("\n")
		}
	}
	return output.String()
}
