package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"golang.org/x/term"

	"plumbline/data/results"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Reading implements app.Listener. It draws a bar on a terminal's stderr once reading has taken a moment.
func (a *application) Reading(progress *results.Progress) (done func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	stop := make(chan struct{})
	var drawing sync.WaitGroup
	drawing.Go(func() { drawProgress(progress, stop) })
	return func() {
		close(stop)
		drawing.Wait()
	}
}

func drawProgress(progress *results.Progress, stop <-chan struct{}) {
	ticker := time.NewTicker(150 * time.Millisecond)
	defer ticker.Stop()
	widest := 0
	for {
		select {
		case <-stop:
			if widest > 0 {
				fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", widest)+"\r")
			}
			return
		case <-ticker.C:
			line := progressLine(progress.Done.Load(), progress.Total.Load())
			widest = max(widest, utf8.RuneCountInString(line))
			fmt.Fprint(os.Stderr, "\r"+line)
		}
	}
}

func progressLine(done, total int64) string {
	const width = 24
	filled := int(min(done, total) * width / max(total, 1))
	bar := strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
	return fmt.Sprintf("Reading results %s %d/%d files", bar, done, total)
}
