//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"plumbline/data/safefile"
)

// state is a project's files, without the lock, scratch files, and what holds the time of a decision.
func (p *project) state() map[string]string {
	files := p.snapshot(".")
	maps.DeleteFunc(files, func(name, _ string) bool {
		temporary := strings.HasSuffix(name, ".lock") || strings.HasSuffix(name, safefile.ScratchSuffix)
		return temporary || strings.Contains(name, "/decisions/")
	})
	return files
}

// TestKilledAtRandom kills each command at seeded moments over the time that it takes, and runs it again.
func TestKilledAtRandom(t *testing.T) {
	t.Parallel()
	const kills = 6
	source := newProject(t)
	newQuarter(source, 1, 5)
	results := source.path("nightly")
	source.must(os.Rename(results, source.home+"/nightly"))
	source.write("plumbline.toml", fmt.Sprintf("baselines = \"baselines\"\nresults = %q\n", source.home+"/nightly"))
	random := rand.New(rand.NewPCG(7, 7))
	for _, arguments := range [][]string{{"start"}, {"decide", "accept", "--all"}, {"apply"}} {
		before := source.snapshot(".")
		began := time.Now()
		source.ok(arguments...)
		takes, want, decided := time.Since(began), source.state(), source.json("status").decided()
		source.ok(arguments...) // as after a kill that came too late
		for range kills {
			p := newProject(t)
			for name, content := range before {
				p.write(name, content)
			}
			command := p.command(binary, arguments...)
			p.must(command.Start())
			time.Sleep(time.Duration(float64(takes) * (0.2 + 0.8*random.Float64())))
			_ = command.Process.Kill()
			_ = command.Wait()
			for name, content := range p.snapshot(".") {
				if strings.HasSuffix(name, ".json") && !json.Valid([]byte(content)) {
					t.Fatalf("killing %s left %s torn", arguments[0], name)
				}
			}
			p.ok(arguments...)
			equal(t, "the files after "+arguments[0]+" ran again are right", maps.Equal(p.state(), want), true)
			equal(t, "decided", p.json("status").decided(), decided)
			for name := range p.snapshot("baselines") {
				lacks(t, name, safefile.ScratchSuffix)
			}
		}
	}
}

func TestEightProcessesKeepEveryDecision(t *testing.T) {
	t.Parallel()
	const processes, each = 8, 5
	p := newProject(t)
	var configs []string
	for i := range processes * each {
		configs = append(configs, fmt.Sprint("config-", i))
	}
	manyRows(p, "model", configs)
	var group sync.WaitGroup
	for process := range processes {
		group.Go(func() {
			for _, config := range configs[process*each : (process+1)*each] {
				accept := p.command(binary, "decide", "accept", "baselines.json#/model/"+config+"/latency_ms")
				if output, err := accept.CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, output)
				}
			}
		})
	}
	group.Wait()
	equal(t, "decided", p.json("status").decided(), processes*each)
}

// withoutRoom runs plumbline where no file can grow, as on a full disk.
func (p *project) withoutRoom(arguments ...string) *exec.Cmd {
	return p.command("sh", append([]string{"-c", `trap '' XFSZ; ulimit -f 0; exec "$0" "$@"`, binary}, arguments...)...)
}

// readOnly runs plumbline as a user who may not write to the project.
func (p *project) readOnly(arguments ...string) *exec.Cmd {
	command := p.command(binary, arguments...)
	chmod := func(mode string) { p.must(exec.Command("chmod", "-R", mode, p.dir).Run()) }
	chmod("a+rX,a-w")
	p.Cleanup(func() { chmod("u+w") })
	if os.Getuid() == 0 { // who may write anywhere
		const nobody = 65534
		p.must(exec.Command("chmod", "a+rx", filepath.Dir(binary), p.dir+"/..", p.dir+"/../..").Run())
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func TestADecisionThatCannotBeSavedIsNotShown(t *testing.T) {
	t.Parallel()
	for name, hampered := range map[string]func(*project, ...string) *exec.Cmd{
		"a full disk":        (*project).withoutRoom,
		"a read-only folder": (*project).readOnly,
	} {
		t.Run(name, func(t *testing.T) {
			p := startedSmall(t)
			p.ok("decide", "accept", drawLatency)
			before := p.snapshot(".")
			for _, arguments := range [][]string{
				{"decide", "accept", "--all"}, {"apply"},
				{"start", "--review", "another"}, {"report", "--output", "body.md"},
			} {
				result := p.execute(hampered(p, arguments...))
				equal(t, arguments[0]+"'s exit code", result.code, exitUnusable)
				contains(t, result.stderr, "writable")
			}
			equal(t, "status still works", p.execute(hampered(p, "status")).code, exitDone)
			s := p.startOnTerminal(hampered(p, "--as", "@ana"), 80, 24).sees("1 of 4 decided")
			unsaved := s.types("a").sees("Not saved").screen()
			contains(t, unsaved, "1 of 4 decided")
			lacks(t, unsaved, "▸✓")
			after := p.snapshot(".")
			delete(after, "another/.lock")
			equal(t, "the files are untouched", maps.Equal(after, before), true)
		})
	}
}

func TestASignalLeavesTheTerminalUsable(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	fresh, peer, err := pty.Open()
	p.must(err)
	defer fresh.Close()
	defer peer.Close()
	usable, err := term.GetState(int(fresh.Fd()))
	p.must(err)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		s := p.onTerminal(80, 24, "--as", "@ana").sees("? help")
		p.must(s.process.Process.Signal(signal))
		s.ends(exitInterrupted)
		state, err := term.GetState(int(s.pty.Fd()))
		p.must(err)
		equal(t, signal.String()+": the line discipline is restored", *state == *usable, true)
		leftChanged := s.emulator.IsAltScreen() || s.emulator.CursorHidden()
		equal(t, signal.String()+": screen or cursor is left changed", leftChanged, false)
		contains(t, s.output(), "\x1b[?1002l")
	}
}

// TestSilentTerminal holds quietterm: no command may ask the terminal anything, and so none can wait for an answer.
func TestSilentTerminal(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	for _, arguments := range [][]string{
		{"--version"}, {"plan"}, {"status"},
		{"decide", "accept", "--all"}, {"report"}, {"review", "--as", "@ana"},
	} {
		s := p.onTerminal(80, 24, arguments...)
		if arguments[0] == "review" {
			s.sees("? help").types("q")
			contains(t, s.output(), "38;5;") // TERM was given back, or there would be no colour
		}
		s.ends(exitDone)
		lacks(t, s.output(), "\x1b]11;?", "\x1b]10;?", "\x1b[6n", "\x1b[c")
	}
}

func TestVerifyingCanBeInterrupted(t *testing.T) {
	t.Parallel()
	p := slowToRead(t)
	p.onTerminal(80, 24, "audit", "baselines.json", "baselines.json", "--verify").
		sees("Reading results").types("\x03").ends(exitInterrupted)
}

func TestProgressAndInterrupt(t *testing.T) {
	t.Parallel()
	p := slowToRead(t)
	s := p.onTerminal(80, 24, "start").sees("Reading results", "/902 files").types("\x03")
	s.ends(exitInterrupted)
	lacks(t, s.screen(), "Reading results")
	if _, err := os.Stat(p.path(".plumbline")); err == nil {
		t.Error("an interrupted start left a review")
	}
}
