//go:build unix

package main

import (
	"regexp"
	"strings"
	"testing"
)

// warned has a config that fits no baseline, and a newest file that cannot be read.
func warned(t *testing.T) *project {
	p := newProject(t)
	p.write("runs/june.csv", nights("chat,short,L4,latency_ms,40", "chat,stray,L4,latency_ms,40"))
	p.write("runs/2026-06-09.csv", "")
	p.write("b.yaml", "x: {chat: {short: {latency_ms: 50}}}\n")
	p.write("plumbline.toml", "results = 'runs'\n[[layout]]\nfiles = 'b.yaml'\nnumbers = '*/{model}/{config}/{metric}'")
	return p
}

var warningID = regexp.MustCompile(`(?m)^[0-9a-f]{8}\b`)

func TestTheVerdictComesFirstAndWarningsTakeOneLine(t *testing.T) {
	t.Parallel()
	p := warned(t)
	p.write("runs/2026-06-07.csv", "")
	both, err := p.command(binary, "nightly").CombinedOutput()
	p.must(err)
	verdict := p.ok("nightly")
	after, isFirst := strings.CutPrefix(string(both), verdict)
	if !isFirst || strings.Count(after, "\n") != 1 || !strings.Contains(after, "warnings (see `plumbline warnings`)") {
		t.Errorf("it printed:\n%s", both)
	}
	p.onTerminal(80, 50, "plan").sees("warnings (see `plumbline warnings`): 2026-06-07.csv").ends(exitDone)
	contains(t, p.exits(exitDone, "plan").stderr, "2026-06-07.csv", "2026-06-09.csv", "chat stray")
}

func TestASettledWarningStaysSettledAndClearsNothing(t *testing.T) {
	t.Parallel()
	p := warned(t)
	verdict := p.ok("nightly")
	contains(t, verdict, "skipped")
	ids := strings.Join(warningID.FindAllString(p.ok("warnings"), -1), ",")
	contains(t, p.exits(exitUnusable, "warnings", "--settle", ids+",none").stderr, `no warning has the id "none"`)
	contains(t, p.exits(exitDone, "plan").stderr, "chat stray")

	p.ok("warnings", "--settle", ids)
	equal(t, "the verdict", p.ok("nightly"), verdict)
	p.exits(exitFinding, "nightly", "--fail-on", "new")
	contains(t, p.exits(exitUnusable, "plan", "--strict").stderr, "2026-06-09.csv")
	p.write("runs/a.csv", "date,model,config,hardware,latency_ms\n2026-06-10,chat,stray,L4,40\n")
	equal(t, "the warnings, a night later", p.exits(exitDone, "plan").stderr, "")

	p.write("runs/2026-06-11.csv", "")
	contains(t, p.exits(exitDone, "nightly").stderr, "2026-06-11.csv")
	p.ok("warnings", "--reopen", ids)
	contains(t, p.exits(exitDone, "plan").stderr, "chat stray")
}

func TestAKeySettlesAWarning(t *testing.T) {
	t.Parallel()
	p := warned(t)
	s := p.onTerminal(80, 24).sees("2 warnings about the input")
	s.types("!").sees("▸⚠ 2026-06-09").types("a").sees("✓ 2026-06-09", "still counts").types("qq").ends(exitDone)
	p.onTerminal(80, 24).sees("1 warning about the input", "1 file skipped").types("q").ends(exitDone)
	lacks(t, p.exits(exitDone, "status").stderr, "2026-06-09.csv")

	p.write("runs/2026-06-10.csv", "")
	s = p.onTerminal(80, 24, "watch").sees("? help")
	s.types("!").sees("▸⚠ 2026-06-10.csv").types("a").sees("Settled").types("qq").ends(exitDone)
	lacks(t, p.exits(exitDone, "plan").stderr, "2026-06-10.csv")
}
