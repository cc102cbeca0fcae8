package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/data/git"
	"plumbline/data/render/cli"
	"plumbline/data/render/prbody"
	"plumbline/data/store"
	"plumbline/model/review"
	"plumbline/model/triage"
	"plumbline/model/words"
	"plumbline/tui"
)

func (a *app) reviewCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "review",
		Short: "Open the newest review, starting one if there is none",
		Long:  "Open the screen. Every decision is saved as it is made, so it is safe to quit at any moment. Without a terminal, print the rows.",
		Example: `  plumbline
  plumbline review --model "Qwen3 TTS"
  plumbline review --baselines tests/perf --results ../nightly`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error { return a.review() },
	}
}

const headlessAdvice = "There is no terminal, so these are the rows. Without the screen: `plumbline start`, then `status`, `decide`, `sign`, `apply` and `report`."

func (a *app) review() error {
	dir, err := a.findReview()
	if err != nil && !errors.Is(err, errNoReview) {
		return err
	}
	exists := err == nil && store.Exists(dir)
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		if err := a.printRows(exists); err != nil {
			return err
		}
		a.tell(headlessAdvice)
		return nil
	}
	if !exists {
		if _, err := a.start(); err != nil {
			return err
		}
	}
	// Asking git who the user is takes as long as reading the review, so the two overlap.
	identity := make(chan git.Identity, 1)
	go func() { identity <- a.identity() }()
	s, err := a.open()
	if err != nil {
		return err
	}
	who := <-identity
	screen := &screenBackend{session: s}
	err = tui.Run(a.ctx, tui.Options{Backend: screen, Review: s.review, Who: who.Name, WhoIsChosen: who.Chosen, Notice: s.ignoredFlags(), Now: now})
	if err != nil {
		return err
	}
	tally := s.review.Tally()
	return a.say(append(screen.written, fmt.Sprintf("%d of %d decided, and saved in %s.", tally.Decided, tally.Total, s.store.Dir))...)
}

func (a *app) printRows(reviewExists bool) error {
	if !reviewExists {
		return a.printPlan()
	}
	s, err := a.openAsFrozen()
	if err != nil {
		return err
	}
	return a.print(cli.Status(s.review, a.format, false))
}

// screenBackend is how the screen reaches the disk.
type screenBackend struct {
	*session
	written []string // what the last Write said, to repeat once the screen is gone
}

func (b *screenBackend) Load() (*review.Review, error) {
	whole, err := b.store.Load()
	if err == nil {
		err = b.see(whole)
	}
	return b.review, err
}

func (b *screenBackend) Save(patch review.Patch) (*review.Review, error) {
	err := b.update(func(*review.Review) (review.Patch, error) { return patch, nil })
	return b.review, err
}

func (b *screenBackend) Preview() (tui.Preview, error) {
	plan, err := b.prepare()
	if err != nil {
		return tui.Preview{}, err
	}
	pages, err := b.body()
	return tui.Preview{Diff: plan.Diff(), Body: pages, Numbers: plan.Numbers, Files: len(plan.Edits)}, err
}

func (b *screenBackend) Write(previewed *review.Review) (lines []string, err error) {
	err = b.locked(func() error {
		if b.review != previewed {
			return fmt.Errorf("the review %w", review.ErrOvertaken)
		}
		pages, err := b.body()
		if err != nil {
			return err
		}
		if lines, _, err = b.write(); err != nil {
			return err
		}
		lines = append(lines, "Wrote the PR body"+words.If(len(pages) > 1, ", and its continuations for comments")+":")
		for page, text := range pages {
			path, err := b.store.Export(prbody.PartName(bodyFile, page), []byte(text))
			if err != nil {
				return err
			}
			lines = append(lines, "  "+path)
		}
		removeLaterParts(filepath.Join(b.store.Dir, store.OutputFolder, bodyFile), len(pages))
		b.written = slices.Clone(lines)
		lines = append(lines, b.outstanding()...)
		return nil
	})
	return lines, err
}

const bodyFile = "pr-body.md"

func (b *screenBackend) Export(incident *triage.Incident) (path string, err error) {
	err = b.store.Locked(b.ctx, func(*review.Review) error {
		path, err = b.store.Export("incident-"+store.Slug(incident.ID)+".md", []byte(prbody.BugReport(incident, b.review.Links, b.triageCommandLine())))
		return err
	})
	return path, err
}

func (b *screenBackend) Remember(handle string) error { return git.Remember(handle) }
