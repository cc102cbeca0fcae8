package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

const monthBaselines = `{
  "chat": {
    "short": {"latency_ms": 120, "tokens_per_s": 800},
    "long": {"latency_ms": 500, "tokens_per_s": 200}
  },
  "draw": {
    "small": {"latency_ms": 1000, "tokens_per_s": 80}
  }
}
`

// eventfulJuly has June's review merged, and synthetic results of each weekday up to Friday, July 10.
// Since June, short has become brief, long has got 20% faster, an H200 has joined, and July 8 was a bad night.
func eventfulJuly(t *testing.T) *project {
	p := newProject(t)
	p.git("init", "-qb", "main")
	p.git("config", "user.name", "lead")
	p.git("config", "user.email", "lead@example.com")
	p.write("plumbline.toml", "baselines = [\"baselines.json\"]\nresults = [\"runs.csv\"]\n\n[rule]\nwindow_days = 7\n")
	p.write("baselines.json", monthBaselines)
	p.write("runs.csv", weekdayRuns())
	p.commit("Begin")
	p.ok("start", "--to", "2026-06-12")
	p.ok("decide", "accept", "--all")
	p.ok("sign", "--model", "chat")
	p.ok("sign", "--model", "draw")
	p.ok("apply")
	p.commit("Update the baselines")
	return p
}

// weekdayRuns is the results. Its days count from June 1.
func weekdayRuns() string {
	const faster, secondHardware, renamed, badNight, days = 22, 29, 30, 38, 40
	random := rand.New(rand.NewPCG(1, 2))
	var table strings.Builder
	table.WriteString("date,build,model,config,hardware,latency_ms,tokens_per_s\n")
	for day := 1; day <= days; day++ {
		date := time.Date(2026, time.June, day, 0, 0, 0, 0, time.UTC)
		if date.Weekday() == time.Saturday || date.Weekday() == time.Sunday {
			continue
		}
		run := func(name, hardware string, latency float64) {
			if latency *= 1 + random.NormFloat64()/300; day == badNight && hardware == "A100" {
				latency *= 1.6
			}
			const line = "%s,%d,%s,%s,%.1f,%.1f\n"
			fmt.Fprintf(&table, line, date.Format(time.DateOnly), 100+day, name, hardware, latency, 100_000/latency)
		}
		short, long := "chat,short", 400.0
		if day >= renamed {
			short = "chat,brief"
		}
		if day >= faster {
			long = 320
		}
		for _, c := range []struct {
			name    string
			latency float64
		}{{short, 100}, {"chat,long", long}, {"draw,small", 900}} {
			run(c.name, "A100", c.latency)
			if day >= secondHardware {
				run(c.name, "H200", c.latency/2)
			}
		}
	}
	return table.String()
}

// The reasons that the month's events are given.
const (
	whyLeftOut  = "the runner was shared"
	whyAdopted  = "the H200 is stable now"
	whyReviewer = "the reviewer wants headroom"
)

// checkJuly holds the month's outcome, however it was reached.
func (p *project) checkJuly() {
	p.Helper()
	status := p.json("status")
	equal(p, "the sign-offs", status.signoff("chat")+" "+status.signoff("draw"), "signed signed")
	short := status.row(p, shortLatency)
	equal(p, "the renamed row", fmt.Sprint(short.Trend, short.N), "same5")
	equal(p, "the reviewer's row", p.decision(longLatency), "override")
	equal(p, "the H200's blocks", strings.Count(p.read("baselines.json"), `"H200"`), 3)
	contains(p, p.read("baselines.json"), `"latency_ms": 330`)

	body := p.read(".plumbline/2026-07-10/out/pr-body.md")
	contains(p, body, whyLeftOut, whyAdopted, whyReviewer, "138; reaching back to Jul 3 for 8 rows")
	lacks(p, body, "no baseline", "same test")
	_, reproduce, _ := strings.Cut(body, "## Reproduce\n\n```")
	replayed := p.json(strings.Fields(strings.Split(reproduce, "\n")[1])[1:]...)
	for _, location := range []string{shortLatency, longLatency} {
		frozen, again := status.row(p, location), replayed.row(p, location)
		equal(p, "the candidate of "+location, *again.Candidate, *frozen.Candidate)
	}

	p.git("checkout", "-qb", "july")
	p.commit("Update the baselines")
	audit := unwrapped(p.ok("audit", "main", "july", "--verify"))
	contains(p, audit, "reaching back to Jul 3 for 8 rows", "overridden with 330 in the review")
	contains(p, audit, "7 agree with the rule, 1 overridden with a reason, 0 disagree, 0 could not be checked")
	p.ok("check")
	morning := p.exits(exitDone, "nightly", "--fail-on", "missing")
	equal(p, "the morning's warnings", morning.stderr, "")
}

func TestAnEventfulMonthByCommands(t *testing.T) {
	t.Parallel()
	p := eventfulJuly(t)
	warnings := p.exits(exitDone, "start").stderr
	contains(t, warnings, "plumbline rename short brief", "plumbline adopt H200")
	lacks(t, warnings, "A100")
	p.ok("rename", "short", "brief")
	said := p.ok("exclude", "138", "--reason", whyLeftOut)
	contains(t, said, "6 left with too few runs", "`plumbline exclude --reach-back`")
	contains(t, p.ok("exclude", "--reach-back"), "chat: reaching back to Jul 3 for 4 rows")
	contains(t, p.ok("adopt"), "the hardware H200: 6 baselines in chat, draw")
	p.ok("adopt", "H200", "--reason", whyAdopted)
	contains(t, p.ok("decide", "accept", "--all", "--plain"), "0 rows undecided")
	contains(t, p.ok("sign", "--model", "chat"), "Leaves out 138; reaching back to Jul 3")
	p.ok("sign", "--model", "draw")
	p.ok("apply")

	contains(t, p.ok("decide", "override", longLatency, "330", "--reason", whyReviewer), "To be signed again: chat")
	p.ok("sign", "--model", "chat")
	p.ok("apply")
	p.write(".plumbline/2026-07-10/out/pr-body.md", p.ok("report"))
	p.checkJuly()
}
