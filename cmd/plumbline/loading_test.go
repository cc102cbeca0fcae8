//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// slowToRead has one long table so many times over that reading it must be interrupted, on any machine.
func slowToRead(t *testing.T) *project {
	const copies = 900 // a file system may allow no more than 1,000 links
	p := smallProject(t)
	p.write(p.home+"/long.csv", longHeader+strings.Repeat("2026-06-01,101,chat,short,latency_ms,100\n", 100_000))
	for i := range copies {
		p.must(os.Link(p.home+"/long.csv", p.path(fmt.Sprintf("results/long-%d.csv", i))))
	}
	return p
}

func TestReadingOnScreenCanBeCancelled(t *testing.T) {
	t.Parallel()
	p := slowToRead(t)
	for _, key := range []string{"q", escape, "\x03"} {
		s := p.onTerminal(80, 24).sees("Reading results", "of 902 files", "q cancel").types(key)
		s.ends(exitInterrupted)
		equal(t, "what is left", strings.TrimSpace(s.screen()), "plumbline: interrupted; every file is whole")
		if _, err := os.Stat(p.path(".plumbline")); err == nil {
			t.Error("a cancelled start left a review")
		}
	}
}

func TestWarningsAndErrorsInReadingOutliveTheScreen(t *testing.T) {
	t.Parallel()
	p := smallProject(t)
	p.write("results/empty.csv", "")
	s := p.onTerminal(200, 24, "--strict")
	s.ends(exitUnusable)
	contains(t, s.screen(), "empty.csv: skipped", "--strict makes that an error")

	s = p.onTerminal(200, 24, "--as", "@ana").sees("? help").types("q")
	s.ends(exitDone)
	contains(t, s.screen(), "empty.csv: skipped", "and saved in")
}
