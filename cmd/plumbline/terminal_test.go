//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// terminal is the real program in a pseudo-terminal that answers no query.
type terminal struct {
	*project
	process *exec.Cmd
	pty     *os.File
	closed  chan struct{}
	began   time.Time

	mutex    sync.Mutex
	emulator *vt.Emulator
	raw      []byte
	changed  chan struct{}
}

// patience only bounds a test that is failing; none waits this long when it passes.
const patience = 60 * time.Second

func (p *project) onTerminal(width, height int, arguments ...string) *terminal {
	return p.startOnTerminal(p.command(binary, arguments...), width, height)
}

func (p *project) startOnTerminal(command *exec.Cmd, width, height int) *terminal {
	emulator := vt.NewEmulator(width, height)
	go func() { _, _ = io.Copy(io.Discard, emulator) }()
	return p.startWith(emulator, command, width, height)
}

// startWith takes a nil emulator where its time would spoil a benchmark.
func (p *project) startWith(emulator *vt.Emulator, command *exec.Cmd, width, height int) *terminal {
	p.Helper()
	t := &terminal{
		project:  p,
		process:  command,
		emulator: emulator,
		closed:   make(chan struct{}),
		changed:  make(chan struct{}, 1),
	}
	var err error
	t.began = time.Now()
	t.pty, err = pty.StartWithSize(command, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	p.must(err)
	go t.listen()
	p.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
		<-t.closed
		_ = t.pty.Close()
	})
	return t
}

func (t *terminal) listen() {
	defer close(t.closed)
	buffer := make([]byte, 1<<16)
	for emulated := 0; ; {
		n, err := t.pty.Read(buffer)
		t.mutex.Lock()
		t.raw = append(t.raw, buffer[:n]...)
		// The emulator cannot take half a character.
		whole := len(t.raw)
		for cut := whole - 1; cut >= max(emulated, whole-utf8.UTFMax); cut-- {
			if utf8.RuneStart(t.raw[cut]) && !utf8.FullRune(t.raw[cut:]) {
				whole = cut
			}
		}
		if t.emulator != nil {
			_, _ = t.emulator.Write(t.raw[emulated:whole])
		}
		emulated = whole
		t.mutex.Unlock()
		select {
		case t.changed <- struct{}{}:
		default:
		}
		if err != nil {
			return
		}
	}
}

func (t *terminal) screen() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	var lines []string
	for line := range strings.SplitSeq(t.emulator.String(), "\n") {
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return strings.Join(lines, "\n") + "\n"
}

func (t *terminal) output() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.raw)
}

func (t *terminal) until(what string, reached func(screen string) bool) *terminal {
	t.Helper()
	for timeout := time.After(patience); !reached(t.screen()); {
		select {
		case <-t.changed:
		case <-timeout:
			t.Fatalf("waited for %s, and the screen is:\n%s", what, t.screen())
		}
	}
	return t
}

// sees waits until every text is on screen.
func (t *terminal) sees(texts ...string) *terminal {
	t.Helper()
	return t.until(strings.Join(texts, ", "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

const (
	enter  = "\r"
	tab    = "\t"
	down   = "\x1b[B"
	escape = "\x1b"
)

func (t *terminal) types(keys string) *terminal {
	t.Helper()
	_, err := t.pty.WriteString(keys)
	t.must(err)
	return t
}

func (t *terminal) resize(width, height int) *terminal {
	t.mutex.Lock()
	t.emulator.Resize(width, height)
	t.mutex.Unlock()
	t.must(pty.Setsize(t.pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}))
	return t
}

// ends waits for the program to exit with a code.
func (t *terminal) ends(code int) {
	t.Helper()
	select {
	case <-t.closed:
	case <-time.After(patience):
		t.Fatalf("it did not exit, and the screen is:\n%s", t.screen())
	}
	_ = t.process.Wait()
	equal(t, "the exit code", t.process.ProcessState.ExitCode(), code)
}

// matches waits for the screen in a golden file. Under -update it waits for the screen to settle, and saves it.
func (t *terminal) matches(name string) {
	t.Helper()
	path := "testdata/screens/" + name + ".txt"
	if *update {
		time.Sleep(300 * time.Millisecond)
		golden(t, path, t.screen())
		return
	}
	want, err := os.ReadFile(path)
	t.must(err)
	what := path + " (`go test ./cmd/plumbline -update` rewrites it)"
	t.until(what, func(screen string) bool { return screen == string(want) })
}
