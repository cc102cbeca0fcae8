package tui

import (
	"context"
	"errors"
	"strings"
	"testing"

	"plumbline/tui/shell"
	"plumbline/tui/shell/shelltest"
)

// loadingUntil starts a load that waits for an outcome, or to be cancelled.
func loadingUntil(t *testing.T, outcome <-chan error) *shelltest.Loop {
	disk := diskWith(shelltest.SmallReview())
	sh := Review(disk, false)
	disk.onRead = untilCancelled(sh, outcome)
	t.Cleanup(sh.Close)
	return shelltest.Drive(t, sh)
}

func TestLoadingShowsItsProgressAndThenTheRows(t *testing.T) {
	outcome := make(chan error)
	loop := loadingUntil(t, outcome)
	if loop.Render() != "" {
		t.Errorf("a load that may be quick shows:\n%s", loop.Render())
	}
	quarter := " " + strings.Repeat("█", 12) + strings.Repeat("░", 36)
	stepUntil(typeAhead(loop, "a w enter"), "10 of 40 files").Shows("Reading results…", quarter, "q cancel")
	outcome <- nil
	if untouched, _ := reviewing(t, shelltest.SmallReview()); loop.Settle().Render() != untouched.Render() {
		t.Errorf("want the rows, untouched by the keys:\n%s", loop.Render())
	}
}

func TestLoadingCanBeCancelled(t *testing.T) {
	for _, key := range []string{"q", "esc", "ctrl+c"} {
		loop := stepUntil(loadingUntil(t, nil), "q cancel").Types(key).Shows("Stopping")
		if !loop.HasQuit || !errors.Is(loop.Outcome, context.Canceled) {
			t.Errorf("%s did not cancel:\n%s", key, loop.Render())
		}
	}
}

func TestAnErrorInLoadingIsReturned(t *testing.T) {
	fault := errors.New("no results")
	outcome := make(chan error, 1)
	outcome <- fault
	if loop := loadingUntil(t, outcome).Settle(); !loop.HasQuit || !errors.Is(loop.Outcome, fault) {
		t.Errorf("it did not quit, or returned %v", loop.Outcome)
	}
}

func TestLoadingFitsAnySize(t *testing.T) {
	loop := stepUntil(loadingUntil(t, nil), "q cancel")
	for _, size := range [][2]int{{1, 1}, {20, 3}, {shell.LeastWidth, shell.LeastHeight}, {200, 60}} {
		requireFit(t, loop.Resize(size[0], size[1]), size[0], size[1])
	}
}
