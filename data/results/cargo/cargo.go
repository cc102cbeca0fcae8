// Package cargo reads the output of `cargo bench`: the bench: lines of Rust's own harness, and criterion's text.
// The benchmark is the config.
package cargo

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/results"
)

// Format is the text that `cargo bench` prints.
var Format = results.Format{Name: "cargo bench", Recognises: recognises, Read: read}

var (
	// marks are cheap to look for, which matters in a folder of large logs.
	marks = [][]byte{[]byte("bench: "), []byte("time:   ["), []byte(": Warming up for ")}
	// telling matches a line that only these harnesses write.
	telling = regexp.MustCompile(`^test .+ \.\.\. bench:( |$)|^bench: +[\d,.]+ ns/iter \(\+/- |` +
		`time:   \[([\d.]+ +\S+ +){2}[\d.]+ +\S+\]$|^Benchmarking .+: Warming up for [\d.]+ +\S+$`)
	// quoting are the extensions of documents and sources, which may quote an output.
	quoting = strings.Fields(".md .rst .adoc .html .rs .go .py .js .ts .sh .toml .yml .yaml")
)

func recognises(f *results.File) bool {
	if f.JSON.Exists() || f.HasExtension(quoting...) && !f.NamedByUser() || !hasMark(f.Text) {
		return false
	}
	for line := range bytes.Lines(f.Text) {
		if hasMark(line) && telling.MatchString(visible(string(line))) {
			return true
		}
	}
	return false
}

func hasMark(text []byte) bool {
	return slices.ContainsFunc(marks, func(mark []byte) bool { return bytes.Contains(text, mark) })
}

func read(f *results.File) error {
	if err := f.CheckLength(); err != nil {
		return err
	}
	s := scanner{file: f, hashes: map[string][]string{}}
	for line := range strings.Lines(string(f.Text)) {
		s.scan(visible(line))
	}
	s.giveUpWaiting()
	return addRuns(f.NewBatch(), s.found)
}

// addRuns adds the program's name to a benchmark's only where several programs have a benchmark of that name.
// Cargo prints the program to standard error, and a series must not depend on whether that was saved.
func addRuns(batch *results.Batch, found []benchmark) error {
	programs := map[string]string{}
	isShared := map[string]bool{}
	for _, b := range found {
		if program, seen := programs[b.name]; seen && program != b.program {
			isShared[b.name] = true
		}
		programs[b.name] = b.program
	}
	for _, b := range found {
		subject := results.Subject{Config: b.name}
		if isShared[b.name] {
			subject.Config += " (" + b.program + ")"
		}
		if b.program == "" { // nothing says that two of one name are of one program
			subject.Config = batch.Distinct("", subject.Config)
		}
		batch.Add(subject, results.Record{Failure: b.failure}, b.readings...)
	}
	return batch.Close()
}

var (
	colourCode = regexp.MustCompile(`\x1b(\[[0-9;?]*[A-Za-z]|\(B)|\x0f`)
	logTime    = regexp.MustCompile(`^\d{4}-\d\d-\d\dT[\d:.]+Z `) // as GitHub Actions puts before each line
)

// visible is a line as a terminal shows it: without colours, and without the progress that it overwrote.
func visible(line string) string {
	line = strings.TrimRight(line, "\r\n")
	line = line[len(logTime.FindString(line)):]
	line = line[strings.LastIndexByte(line, '\r')+1:]
	return strings.TrimSpace(colourCode.ReplaceAllString(line, ""))
}
