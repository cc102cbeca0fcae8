package gobench

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"plumbline/data/results"
	"plumbline/model"
)

// output is what some output says. All but its lines hold for the whole of it.
type output struct {
	lines    []line
	values   []value // of all the lines
	failed   map[benchmark]bool
	better   map[string]model.Direction // by unit
	suffixes suffixes
}

// benchmark is a name within one package's run.
type benchmark struct {
	section int
	name    string
}

// lineKind is what a line of Go's output says.
type lineKind int

const (
	resultLine     lineKind = iota // name is the benchmark, and text its iterations
	unfinishedLine                 // name is a benchmark that began, and has no result
	failLine                       // name is a benchmark that failed
	configLine                     // name is the key, and text the value
)

type line struct {
	kind       lineKind
	number     int
	section    int // counts the packages' runs
	name, text string
	values     []value
}

type value struct {
	number float64
	unit   string
}

var (
	// Go puts a tab after a name, and after the iterations. What a benchmark prints may come before either.
	paddedName    = regexp.MustCompile(`Benchmark\S* *\t`)
	ownResult     = regexp.MustCompile(`(?m)^ *\d+\t *[\d.]+ ns/op`)
	printedResult = regexp.MustCompile(`\d+(?:\t *[-+\d.eNaInf]+ \S+)+\s*$|^\s*\d+\s+[\d.]+ ns/op.*`)
)

// scanner tells Go's own lines from what the benchmarks print between and within them.
type scanner struct {
	*output
	rest    string // the output after the current line
	number  int
	section int
	pkg     string // of this section
	begun   bool   // a benchmark of this section has begun
	waiting line   // a benchmark whose name was written, and whose result is still to come
}

// scan reads a text, with the memory of whatever the output held before.
func (o *output) scan(text string) *output {
	*o = output{lines: o.lines[:0], values: o.values[:0]}
	o.failed, o.better = map[benchmark]bool{}, map[string]model.Direction{}
	s := &scanner{output: o, rest: text}
	for s.rest != "" {
		text, s.rest, _ = strings.Cut(s.rest, "\n")
		s.number++
		s.scan(strings.TrimRight(text, "\r"))
	}
	s.giveUpWaiting()
	return o
}

func (s *scanner) here(kind lineKind, name, text string) line {
	return line{kind: kind, number: s.number, section: s.section, name: name, text: text}
}

func (s *scanner) giveUpWaiting() {
	if s.waiting.name != "" {
		s.lines = append(s.lines, s.waiting)
		s.waiting = line{}
	}
}

func (s *scanner) endSection() {
	s.giveUpWaiting()
	s.section++
	s.pkg, s.begun = "", false
}

func (s *scanner) scan(text string) {
	switch {
	case strings.HasPrefix(text, "Benchmark") && s.scanBenchmark(text):
	case s.scanFailure(text):
	case s.waiting.name != "" && s.scanPrinted(text):
	case strings.HasPrefix(text, "ok  ") || strings.HasPrefix(text, "ok \t") || strings.HasPrefix(text, "FAIL\t"):
		s.endSection()
	case strings.HasPrefix(text, "Unit "):
		s.scanUnit(nextField(text[len("Unit "):]))
	case strings.HasPrefix(text, "    "): // what b.Log wrote
	default:
		if span := paddedName.FindStringIndex(text); span != nil { // after text that was printed without a line break
			s.scanBenchmark(text[span[0]:])
		} else {
			s.scanConfig(text)
		}
	}
}

