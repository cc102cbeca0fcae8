// Plumbline reviews performance baselines: it reads nightly results, proposes new
// baselines, lets their owners decide, and writes the JSON edits and the PR body.
package main

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"plumbline/cmd/plumbline/quietterm"
	"plumbline/data/apply"
	"plumbline/data/gather"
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

// version is set by the release command.
var version string

func versionText() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	if version == "" {
		return "devel"
	}
	return version
}

func main() {
	quietterm.Restore()
	os.Exit(run(os.Args[1:]))
}

func run(arguments []string) int {
	// A signal only cancels the context, so a write that has begun is finished.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	a := &app{ctx: ctx}
	root := a.root()
	root.SetArgs(arguments)
	err := root.Execute()
	if empty, ok := errors.AsType[*gather.EmptyError](err); ok {
		a.warn(empty.Warnings)
	}
	_, isFinding := errors.AsType[finding](err)
	_, isStale := errors.AsType[*apply.StaleError](err)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		a.tell("plumbline: interrupted; every file is whole")
		return exitInterrupted
	case isFinding || isStale:
		a.tell("plumbline: " + err.Error())
		return exitFinding
	}
	a.tell("plumbline: " + err.Error())
	return exitUnusable
}
