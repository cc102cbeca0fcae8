package main

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"plumbline/data/fixture"
)

// repeatJuneUntilJuly8 gives the project June's results, and from Jun 16 its last five whole nights again and again.
func (p *project) repeatJuneUntilJuly8() {
	p.must(os.Remove(p.path("nightly")))
	fixture.Copy(p, "june/nightly", p.path("nightly"))
	stamp := func(juneDay int) string {
		return time.Date(2026, time.June, juneDay, 0, 0, 0, 0, time.UTC).Format("20060102-")
	}
	for name, content := range p.snapshot("nightly") {
		for day := 16; day <= 30+8; day++ {
			if source := stamp(4 + day%5); strings.Contains(name, source) {
				moved := strings.ReplaceAll(path.Base(name), source, stamp(day))
				folder := fmt.Sprintf("nightly/%d/", 11000+50*day)
				p.write(folder+moved, strings.ReplaceAll(content, source, stamp(day)))
			}
		}
	}
}

func TestJulyAsksOnlyAboutWhatChanged(t *testing.T) {
	t.Parallel()
	p := replayedJune(t)
	p.ok("decide", "reset", "--model", "BAGEL")
	p.ok("decide", "keep", "--incident", "11012", "--reason", "being bisected", "--link", issueLink)
	p.ok("sign", "--model", "BAGEL", "--skip", "--reason", "next month")
	p.ok("apply")
	june := p.json("status")
	p.repeatJuneUntilJuly8()
	p.ok("start")

	counts := map[string]int{}
	for _, r := range p.json("status").Rows {
		kind := r.Status
		switch {
		case r.Known != nil && r.Known.Link == issueLink:
			kind += " of " + r.Model + ", known"
		case r.Status == "regression" && june.row(t, r.location()).Status == "regression":
			kind += " already in June"
		}
		counts[kind]++
	}
	want := map[string]int{
		"regression of BAGEL, known": 16,
		"regression already in June": 1, // it was never met
		"unmet":                      215,
		"no-data":                    66,
	}
	equal(t, "rows", fmt.Sprint(counts), fmt.Sprint(want))
	body := p.ok("report")
	contains(t, body, issueLink, "215 baselines measured the same", "and kept 17 regressions")
	_, byModel, _ := strings.Cut(body, "## Baselines by model")
	if lines := strings.Count(byModel, "\n|"); lines > 100 {
		t.Errorf("the tables of a month in which nothing changed take %d lines", lines)
	}
}
