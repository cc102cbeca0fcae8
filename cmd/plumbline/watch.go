package main

import (
	"github.com/spf13/cobra"

	"plumbline/model/explain"
	"plumbline/tui"
)

func (a *application) watchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "watch",
		Short: "Open last night's incidents on screen, and track them",
		Long: `Open the triage screen on today's results, judged as by ` + "`plumbline nightly`" + `.
It needs no review and no baselines. It writes only what you track, export or fetch.
Without a terminal, print what nightly prints.`,
		Example: `  plumbline watch
  plumbline watch --build 11012 --repo ../vllm-omni`,
		RunE: func(command *cobra.Command, _ []string) error {
			if !hasScreen() {
				return a.printInsteadOfWatch()
			}
			a.warnOfUnused(command, "on a terminal", "format")
			return a.openWatch()
		},
	}
	a.addBuildFlag(command)
	a.addRepoFlag(command)
	return command
}

func (a *application) printInsteadOfWatch() error {
	judged, err := a.services.Incidents.Nightly(a.ctx)
	if err != nil {
		return err
	}
	if err := a.print(a.out.Nightly(judged.Review.Header, judged.ThisMorning())); err != nil {
		return err
	}
	a.tell("There is no terminal, so this is what `plumbline nightly` prints.")
	return nil
}

func (a *application) openWatch() error {
	backend := &watchBackend{screenBackend: a.newScreenBackend()}
	if err := backend.run(tui.Watch(backend, a.identity().Name)); err != nil {
		return err
	}
	return a.say(explain.MorningVerdict(backend.watch.ThisMorning()))
}
