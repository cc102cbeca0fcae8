package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"plumbline/data/results"
	"plumbline/model/words"
)

// progressLine is one line of stderr that a terminal keeps up to date. A log gets a new line, at most every logEvery.
type progressLine struct {
	logEvery time.Duration

	mutex sync.Mutex
	due   time.Time // of a log's next line
	width int       // of what a terminal shows
}

func (p *progressLine) show(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	text = words.Clean(text)
	switch {
	case isTerminal(os.Stderr):
		text = ansi.Truncate(text, widthOf(os.Stderr)-1, "…")
		p.width = max(p.width, ansi.StringWidth(text))
		fmt.Fprintf(os.Stderr, "\r%-*s", p.width, text)
	case p.due.IsZero() && p.logEvery > 0:
		p.due = time.Now().Add(p.logEvery)
	case !time.Now().Before(p.due):
		p.due = time.Now().Add(p.logEvery)
		fmt.Fprintln(os.Stderr, text)
	}
}

func (p *progressLine) clear() {
	if p.width > 0 {
		fmt.Fprintf(os.Stderr, "\r%*s\r", p.width, "")
	}
}

// Reading implements app.Listener. It draws a bar on a terminal's stderr once reading has taken a moment.
func (a *application) Reading(progress *results.Progress) (done func()) {
	const width, interval = 24, 150 * time.Millisecond
	ctx, stop := context.WithCancel(a.ctx)
	var drawing sync.WaitGroup
	drawing.Go(func() {
		var line progressLine
		defer line.clear()
		for isTerminal(os.Stderr) {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
				read, total := progress.Done.Load(), progress.Total.Load()
				filled := int(min(read, total) * width / max(total, 1))
				bar := strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
				line.show(fmt.Sprintf("Reading results %s %d/%d files", bar, read, total))
			}
		}
	})
	return func() {
		stop()
		drawing.Wait()
	}
}
