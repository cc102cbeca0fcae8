package tui

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/tui/screen"
)

// notice is how plainly the screen says that work is under way.
type notice int

const (
	unnoticed notice = iota // the last frame stays as it is
	marked                  // it gains one faint cell, which answers the key and is too slight to flicker
	labelled                // the work is named
)

const (
	markAfter  = 8 * time.Millisecond
	labelAfter = 100 * time.Millisecond
	// manyRows is how many rows make work slow enough to be named at once.
	manyRows = 1000
)

type (
	// slowMsg says that the running job has taken long enough for the next notice.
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
	notice notice
	ended  chan struct{}
	err    error
	crash  string // a panic, with its stack
}

// Start implements screen.Shell.
func (a *app) Start(work screen.Work) { a.work.waiting = append(a.work.waiting, work) }

func (q *workQueue) startNext() tea.Cmd {
	j := &job{Work: q.waiting[0], ended: make(chan struct{})}
	q.waiting = q.waiting[1:]
	q.running = j
	if j.Rows >= manyRows {
		j.notice = labelled
	}
	wait := j.wait()
	return func() tea.Msg {
		go q.run(j)
		return wait()
	}
}

func (q *workQueue) run(j *job) {
	q.busy.Lock()
	defer q.busy.Unlock()
	defer close(j.ended)
	defer catch(&j.crash)
	if !q.closed {
		j.err = j.Run()
	}
}

// catch, when deferred, keeps a panic and its stack for the event loop, where the terminal can be restored.
func catch(crash *string) {
	if cause := recover(); cause != nil {
		*crash = fmt.Sprintf("%v\n\n%s", cause, debug.Stack())
	}
}

// wait returns a command that waits until the job ends, or its next notice is due.
func (j *job) wait() tea.Cmd {
	notice := j.notice
	return func() tea.Msg {
		var due <-chan time.Time
		switch notice {
		case unnoticed:
			due = time.After(markAfter)
		case marked:
			due = time.After(labelAfter - markAfter)
		case labelled:
			if j.Cancel != nil { // its progress moves
				due = time.After(labelAfter)
			}
		}
		select {
		case <-j.ended:
			return finishedMsg{}
		case <-due:
			return slowMsg{}
		}
	}
}

// workNotice says nothing of work in the background, unless it holds up a key.
func (a *app) workNotice() notice {
	j := a.work.running
	if j == nil || j.Background && len(a.inputs) == 0 {
		return unnoticed
	}
	return j.notice
}

// cancel stops the running job if that can be stopped, and reports whether it could.
func (q *workQueue) cancel() bool {
	if q.running == nil || q.running.Cancel == nil {
		return false
	}
	q.running.Cancel()
	return true
}

// close waits for a job that is under way, and lets no other begin.
func (q *workQueue) close() {
	q.cancel()
	q.busy.Lock()
	defer q.busy.Unlock()
	q.closed = true
}

func (a *app) finishWork() {
	j := a.work.running
	a.work.running = nil
	if j.crash != "" {
		panic(j.crash)
	}
	j.Done(j.err)
	if !j.Background {
		a.undrawn = true
	}
	if a.undrawn && len(a.work.waiting) == 0 {
		a.redraw() // now, though a key that waited may start more work
	}
	if j.MustBeSeen {
		for i := range a.inputs {
			a.inputs[i].typedAhead = true
		}
	}
}
