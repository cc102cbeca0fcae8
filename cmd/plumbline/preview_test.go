//go:build unix

package main

import (
	"encoding/base64"
	"regexp"
	"strings"
	"testing"
)

// copies presses Y, and returns what the terminal was asked to put on the clipboard.
func (t *terminal) copies(what string) string {
	t.Helper()
	t.types("Y").sees("Sent " + what)
	requests := regexp.MustCompile("\x1b]52;c;([^\a]*)\a").FindAllStringSubmatch(t.output(), -1)
	if len(requests) == 0 {
		t.Fatal("nothing was sent to the clipboard")
	}
	text, err := base64.StdEncoding.DecodeString(requests[len(requests)-1][1])
	t.must(err)
	return string(text)
}

func TestOneKeyCopies(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	s := p.onTerminal(60, 14, "--as", "@ana").sees("? help").types("*")
	table := s.copies("the table of 4 rows")
	contains(t, table, "CV%", "tokens_per_s", "draw")
	lacks(t, table, "\x1b", " \n")
	contains(t, s.types("t").copies("the incidents"), "latency_ms")
	contains(t, s.types("q?").copies("this page"), "Most months")

	equal(t, "the copied body", s.types("qAw").sees("Diff:").copies("the PR body"), p.ok("report"))
	s.types(tab).sees("▸PR body") // still the preview: Y writes nothing
	s.types(enter).sees("Wrote", "$ plumbline pr")
}

func TestTheBodyIsLaidOutForReading(t *testing.T) {
	t.Parallel()
	s := newProject(t).onTerminal(100, 24, "demo").sees("? help")
	s.types("*A").sees("dropped build").types(enter + "w").sees("Diff:").types(tab).sees("Purpose")
	s.types("z").resize(100, 1000).sees("Purpose", "▾", "? help") // a tall terminal is slow to emulate
	lacks(t, s.screen(), "## ", "| ", "**", "](", "<details", "</", "&#", "&amp;", `\_`, "\ufffd")
}

func TestTheNextCommandsStayAndWork(t *testing.T) {
	t.Parallel()
	m := smallTeam(t)
	p := m.lead
	p.git("switch", "-q", "main")
	p.write("notes.txt", "no part of the PR")
	s := p.onTerminal(200, 30, "--as", "@ana", "--review", smallReview).sees("? help")
	s.types("jaw").sees("Diff:").types(enter).sees("Wrote 1 number", "$ plumbline pr")
	s.types(escape).sees("? help", "CV%")
	s.types("w").sees("Diff: 0 numbers").types(enter).sees("already hold", "$ plumbline pr --review")
	commands := s.copies("the commands")
	s.types("q").ends(exitDone)
	contains(t, s.screen(), strings.Split(commands, " &&\n")...)

	p.must(p.command("sh", "-c", commands).Run())
	equal(t, "the pull request's branch", m.pull().Head, "acme:baselines-2026-06-08")
	equal(t, "what is left", p.git("status", "-s"), " M notes.txt\n")
}

func TestPRCommitsALayoutsFileThatWasWrittenEarlier(t *testing.T) {
	t.Parallel()
	m := newTeam(t, yamlProject(t))
	m.lead.ok("start")
	m.lead.ok("decide", "accept", "--all")
	m.lead.ok("apply")
	m.lead.ok("pr")
	contains(t, m.bare.git("diff", "--name-only", "main", teamBranch), targetsFile)
}

func TestADecisionAfterTheWriteTakesBackTheCommands(t *testing.T) {
	t.Parallel()
	s := startedSmall(t).onTerminal(120, 30, "--as", "@ana").sees("? help")
	s.types("w").sees("Diff:").types(enter).sees("$ plumbline pr")
	s.types(escape).sees("CV%").types("aq").ends(exitDone)
	contains(t, s.screen(), "has changed since you wrote it")
	lacks(t, s.screen(), "plumbline pr")
}
