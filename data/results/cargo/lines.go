package cargo

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"plumbline/data/results"
)

// benchmark is one result in the output.
type benchmark struct {
	name     string
	program  string // "" where cargo's own lines were not kept
	failure  string
	readings []results.Reading
}

var (
	runningLine  = regexp.MustCompile(`^Running .*deps[/\\](.+)-([0-9a-f]{16})`)
	testLine     = regexp.MustCompile(`^test (.+?) +\.\.\.(?: +(.*))?$`)
	quietFailure = regexp.MustCompile(`^(\S+) --- FAILED$`)
	progressLine = regexp.MustCompile(`^Benchmarking (.+): (Warming up for |Collecting \d|Analyzing)`)
	estimateLine = regexp.MustCompile(`^(?:(.*?)\s+)?(time|thrpt):\s+(\[\d.*)$`)
	// criterionRemark matches what criterion prints between results, and so is no benchmark's name.
	criterionRemark = regexp.MustCompile(`^(Benchmarking |Found \d+ outliers|\d+ \([\d.]+%\) |change:|time:|thrpt:|` +
		`Warning: |Performance has |No change in |Change within )`)
)

var errNameless = errors.New("a result has no name, as with criterion's --quick and --output-format bencher together")

// scanner follows the output line by line.
type scanner struct {
	file   *results.File
	found  []benchmark
	hashes map[string][]string // of the programs of each name

	number   int
	program  string
	previous string // the line before, if it may be a name that was too long to share its line
	timedAt  int    // the line of criterion's last time, or of a throughput that follows it
	// waiting is a benchmark that has begun, and whose result is still to come.
	waiting   string
	waitingAt int
}

func (s *scanner) scan(line string) {
	s.number++
	if line == "" {
		return
	}
	previous := s.previous
	s.previous = ""
	if parts := runningLine.FindStringSubmatch(line); parts != nil {
		s.giveUpWaiting()
		s.program = s.programName(parts[1], parts[2])
	} else if parts := testLine.FindStringSubmatch(line); parts != nil {
		s.scanTest(parts[1], parts[2])
	} else if parts := progressLine.FindStringSubmatch(line); parts != nil {
		s.await(parts[1])
	} else if parts := estimateLine.FindStringSubmatch(line); parts != nil {
		s.scanEstimate(cmp.Or(parts[1], previous), parts[2], parts[3])
	} else if s.waiting != "" && (strings.HasPrefix(line, "bench:") || line == "ok" || line == "FAILED") {
		s.scanTest(s.waiting, line)
	} else if parts := quietFailure.FindStringSubmatch(line); parts != nil {
		s.scanTest(parts[1], "FAILED")
	} else if benchText.MatchString(line) {
		s.file.SkipLine(s.number, errNameless)
	} else if !criterionRemark.MatchString(line) {
		s.previous = line
	}
}

// programName numbers the later programs of one name, as each crate of a workspace may have its own bench.rs.
func (s *scanner) programName(name, hash string) string {
	if !slices.Contains(s.hashes[name], hash) {
		s.hashes[name] = append(s.hashes[name], hash)
	}
	return results.Numbered(name, 1+slices.Index(s.hashes[name], hash))
}

func (s *scanner) await(name string) {
	if name != s.waiting {
		s.giveUpWaiting()
		s.waiting = name
		s.waitingAt = s.number
	}
}

func (s *scanner) giveUpWaiting() {
	if s.waiting != "" {
		cause := fmt.Errorf("%s has no whole result, as after a panic or in a cut-off file", s.waiting)
		s.file.SkipLine(s.waitingAt, cause)
		s.waiting = ""
	}
}

// scanTest takes "test NAME ... OUTCOME". What a benchmark or criterion prints may push the outcome to a later line.
func (s *scanner) scanTest(name, outcome string) {
	s.await(name)
	word, _, _ := strings.Cut(outcome, " ")
	switch strings.TrimSuffix(word, ",") {
	case "bench:":
		s.waiting = ""
		readings, err := readBench(outcome)
		s.add(name, readings, err)
	case "FAILED":
		s.found = append(s.found, benchmark{name: name, program: s.program, failure: results.BenchmarkFailed})
		s.waiting = ""
	case "ok", "ignored":
		s.waiting = ""
	}
}

func (s *scanner) add(name string, readings []results.Reading, err error) {
	if err != nil {
		s.file.SkipLine(s.number, fmt.Errorf("%s: %w", name, err))
		return
	}
	s.found = append(s.found, benchmark{name: name, program: s.program, readings: readings})
}

// scanEstimate takes criterion's "NAME time: [LOW BEST HIGH]", and the "thrpt:" lines right below it.
func (s *scanner) scanEstimate(name, kind, interval string) {
	if strings.Contains(interval, "%") {
		return // a change since the last run
	}
	reading, err := readEstimate(kind, interval)
	if kind == "thrpt" {
		if s.timedAt > 0 && s.timedAt == s.number-1 {
			s.timedAt = s.number
			s.file.SkipLine(s.number, err)
			if last := &s.found[len(s.found)-1]; err == nil {
				last.readings = append(last.readings, reading)
			}
		}
		return
	}
	name = cmp.Or(name, s.waiting)
	s.waiting = ""
	if name == "" {
		s.file.SkipLine(s.number, errors.New("a time has no benchmark's name before it"))
		return
	}
	s.add(name, []results.Reading{reading}, err)
	if err == nil {
		s.timedAt = s.number
	}
}
