package gobench

import (
	"bytes"
	"regexp"
	"strconv"
)

// lineKind is what a line of Go's output says.
type lineKind int

const (
	resultLine     lineKind = iota // name is the benchmark, and text its iterations, values and units
	unfinishedLine                 // name is a benchmark that began, and has no result
	failLine                       // name is a benchmark that failed
	announceLine                   // name is a benchmark, without its CPU suffix, that -v says will run
	configLine                     // name is the key, and text the value
	unitLine                       // name is the unit, and text its properties
)

// line is one thing that the output says. Its slices point into the output.
type line struct {
	kind       lineKind
	number     int
	section    int // counts the packages' runs
	name, text []byte
}

var (
	// Go puts a tab after a name, and after the iterations. What a benchmark prints may come before either.
	paddedName    = regexp.MustCompile(`Benchmark\S* *\t`)
	ownResult     = regexp.MustCompile(`(?m)^ *\d+\t *[\d.]+ ns/op`)
	printedResult = regexp.MustCompile(`\d+(?:\t *[-+\d.eNaInf]+ \S+)+\s*$|^\s*\d+\s+[\d.]+ ns/op.*`)
)

// scanner tells Go's own lines from what the benchmarks print between and within them.
type scanner struct {
	lines   []line // what the output has said so far
	rest    []byte // the output after the current line
	number  int
	section int
	pkg     []byte // of this section
	whole   bool   // the section has Go's own header and last line, so it has one package and one CPU
	begun   bool   // a benchmark of this section has begun
	waiting line   // a benchmark whose name was written, and whose result is still to come
}

// linesOf lists what the output says, in order.
func linesOf(output []byte) []line {
	const configLines = 16
	s := &scanner{rest: output, lines: make([]line, 0, bytes.Count(output, []byte("\nBenchmark"))+configLines)}
	for len(s.rest) > 0 {
		var text []byte
		text, s.rest, _ = bytes.Cut(s.rest, []byte("\n"))
		s.number++
		s.scan(bytes.TrimRight(text, "\r"))
	}
	s.giveUpWaiting()
	return s.lines
}

func (s *scanner) emit(kind lineKind, name, text []byte) {
	s.lines = append(s.lines, line{kind: kind, number: s.number, section: s.section, name: name, text: text})
}

func (s *scanner) giveUpWaiting() {
	if s.waiting.name != nil {
		s.lines = append(s.lines, s.waiting)
		s.waiting = line{}
	}
}

func hasPrefix(text []byte, prefix string) bool { return bytes.HasPrefix(text, []byte(prefix)) }

func (s *scanner) scan(text []byte) {
	if at := bytes.Index(text, []byte("--- FAIL: Benchmark")); at >= 0 {
		name, _ := nextField(text[at+len("--- FAIL: "):])
		if bytes.Equal(name, s.waiting.name) {
			s.waiting = line{}
		}
		s.emit(failLine, name, nil)
		return
	}
	switch {
	case hasPrefix(text, "Benchmark") && s.scanBenchmark(text):
	case s.waiting.name != nil && s.scanPrinted(text):
	case hasPrefix(text, "ok  ") || hasPrefix(text, "ok \t") || hasPrefix(text, "FAIL\t"):
		s.endSection()
	case hasPrefix(text, "Unit "):
		unit, properties := nextField(text[len("Unit "):])
		s.emit(unitLine, unit, properties)
	case hasPrefix(text, "    "): // what b.Log wrote
	default:
		if at := indexOfName(text); at > 0 {
			s.scanBenchmark(text[at:])
		} else {
			s.scanConfig(text)
		}
	}
}

// indexOfName finds a benchmark's name after text that was printed without a line break; -1 if there is none.
func indexOfName(text []byte) int {
	if bytes.Contains(text, []byte("Benchmark")) {
		if span := paddedName.FindIndex(text); span != nil {
			return span[0]
		}
	}
	return -1
}

