package tui

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/screen"
)

// noticeable is how long work runs before the screen says so. Anything quicker would only flicker.
const noticeable = 100 * time.Millisecond

type (
	// slowMsg says that the running job is taking long enough to notice.
	slowMsg struct{}
	// finishedMsg says that the running job has ended, well or badly.
	finishedMsg struct{}
)

// workQueue runs one job at a time.
type workQueue struct {
	running *job
	waiting []screen.Work

	busy   sync.Mutex // held while a job runs
	closed bool       // guarded by busy
}

// job is work that has started. The event loop reads err and crash only after finishedMsg.
type job struct {
	screen.Work
	isSlow bool
	ended  chan struct{}
	err    error
	crash  string // a panic, with its stack
}

// Start implements screen.Worker.
func (a *app) Start(work screen.Work) { a.work.waiting = append(a.work.waiting, work) }

func (q *workQueue) startNext() tea.Cmd {
	j := &job{Work: q.waiting[0], ended: make(chan struct{})}
	q.waiting = q.waiting[1:]
	q.running = j
	return func() tea.Msg {
		go q.run(j)
		select {
		case <-j.ended:
			return finishedMsg{}
		case <-time.After(noticeable):
			return slowMsg{}
		}
	}
}

func (q *workQueue) run(j *job) {
	q.busy.Lock()
	defer q.busy.Unlock()
	defer close(j.ended)
	defer func() {
		if cause := recover(); cause != nil {
			j.crash = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
		}
	}()
	if !q.closed {
		j.err = j.Run()
	}
}

func (j *job) awaitEnd() tea.Msg {
	<-j.ended
	return finishedMsg{}
}

// close waits for a job that is under way, and lets no other begin.
func (q *workQueue) close() {
	q.busy.Lock()
	defer q.busy.Unlock()
	q.closed = true
}

func (a *app) finishWork() {
	j := a.work.running
	a.work.running = nil
	if j.crash != "" {
		panic(j.crash) // on the event loop, where the terminal can be restored
	}
	j.Done(j.err)
	if j.MustBeSeen {
		for i := range a.inputs {
			a.inputs[i].typedAhead = true
		}
	}
}
