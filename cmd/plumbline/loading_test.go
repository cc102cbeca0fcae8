//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// slowToRead holds up reading by one long table, given many times over.
func slowToRead(t *testing.T, copies int) *project {
	p := smallProject(t)
	p.write(p.home+"/long.csv", longHeader+strings.Repeat("2026-06-01,101,chat,short,latency_ms,100\n", 20000))
	for i := range copies {
		p.must(os.Link(p.home+"/long.csv", p.path(fmt.Sprintf("results/long-%d.csv", i))))
	}
	return p
}

func TestReadingOnScreenCanBeCancelled(t *testing.T) {
	t.Parallel()
	p := slowToRead(t, 400)
	for _, key := range []string{"q", escape, "\x03"} {
		s := p.onTerminal(80, 24).sees("Reading results", "of 402 files", "q cancel").types(key)
		s.ends(exitInterrupted)
		equal(t, "what is left", strings.TrimSpace(s.screen()), "plumbline: interrupted; every file is whole")
		if _, err := os.Stat(p.path(".plumbline")); err == nil {
			t.Error("a cancelled start left a review")
		}
	}
}

func TestWarningsAndErrorsInReadingOutliveTheScreen(t *testing.T) {
	t.Parallel()
	p := slowToRead(t, 20)
	p.write("results/empty.csv", "")
	s := p.onTerminal(200, 24, "--strict")
	s.ends(exitUnusable)
	contains(t, s.screen(), "empty.csv: skipped", "--strict makes that an error")

	s = p.onTerminal(200, 24, "--as", "@ana").sees("? help").types("q")
	s.ends(exitDone)
	contains(t, s.screen(), "empty.csv: skipped", "and saved in")
}