// scanBenchmark takes a line that starts like a benchmark's name, and reports whether it is one of Go's.
func (s *scanner) scanBenchmark(text []byte) bool {
	name, after := nextField(text)
	padded := hasPrefix(bytes.TrimLeft(after, " "), "\t")
	iterations, _ := nextField(after)
	switch {
	case len(after) == 0 && s.waiting.name == nil:
		s.begun = true
		s.emit(announceLine, name, nil)
		return true
	case !padded && !isDigits(iterations):
		return false
	}
	s.giveUpWaiting()
	s.begun = true
	// Go puts a tab after the iterations, so after its padding "100 4950 true" is something that the benchmark printed.
	lacksTab := padded && bytes.Count(after, []byte("\t")) == 1
	isPrinted := lacksTab && (!bytes.Contains(after, []byte("/")) || s.ownResultFollows())
	if !isPrinted && isResult(after) {
		s.emit(resultLine, name, after)
		return true
	}
	s.waiting = line{kind: unfinishedLine, number: s.number, section: s.section, name: name}
	s.scanPrinted(after)
	return true
}

// scanPrinted looks for the awaited result at the end of a line.
func (s *scanner) scanPrinted(text []byte) bool {
	result := printedResult.Find(text)
	if !isResult(result) || !bytes.Contains(bytes.TrimSpace(result), []byte("\t")) && s.ownResultFollows() {
		return false
	}
	s.emit(resultLine, s.waiting.name, result)
	s.waiting = line{}
	return true
}

// ownResultFollows reports whether Go's own result, with its tabs, starts a line before the next benchmark.
func (s *scanner) ownResultFollows() bool {
	const mostLookahead = 1 << 12
	ahead := s.rest[:min(len(s.rest), mostLookahead)]
	ahead, _, _ = bytes.Cut(ahead, []byte("Benchmark"))
	return ownResult.Match(ahead)
}

func (s *scanner) scanConfig(text []byte) {
	key, value, isConfig := bytes.Cut(text, []byte(":"))
	if !isConfig || hasPrefix(key, "--- ") || len(value) > 0 && value[0] != ' ' && value[0] != '\t' {
		return
	}
	value = bytes.TrimSpace(value)
	switch name := string(key); {
	case name == "goos" && (s.pkg != nil || s.waiting.name != nil):
		s.endSection()
	case s.waiting.name != nil, s.whole && s.begun && (name == "pkg" || name == "cpu"):
		return // a benchmark printed it
	case name == "pkg":
		if s.pkg != nil {
			s.endSection()
		}
		s.pkg = value
		s.whole = s.endsAs(value)
	}
	s.emit(configLine, key, value)
}

// endsAs reports whether `go test` closes the current section with that package's name.
func (s *scanner) endsAs(pkg []byte) bool {
	const mostLookahead = 1 << 20 // keeps a file of many pkg: lines from taking quadratic time
	section, _, _ := bytes.Cut(s.rest[:min(len(s.rest), mostLookahead)], []byte("\ngoos: "))
	return bytes.Contains(section, []byte("\t"+string(pkg)+"\t"))
}

func (s *scanner) endSection() {
	s.giveUpWaiting()
	s.section++
	s.pkg = nil
	s.whole = false
	s.begun = false
}

// isResult reports whether text is a number of iterations, and then pairs of a value and a unit.
func isResult(text []byte) bool {
	iterations, text := nextField(text)
	if !isDigits(iterations) {
		return false
	}
	for pairs := 0; ; pairs++ {
		var value, unit []byte
		value, text = nextField(text)
		unit, text = nextField(text)
		if len(value) == 0 {
			return pairs > 0
		}
		if len(unit) == 0 || !isNumber(value) {
			return false
		}
	}
}

func isNumber(text []byte) bool {
	if whole, fraction, hasPoint := bytes.Cut(text, []byte(".")); isDigits(whole) && (!hasPoint || isDigits(fraction)) {
		return true
	}
	_, err := strconv.ParseFloat(string(text), 64)
	return err == nil
}

func isDigits(text []byte) bool {
	for _, c := range text {
		if c < '0' || c > '9' {
			return false
		}
	}
	return len(text) > 0
}

// nextField returns the first word of a text, and all that follows it.
func nextField(text []byte) (field, rest []byte) {
	start := 0
	for start < len(text) && (text[start] == ' ' || text[start] == '\t') {
		start++
	}
	end := start
	for end < len(text) && text[end] != ' ' && text[end] != '\t' {
		end++
	}
	return text[start:end], text[end:]
}
