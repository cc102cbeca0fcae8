package main

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"plumbline/data/fixture"
)

// fits runs a command, which may report a finding, and requires that it prints lines of at most 100 columns.
func (p *project) fits(arguments ...string) string {
	p.Helper()
	result := p.execute(p.command(binary, arguments...))
	if result.code > exitFinding || result.stdout == "" {
		p.Fatalf("plumbline %s: exit %d\n%s", strings.Join(arguments, " "), result.code, result.stderr)
	}
	for line := range strings.Lines(result.stdout) {
		if width := ansi.StringWidth(line); width > 100 {
			p.Fatalf("plumbline %s prints %d columns:\n%s", strings.Join(arguments, " "), width, line)
		}
	}
	return result.stdout
}

// everyTableFits goes through a started review, with long reasons, and compares the baselines with a copy of them.
func (p *project) everyTableFits(baselines, copied string, results ...string) {
	p.Helper()
	reason := strings.Repeat("a reason that takes some telling, ", 5)
	status := p.fits("status")
	for _, r := range p.json("status").Rows {
		contains(p, status, r.ID)
	}
	p.fits(append([]string{"plan", "--baselines", baselines}, results...)...)
	p.fits("check")
	if incidents := p.json("triage").Incidents; len(incidents) > 0 {
		p.ok("track", incidents[0].ID, "--reason", reason, "--link", issueLink)
		p.fits("triage", "--incident", incidents[0].ID)
	}
	p.fits("triage")
	p.fits("track", "--list")
	p.ok("decide", "accept", "--all", "--reason", reason)
	p.fits("status")
	p.fits("check")
	p.ok("apply")
	p.fits("audit", copied, baselines)
	p.fits(append([]string{"audit", copied, baselines, "--verify"}, results...)...)
	p.fits(append([]string{"variance"}, results...)...)
}

func TestTablesFit100ColumnsOnRealData(t *testing.T) {
	t.Parallel()
	for month, baselines := range map[string]string{"april": "baselines", "june": "before", "august": "baselines"} {
		t.Run(month, func(t *testing.T) {
			t.Parallel()
			p, results := newProject(t), []string{"--results", fixture.Path(t, month+"/nightly")}
			if month == "june" {
				results = append(results, juneWindow...)
			}
			fixture.Copy(t, month+"/"+baselines, p.path("baselines"))
			p.fits(append([]string{"triage"}, results...)...)
			p.ok(append([]string{"start", "--baselines", "baselines"}, results...)...)
			p.everyTableFits("baselines", fixture.Path(t, month+"/"+baselines), results...)
		})
	}
	t.Run("compare", func(t *testing.T) {
		p := newProject(t)
		p.fits("compare", "--results", fixture.Path(t, "matrix"))
		p.fits("compare", "--results", fixture.Path(t, "matrix"), "--by", "profile")
		p.fits("compare", "--results", fixture.Path(t, "august/nightly"), "--by", "hardware")
	})
}

func TestTablesFit100ColumnsInTheDemo(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.ok("demo", "--dir", "demo")
	p = p.in("demo")
	for name, content := range p.snapshot("baselines") {
		p.write("../old/"+name, content)
	}
	p.everyTableFits("baselines", "../old")
}

func TestTablesFitTheTerminal(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.ok("demo", "--dir", "demo")
	p = p.in("demo")
	for _, line := range []string{"plan", "status", "triage", "nightly", "variance", "gate pr", "compare --by build"} {
		command := p.command(binary, strings.Fields(line)...)
		command.Stderr = io.Discard
		terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: 80})
		if errors.Is(err, pty.ErrUnsupported) {
			t.Skip(err)
		}
		p.must(err)
		printed, _ := io.ReadAll(terminal) // it ends in an error once the command has gone
		p.must(terminal.Close())
		_ = command.Wait()
		equal(t, line+" prints", len(printed) > 80, true)
		for text := range strings.Lines(string(printed)) {
			if width := ansi.StringWidth(text); width > 80 {
				t.Fatalf("%s prints %d columns:\n%s", line, width, text)
			}
		}
	}
}

func TestTriageTellsEachIncidentOnceAndFirst(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	text := p.ok("triage", "--results", fixture.Path(t, "april/nightly"))
	lines := strings.Split(text, "\n")
	contains(t, lines[2], "SUSPECT 6433: ", "on Apr 12")
	equal(t, "mentions of the blow-up's build", strings.Count(text, "(build 6433)") <= 3, true)
	if len(lines) > 70 {
		t.Errorf("%d lines:\n%s", len(lines), text)
	}

	p = startedJune(t)
	p.ok("track", "11012", "--link", issueLink)
	text = p.ok("triage")
	first := strings.Split(text, "\n\n")[1]
	contains(t, first, "KNOWN 11012: 16 series worse by up to 40.4%", "BAGEL", "@example/bagel", "10958", issueLink)
	equal(t, "mentions of BAGEL", strings.Count(text, "BAGEL"), 1)
	markdown := p.ok("triage", "--format", "markdown")
	parseMarkdown(t, markdown)
	contains(t, strings.Split(markdown, "\n\n")[0], "[KNOWN](https://ci.example.com/builds/11012)", issueLink)
	alone := p.ok("triage", "--incident", "11012")
	for _, id := range p.json("triage").Incidents[0].Rows {
		contains(t, alone, id)
	}
}
