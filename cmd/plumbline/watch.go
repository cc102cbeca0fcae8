package main

import (
	"context"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/model/explain"
	"plumbline/model/incident"
	"plumbline/model/review"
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
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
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
	backend := &watchBackend{incidents: a.services.Incidents, fetcher: a.services.Fetcher, show: a.showProgress}
	err := a.runScreen(func(ctx context.Context) (tui.Options, error) {
		rows, err := backend.Read(ctx)
		if err != nil {
			return tui.Options{}, err
		}
		watch := &tui.Watch{Backend: backend}
		return tui.Options{Watch: watch, Review: rows, Who: a.identity().Name, Now: now}, nil
	})
	if err != nil {
		return err
	}
	return a.say(explain.MorningVerdict(backend.watch.ThisMorning()))
}

// watchBackend implements tui.WatchBackend. The screen calls it from several goroutines.
type watchBackend struct {
	incidents app.Incidents
	fetcher   app.Fetcher
	show      func(progress string)

	mutex sync.Mutex
	watch *app.Watch
}

func (b *watchBackend) Read(ctx context.Context) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	watch, err := b.incidents.Watch(ctx)
	if err != nil {
		return nil, err
	}
	b.watch = watch
	return watch.Review, nil
}

func (b *watchBackend) Judge() incident.Judgement {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.watch.Judgement
}

func (b *watchBackend) Track(regression *incident.Known, note review.Note) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.watch.Track(regression, app.TrackNote{Note: note, Owner: regression.Owner})
	return b.watch.Review, err
}

func (b *watchBackend) Untrack(regressions []*incident.Known) (*review.Review, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	err := b.watch.Untrack(regressions)
	return b.watch.Review, err
}

func (b *watchBackend) Export(i *incident.Incident) (string, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.watch.Export(i)
}

func (b *watchBackend) BugReport(i *incident.Incident) string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.watch.BugReport(i)
}
