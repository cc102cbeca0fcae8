//go:build unix

package main

import (
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

const ctrlZ = "\x1a"

func TestSuspendWithoutJobControl(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	for _, command := range []*exec.Cmd{
		p.command(binary, "--as", "@ana"),
		p.command("sh", "-c", `"$0" --as @ana; exit $?`, binary),
	} {
		s := p.startOnTerminal(command, 80, 24).sees("? help")
		s.types(ctrlZ).sees("no shell to return to").types("?").sees("Most months")
		s.types("qq").ends(exitDone)
	}
}

// inShell starts an interactive shell, in which $P is the program.
func (p *project) inShell() *terminal {
	if _, err := exec.LookPath("bash"); err != nil {
		p.Skip("there is no bash")
	}
	command := p.command("bash", "--norc", "--noprofile", "-i")
	command.Env = append(command.Env, "PS1=ready> ", "P="+binary)
	return p.startOnTerminal(command, 80, 24).sees("ready>")
}

func TestSuspendAndResumeInAShell(t *testing.T) {
	t.Parallel()
	s := startedSmall(t).inShell()
	s.types(`before=$(stty -g); "$P" --as @ana` + enter).sees("? help")
	s.types(ctrlZ).sees("Stopped")
	lacks(t, s.screen(), "? help")
	s.resize(100, 30).types("fg" + enter).sees("? help")
	equal(t, "the footer's line", strings.Contains(strings.Split(s.screen(), "\n")[29], "? help"), true)
	s.types("a").sees("Kept").types("q").sees("and saved in")
	s.types(`test "$before" = "$(stty -g)"; echo "changed=$?"` + enter).sees("changed=0")
}

func TestLongWorkIsSuspendedAtOnceAndGoesOn(t *testing.T) {
	t.Parallel()
	p, _ := incidentProject(t)
	p.stallAt(2)
	s := p.inShell().types(`"$P" bisect 113 --run 'sh bench.sh'`+enter).sees("after 1 run", "q stop")
	s.types(ctrlZ).sees("Stopped").types("fg"+enter).sees("after 1 run", "q stop")
	s.types("q").sees("the same command resumes")
}

func TestASuspendedScreenCanBeKilled(t *testing.T) {
	t.Parallel()
	s := startedSmall(t).inShell()
	s.types(`"$P" --as @ana` + enter).sees("? help")
	s.types(ctrlZ).sees("Stopped").types("kill %1" + enter).sees("interrupted")
}

func TestAStopThatIsIgnoredDoesNotHang(t *testing.T) {
	t.Parallel()
	s := startedSmall(t).inShell()
	s.types(`sh -c 'trap "" TSTP; exec "$P" --as @ana'` + enter).sees("? help")
	s.types(ctrlZ).until("the screen to return", func(screen string) bool {
		return strings.Count(s.output(), "\x1b[?1049h") == 2 && strings.Contains(screen, "? help")
	})
	s.types("a").sees("Kept")
}

func TestEverySignalLeavesTheTerminalUsable(t *testing.T) {
	t.Parallel()
	p := startedSmall(t)
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		s := p.onTerminal(80, 24, "--as", "@ana").sees("? help")
		p.must(s.process.Process.Signal(signal))
		s.ends(exitInterrupted)
		_, after, _ := strings.Cut(s.output(), " help")
		const mouse, paste, screen, cursor = "?1002l", "?2004l", "?1049l", "?25h"
		contains(t, after, mouse, paste, screen, cursor, "every file is whole\r\n")
	}
}

func TestAPasteIsNotKeys(t *testing.T) {
	t.Parallel()
	s := startedSmall(t).onTerminal(80, 24, "--as", "@ana").sees("? help")
	contains(t, s.output(), "\x1b[?2004h")
	s.types("\x1b[200~aaa\x1b[201~q").ends(exitDone)
	s.sees("0 of 4 decided")
}
