//go:build unix

package main

import (
	"os"
	"testing"
)

func TestAnEventfulMonthOnScreen(t *testing.T) {
	t.Parallel()
	const mostKeys, up = 40, "\x1b[A"
	p := eventfulJuly(t)
	s := p.onTerminal(80, 24)
	pressed := 0
	press := func(keys ...string) *terminal {
		for _, key := range keys {
			pressed++
			s.types(key)
		}
		return s
	}

	// Each step waits until the screen has named its key.
	s.sees("Start the next review")
	press(enter).sees("Is this the same test?", `▸ Yes, it is "short"`)
	press(enter).sees("Its history carries over", "spike on Jul 8", "x leave out")

	press("x").sees("▸ Jul 8 (build 138)")
	press(enter, up).sees("▸ For every model").types(whyLeftOut)
	press(enter).sees("Reach back for the rows with too few runs?", "chat: reaching back to Jul 3 for 4 rows")
	press(enter).sees("0 of 2 decided", "No baseline yet for the hardware H200; + adopts")

	press("+", down).sees("▸ Adopt the hardware H200 everywhere").types(whyAdopted)
	press(enter).sees("Adopted H200: 6 baselines in chat, draw")
	press("A").sees("8 of 8 decided", "s signs")
	press("s").sees("Leaves out 138; reaching back to Jul 3")
	press(enter).sees("1 of 2 signed")
	press(tab, "s", enter).sees("2 of 2 signed")
	press("w").sees("Diff: 8 numbers")
	press(enter).sees("Wrote 8 numbers")

	// A reviewer asks for another number.
	press(escape).sees("s sign")
	press(tab, tab).sees("▸chat")
	press("g", "o").sees("Override long latency_ms")
	press("3", "3", "0", tab).types(whyReviewer)
	press(enter).sees("stale: changed since lead signed", "s signs")
	press("s", enter).sees("2 of 2 signed")
	press("w").sees("Diff: 1 number")
	press(enter).sees("Wrote 1 number")
	press("q").ends(exitDone)

	if pressed > mostKeys {
		t.Errorf("the month took %d keys, want at most %d", pressed, mostKeys)
	}
	t.Log(pressed, "keys")
	p.checkJuly()
}

func TestAQuestionThatIsLeftOpenKeepsItsKey(t *testing.T) {
	t.Parallel()
	p := eventfulJuly(t)
	p.ok("start")
	s := p.onTerminal(200, 55).sees("Is this the same test?")
	s.types(escape).sees("R renamed?")
	s.types("R" + down + enter).sees(`"brief" is another test than "short"`)
	s.types("R").sees("No test seems to have been renamed")
	s.types("q").ends(exitDone)

	p.must(os.RemoveAll(p.path(".plumbline/renames")))
	s = p.onTerminal(80, 24, "watch").sees("Is this the same test?")
	s.types(enter).sees("Its history carries over").types("q").ends(exitDone)
	contains(t, p.ok("rename"), `"brief" is the same test as "short"`)
}

func TestABadNightIsLeftOutFromTriage(t *testing.T) {
	t.Parallel()
	s := eventfulJuly(t).onTerminal(80, 24).sees("Start the next review")
	s.types(enter).sees("Is this the same test?").types(enter).sees("Its history carries over")
	s.types("t").sees("138 has recovered", "x leave out")
	s.types("x").sees("▸ Jul 8 (build 138)")
	s.types(enter+"\x1b[A").sees("▸ For every model", "each then needs a sign-off").types(whyLeftOut + enter)
	s.sees("Reach back for").types(enter).sees("judged again").types(escape).sees("s sign")
	s.types(tab + "s").sees("No row needs a decision, but leaving a build out is one").types(escape).sees("s sign")
	s.types("q").ends(exitDone)
	lacks(t, s.output(), "warnings`): Is ")
}
