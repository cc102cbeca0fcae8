package shell

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"plumbline/model/review"
	"plumbline/tui/widget"
)

// Task does something slow, such as any call to a backend. It runs off the event loop, and must change no screen.
// If it succeeds, then is called on the event loop, unless it is nil. If it fails, the shell shows why.
type Task func(ctx context.Context) (then func(), err error)

// Work describes a task. The shell does one at a time, in order. Keys and clicks wait until none is left.
type Work struct {
	// Label, such as "Saving", is shown if the work takes long enough to notice.
	Label string
	// Rows, if set, is how many rows the work goes through. For many, the label is shown at once.
	Rows int
	// Stoppable work shows its progress, and esc cancels its context.
	Stoppable bool
	// background marks the shell's own work, which nobody asked for. It shows only if it holds up a key.
	background bool
}

// Progress is how far stoppable work has come.
type Progress struct {
	Label string                     // in place of the work's own
	Files func() (done, total int64) // nil unless it reads files
}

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

// queue is all that waits its turn.
type queue struct {
	running    *job
	jobs       []*job
	inputs     []input
	typedAhead bool // of the input being handled
	progress   atomic.Pointer[Progress]
}

type job struct {
	Work
	task    Task
	askedBy *prompt
	notice  notice
	cancel  func()
	stopped bool // by the user
	ended   chan struct{}

	// These may be read only once ended is closed.
	then   func()
	err    error
	review *review.Review
	crash  string
}

type (
	// slowMsg says that the running job has taken long enough for its next notice.
	slowMsg struct{}
	// endedMsg says that the running job has ended, well or badly.
	endedMsg struct{}
)

// Start queues a task. If a prompt's answer starts it and it fails, the prompt opens again with what was typed.
func (s *Shell) Start(work Work, task Task) {
	s.jobs = append(s.jobs, &job{Work: work, task: task, askedBy: s.answering, ended: make(chan struct{})})
}

// Report says how far the running work has come. Any goroutine may call it.
func (s *Shell) Report(progress Progress) { s.progress.Store(&progress) }

// IsStoppable reports whether work is running that the user can stop, as all can before there is a screen.
func (s *Shell) IsStoppable() bool {
	return s.running != nil && (s.running.Stoppable || len(s.stack) == 0)
}

func (s *Shell) startNext() tea.Cmd {
	ctx, cancel := context.WithCancel(context.Background())
	j := s.jobs[0]
	j.cancel = cancel
	if j.Rows >= manyRows {
		j.notice = labelled
	}
	s.running, s.jobs = j, s.jobs[1:]
	s.Report(Progress{})
	go func() {
		defer close(j.ended)
		defer cancel()
		defer catch(&j.crash)
		j.then, j.err = j.task(ctx)
		if s.backend != nil {
			j.review = s.backend.Review()
		}
	}()
	return j.wait()
}

// wait returns a command that waits until the job ends, or its next notice is due.
func (j *job) wait() tea.Cmd {
	delay := labelAfter
	if j.notice == unnoticed {
		delay = markAfter
	}
	return func() tea.Msg {
		select {
		case <-j.ended:
			return endedMsg{}
		case <-time.After(delay):
			return slowMsg{}
		}
	}
}

func (s *Shell) workNotice() notice {
	if s.running == nil || s.running.background && len(s.inputs) == 0 {
		return unnoticed
	}
	return s.running.notice
}

func (s *Shell) finishWork() {
	j := s.running
	s.running = nil
	if j.crash != "" {
		panic(j.crash)
	}
	s.setReview(j.review)
	switch {
	case len(s.stack) == 0 && j.stopped:
		s.Exit(context.Canceled)
	case len(s.stack) == 0 && j.err != nil:
		s.Exit(j.err)
	case errors.Is(j.err, context.Canceled):
		s.Say(widget.Caution, "Stopped. Nothing is lost, and it is safe to do this again.")
	case j.err != nil:
		s.refuse(j.askedBy, j.err)
	case j.then != nil:
		j.then()
	}
	s.undrawn = s.undrawn || !j.background
	if s.undrawn && len(s.jobs) == 0 {
		s.draw() // now, though a key that waited may start more work
	}
}

// Close stops any work that is under way, and waits for it, so that a write is never left half done.
func (s *Shell) Close() {
	if s.running != nil {
		s.running.cancel()
		<-s.running.ended
	}
}
