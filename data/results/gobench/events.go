package gobench

import (
	"bytes"
	"errors"
	"regexp"
	"strings"

	"plumbline/data/jsontree"
	"plumbline/data/results"
	"plumbline/data/textfile"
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

// readEvents takes the events of tests alone for no result, and no fault either.
func readEvents(f *results.File) error {
	if !benchmarkOutput.Match(f.Text) && !f.Expected() && !failedToBuild(f) {
		return nil
	}
	if err := f.CheckLength(); err != nil {
		return err
	}
	var bad results.BadLines
	output := joinRuns(packageRunsOf(f.Text, &bad))
	f.SkipLines(&bad)
	return readOutput(f, output)
}

// failedToBuild is true of what was meant for benchmarks, as its name shows, and never came to run them.
func failedToBuild(f *results.File) bool {
	return f.NamedLikeResult() && bytes.Contains(f.Text, []byte("[build failed]"))
}

// packageRun is what one package printed. The events of several may be interleaved.
type packageRun struct{ pieces []piece }

// piece is some output, which need not end its line, and the line of the file that holds it.
type piece struct {
	line int
	text string
}

func packageRunsOf(text []byte, bad *results.BadLines) []*packageRun {
	var runs []*packageRun
	var parser jsontree.Parser
	open := map[string]*packageRun{}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) {
			continue
		}
		event, err := parser.Parse(line)
		if fault, ok := errors.AsType[*textfile.Fault](err); ok {
			bad.Add(number, errors.New(fault.Cause))
			continue
		}
		pkg := event.Get("Package").Text()
		action := event.Get("Action").Text()
		if open[pkg] == nil || action == "start" {
			open[pkg] = &packageRun{[]piece{{number, "date: " + event.Get("Time").Text() + "\n"}}}
			runs = append(runs, open[pkg])
		}
		if action == "output" {
			open[pkg].pieces = append(open[pkg].pieces, piece{number, event.Get("Output").Text()})
		} else if (action == "pass" || action == "fail" || action == "skip") && !event.Has("Test") {
			delete(open, pkg)
		}
	}
	return runs
}

// joinRuns gives the text that go would have printed. Blank lines keep it in step with the file, for messages.
func joinRuns(runs []*packageRun) []byte {
	var output []byte
	line := 1
	write := func(text string) {
		output = append(output, text...)
		line += strings.Count(text, "\n")
	}
	endsLine := func() bool { return len(output) == 0 || output[len(output)-1] == '\n' }
	for _, run := range runs {
		for _, p := range run.pieces {
			for endsLine() && line < p.line {
				write("\n")
			}
			write(p.text)
		}
		if !endsLine() {
			write("\n")
		}
	}
	return output
}
