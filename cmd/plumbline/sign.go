package main

import (
	"cmp"
	"errors"

	"plumbline/model/explain"
	"plumbline/model/review"

	"github.com/spf13/cobra"
)

func (a *application) signCommand() *cobra.Command {
	var noteText, reason, link string
	var skip, undo bool
	command := &cobra.Command{
		Use:   "sign --model M [--note T | --skip --reason T]",
		Short: "Sign a model off, or skip it",
		Long: `Sign a model whose rows are all decided, or skip it, in which case none of its rows is written.
A later change to its evidence or decisions makes a signature stale.`,
		Example: `  plumbline sign --model "Qwen3 TTS" --note "c=64 is tracked separately"
  plumbline sign --model BAGEL --skip --reason "a regression is being bisected"`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error {
			if undo {
				a.warnOfUnused(command, "with --undo", "note reason link")
			} else if reason != "" {
				a.warnOfUnused(command, "with --reason", "note")
			}
			if len(a.project.Inputs.Models) == 0 || skip && undo {
				return usageError(command, errors.New("give --model, and at most one of --skip and --undo"))
			}
			note := a.note(cmp.Or(reason, noteText), link)
			return a.signEach(func(m *review.ModelReview) (review.Patch, error) {
				switch {
				case undo:
					return m.Unsign(), nil
				case skip:
					return m.Skip(note)
				}
				return m.Sign(note)
			})
		},
	}
	flags := command.Flags()
	flags.StringVar(&noteText, "note", "", "`TEXT` to go beside the signature")
	flags.BoolVar(&skip, "skip", false, "skip the model")
	flags.StringVar(&reason, "reason", "", "`TEXT` that says why it is skipped")
	flags.StringVar(&link, "link", "", "tracking `URL` for the regressions of a model that is skipped")
	flags.BoolVar(&undo, "undo", false, "withdraw the signature or the skip")
	return command
}

// signEach changes the sign-off of every model in scope, or of none.
func (a *application) signEach(sign func(*review.ModelReview) (review.Patch, error)) error {
	opened, err := a.update(func(r *review.Review) (review.Patch, error) {
		var all review.Patch
		for _, m := range r.Models {
			patch, err := sign(m)
			if err != nil {
				return all, err
			}
			all.Signoffs = append(all.Signoffs, patch.Signoffs...)
		}
		return all, nil
	})
	if err != nil {
		return err
	}
	var lines []string
	for _, m := range opened.Review.Models {
		if m.SignoffState() == review.Signed {
			lines = append(lines, explain.Consequences(m)...)
		}
		lines = append(lines, m.Name+": "+explain.SignoffStory(m))
	}
	return a.say(lines...)
}
