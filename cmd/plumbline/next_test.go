//go:build unix

package main

import (
	"strings"
	"testing"
)

// afterJune is a project whose June review is signed, written and committed, and whose July is slower.
func afterJune(t *testing.T, baseline string) *project {
	p := newProject(t)
	june := nights("chat,short,L4,latency_ms,40")
	p.write("runs/june.csv", june)
	p.write("b.json", `{"chat": {"short": {"latency_ms": `+baseline+`}}}`)
	p.write("plumbline.toml", "baselines = 'b.json'\nresults = 'runs'\n")
	p.git("init", "-qb", "main")
	p.acceptAll()
	p.ok("sign", "--model", "chat")
	lacks(t, p.exits(exitDone).stderr, "merged")
	p.commit("June")
	p.write("runs/july.csv", strings.NewReplacer("2026-06", "2026-07", ",40", ",60").Replace(june))
	return p
}

func TestAMergedReviewOffersTheNext(t *testing.T) {
	t.Parallel()
	for name, baseline := range map[string]string{"with edits": "50", "that kept a regression": "30"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := afterJune(t, baseline)
			contains(t, p.exits(exitDone).stderr, "is merged; `plumbline start` begins the next")
			lacks(t, p.exits(exitDone, "--review", ".plumbline/2026-06-08").stderr, "merged")

			s := p.onTerminal(80, 24).sees("is merged", "Start the next review")
			s.types(down+enter).sees("Jun 1–8", "1 of 1 decided", "? help").types("q").ends(exitDone)
			s = p.onTerminal(80, 24).sees("is merged")
			s.types(enter).sees("Jul 1–8", "0 of 1 decided", "▸▼ latency_ms").types("q").ends(exitDone)
			lacks(t, p.exits(exitDone).stderr, "merged")
		})
	}
}
