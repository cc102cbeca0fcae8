//go:build unix

package main

import (
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// watchedProject has results alone, in which draw's latency rose at build 107 and chat's did not.
func watchedProject(t *testing.T) *project {
	p := newProject(t)
	p.write("plumbline.toml", "results = [\"results\"]\n")
	p.write("results/chat.csv", longHeader+nightlyLines("chat", "short", "latency_ms", 50, 51, 50, 49, 50, 51, 50, 49))
	p.write("results/draw.csv", longHeader+nightlyLines("draw", "large", "latency_ms", steppedValues...))
	return p
}

var steppedValues = []float64{1900, 1910, 1890, 1905, 1895, 1900, 2800, 2810}

func TestWatchTracksAFindingAndWritesNothingElse(t *testing.T) {
	t.Parallel()
	p := watchedProject(t)
	before := p.snapshot(".")
	s := p.onTerminal(80, 24, "watch", "--as", "lead").sees("1 new regression", "107 is new", "48% worse", "q quit")
	s.types("aoAKRwsu?").sees("In watch")
	lacks(t, s.screen(), "undo", "accept", "relax")
	s.types("qT" + enter).sees("needs a link or a reason")
	equal(t, "nothing is written", maps.Equal(p.snapshot("."), before), true)

	s.types("a slow driver"+tab+"https://example.com/7"+tab+"@ana"+enter).sees("nothing new; 1 known", "T untrack")
	s.sees("a slow driver", "https://example.com/7", "@ana")
	contains(t, p.ok("nightly"), "KNOWN     107: ", "tracked: a slow driver · owner @ana https://example.com/7")
	p.only(".plumbline/known/*.toml")
	equal(t, "the files", len(p.snapshot(".")), len(before)+len(p.snapshot(".plumbline/known")))

	s.types("T").sees("Stop tracking 1 known regression?").types(enter).sees("1 new regression", "T track")
	s.types(tab + "Tonly this one" + enter).sees("1 known").types("T" + enter).sees("1 new regression")
	s.types("q").ends(exitDone)
	contains(t, p.ok("nightly"), "NEW       107")
}

func TestWatchReadsAgain(t *testing.T) {
	t.Parallel()
	p := watchedProject(t)
	s := p.onTerminal(100, 30, "watch").sees("(build 108): 1 new regression")
	p.write("results/draw.csv", longHeader+nightlyLines("draw", "large", "latency_ms", append(steppedValues, 2790)...))
	s.types("r").sees("this is now Jun 9 (build 109)", "1 case missing; 1 still open")
	s.types("j").sees("chat short, last seen on Jun 8: no result")
	p.must(os.Rename(p.path("results"), p.path("moved")))
	s.types("r").sees("as they were", "1 case missing").types("q").ends(exitDone)
}

func TestAFindingsBugReportReproducesItselfLater(t *testing.T) {
	t.Parallel()
	p := watchedProject(t)
	s := p.onTerminal(100, 30, "watch").sees("107 is new")
	s.types("e").sees("Wrote the bug report").types("Y").sees("Sent the bug report of 107").types("q").ends(exitDone)
	report := p.read(p.only(".plumbline/out/incident-107-*.md"))
	contains(t, report, "# Performance regression in draw")
	contains(t, s.output(), base64.StdEncoding.EncodeToString([]byte(report)))

	recovered := slices.Concat(steppedValues, []float64{1900, 1905, 1895, 1900})
	p.write("results/draw.csv", longHeader+nightlyLines("draw", "large", "latency_ms", recovered...))
	command := regexp.MustCompile("plumbline (nightly [^`\n]*)").FindStringSubmatch(report)[1]
	equal(t, "the report of "+command, p.ok(strings.Fields(command)...), report)
	contains(t, p.ok("nightly", "--build", "108", "--finding", "107"), "NEW 107", "1,900 → 2,810")
	refusal := p.exits(exitUnusable, "nightly", "--build", "108", "--finding", "3").stderr
	contains(t, refusal, `no incident "3"; the incidents are: 107`)
}

func TestWatchWithoutATerminalIsNightly(t *testing.T) {
	t.Parallel()
	p := watchedProject(t)
	for _, format := range []string{"table", "json"} {
		printed := p.exits(exitDone, "watch", "--format", format, "--margin", "3")
		equal(t, "what it prints", printed.stdout, p.ok("nightly", "--format", format, "--margin", "3"))
		contains(t, printed.stderr, "`plumbline nightly`", "`plumbline watch` ignores --margin")
	}
}

// TestGoldenWatch shows a morning of the demo, whose data is synthetic and seeded.
func TestGoldenWatch(t *testing.T) {
	t.Parallel()
	p := newDemoProject(t)
	p.ok("demo", "--dir", "demo")
	for _, size := range [][2]int{{80, 24}, {120, 35}, {200, 55}} {
		s := p.in("demo").onTerminal(size[0], size[1], "watch", "--build", "11997")
		s.sees("11960 is new", "? help").matches(fmt.Sprintf("%dx%d-watch", size[0], size[1]))
	}
}