// scanBenchmark takes a line that starts like a benchmark's name, and reports whether it is one of Go's.
func (s *scanner) scanBenchmark(text string) bool {
	name, after := nextField(text)
	padded := strings.HasPrefix(strings.TrimLeft(after, " "), "\t")
	iterations, _ := nextField(after)
	switch {
	case after == "" && s.waiting.name == "": // as -v announces it
		s.begun, s.suffixes.announced = true, name
		return true
	case !padded && !isDigits(iterations):
		return false
	}
	s.giveUpWaiting()
	s.begun = true
	// Go puts a tab after the iterations, so after its padding "100 4950 true" is something that the benchmark printed.
	lacksTab := padded && strings.Count(after, "\t") == 1
	isPrinted := lacksTab && (!strings.Contains(after, "/") || s.ownResultFollows())
	if (isPrinted || !s.scanResult(name, after)) && !s.scanFailure(after) {
		s.waiting = s.here(unfinishedLine, name, "")
		s.scanPrinted(after)
	}
	return true
}

// scanResult takes a number of iterations and then pairs of a value and a unit, and reports whether the text is that.
func (s *scanner) scanResult(name, text string) bool {
	iterations, text := nextField(text)
	l := s.here(resultLine, name, iterations)
	first := len(s.values)
	for digits, text := nextField(text); digits != ""; digits, text = nextField(text) {
		var v value
		var err error
		v.number, err = strconv.ParseFloat(digits, 64)
		if v.unit, text = nextField(text); err != nil || v.unit == "" {
			return false
		}
		s.values = append(s.values, v)
	}
	if l.values = s.values[first:]; !isDigits(iterations) || len(l.values) == 0 {
		return false
	}
	s.lines, s.waiting = append(s.lines, l), line{}
	s.suffixes.add(name)
	return true
}

// scanPrinted looks for the awaited result at the end of a line.
func (s *scanner) scanPrinted(text string) bool {
	result := printedResult.FindString(text)
	isOwn := result != "" && (strings.Contains(strings.TrimSpace(result), "\t") || !s.ownResultFollows())
	return isOwn && s.scanResult(s.waiting.name, result)
}

// ownResultFollows reports whether Go's own result, with its tabs, starts a line before the next benchmark.
func (s *scanner) ownResultFollows() bool {
	const mostLookahead = 1 << 12
	ahead, _, _ := strings.Cut(s.rest[:min(len(s.rest), mostLookahead)], "Benchmark")
	return ownResult.MatchString(ahead)
}

func (s *scanner) scanFailure(text string) bool {
	at := strings.Index(text, "--- FAIL: Benchmark")
	if at < 0 {
		return false
	}
	name, _ := nextField(text[at+len("--- FAIL: "):])
	if name == s.waiting.name {
		s.waiting = line{}
	}
	s.failed[benchmark{s.section, name}] = true
	s.lines = append(s.lines, s.here(failLine, name, ""))
	return true
}

func (s *scanner) scanUnit(unit, properties string) {
	for _, direction := range []model.Direction{model.Higher, model.Lower} {
		if slices.Contains(strings.Fields(properties), "better="+string(direction)) {
			s.better[unit] = results.Agreed(s.better[unit], direction)
		}
	}
}

func (s *scanner) scanConfig(text string) {
	key, value, isConfig := strings.Cut(text, ":")
	if !isConfig || strings.HasPrefix(key, "--- ") || value != "" && value[0] != ' ' && value[0] != '\t' {
		return
	}
	value = strings.TrimSpace(value)
	switch {
	case key == "goos" && (s.pkg != "" || s.waiting.name != ""):
		s.endSection()
	case s.waiting.name != "", s.begun && (key == "pkg" || key == "cpu") && s.isWhole():
		return // a benchmark printed it
	case key == "pkg":
		if s.pkg != "" {
			s.endSection()
		}
		s.pkg = value
	}
	s.lines = append(s.lines, s.here(configLine, key, value))
}

// isWhole reports whether `go test` closes the section with its package's name. It then has one package and one CPU.
func (s *scanner) isWhole() bool {
	const mostLookahead = 1 << 20 // keeps a file of many pkg: lines from taking quadratic time
	section, _, _ := strings.Cut(s.rest[:min(len(s.rest), mostLookahead)], "\ngoos: ")
	return s.pkg != "" && strings.Contains(section, "\t"+s.pkg+"\t")
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// nextField returns the first word of a text, and all that follows it.
func nextField(text string) (field, rest string) {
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
