package main

import (
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// showProgress draws a bar on a terminal's stderr once reading has taken more than a moment.
// The function that it returns takes the bar away.
func (a *app) showProgress() (hide func()) {
	const moment, barWidth = 150 * time.Millisecond, 24
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		ticker := time.NewTicker(moment)
		defer ticker.Stop()
		for drawn := 0; ; {
			select {
			case <-stop:
				if drawn > 0 {
					fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", drawn)+"\r")
				}
				return
			case <-ticker.C:
				done, total := a.progress.Done.Load(), a.progress.Total.Load()
				filled := int(min(done, total) * barWidth / max(total, 1))
				line := fmt.Sprintf("Reading results %s%s %d/%d files", strings.Repeat("█", filled), strings.Repeat("░", barWidth-filled), done, total)
				drawn = max(drawn, len([]rune(line)))
				fmt.Fprint(os.Stderr, "\r"+line)
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}
