// Plumbline reviews performance baselines: it reads nightly results, proposes new
// baselines, lets their owners decide, and writes the edits and the PR body.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/plumbline/quietterm"
	"plumbline/model/words"
)

// The exit codes.
const (
	exitDone        = 0
	exitFinding     = 1
	exitUnusable    = 2
	exitInterrupted = 130
)

// finding is an outcome that a script asked to fail on.
type finding struct{ error }

// failOn is the finding for some things that --fail-on matches; nil if there are none.
func failOn(matched int, noun string) error {
	if matched == 0 {
		return nil
	}
	return finding{errors.New("--fail-on matches " + words.Count(matched, noun))}
}

// version is set by the release command.
var version string

func versionText() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func main() {
	quietterm.Restore()
	os.Exit(run(os.Args[1:]))
}

func run(arguments []string) int {
	// A signal only cancels the context, so a write that has begun is finished.
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	a := newApplication(ctx)
	root := a.root()
	root.SetArgs(arguments)
	command, err := root.ExecuteC()
	a.Warn(app.WarningsOf(err)...)
	_, isFinding := errors.AsType[finding](err)
	isMorning := command.Name() == "nightly" || command.Name() == "watch"
	a.printWarnings(isMorning, err != nil && !isFinding)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil || errors.Is(err, context.Canceled):
		a.tell("plumbline: interrupted; every file is whole")
		return exitInterrupted
	}
	a.tell("plumbline: " + err.Error())
	if isFinding || app.IsStale(err) {
		return exitFinding
	}
	return exitUnusable
}
