package main

import (
	"cmp"
	"errors"

	"plumbline/model/explain"
	"plumbline/model/review"

	"github.com/spf13/cobra"
)

func (a *application) signCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sign --model M [--note T | --skip --reason T]",
		Short: "Sign a model off, or skip it",
		Long: `Sign a model whose rows are all decided, or skip it, in which case none of its rows is written.
A later change to its evidence or decisions makes a signature stale.`,
		Example: `  plumbline sign --model "Qwen3 TTS" --note "c=64 is tracked separately"
  plumbline sign --model BAGEL --skip --reason "a regression is being bisected"`,
	}
	set := command.Flags()
	text := set.String("note", "", "`TEXT` to go beside the signature")
	skip := set.Bool("skip", false, "skip the model")
	reason := set.String("reason", "", "`TEXT` that says why it is skipped")
	link := set.String("link", "", "tracking `URL` for the regressions of a model that is skipped")
	undo := set.Bool("undo", false, "withdraw the signature or the skip")
	command.RunE = func(*cobra.Command, []string) error {
		note := a.note(cmp.Or(*reason, *text), *link)
		switch {
		case len(a.project.Inputs.Models) == 0 || *skip && *undo:
			return usageError(command, errors.New("give --model, and at most one of --skip and --undo"))
		case *undo:
			a.warnOfUnused(command, "with --undo", "note reason link")
			return a.signEach(func(m *review.ModelReview) (review.Patch, error) { return m.Unsign(), nil })
		case *reason != "":
			a.warnOfUnused(command, "with --reason", "note")
		}
		if *skip {
			return a.signEach(func(m *review.ModelReview) (review.Patch, error) { return m.Skip(note) })
		}
		return a.signEach(func(m *review.ModelReview) (review.Patch, error) { return m.Sign(note) })
	}
	return command
}

// signEach changes the sign-off of every model in scope, or of none.
func (a *application) signEach(sign func(*review.ModelReview) (review.Patch, error)) error {
	u, err := a.update(func(r *review.Review) (review.Patch, error) { return review.PatchEach(r.Models, sign) })
	if err != nil {
		return err
	}
	var lines []string
	for _, m := range u.after.Models {
		if m.SignoffState() == review.Signed {
			lines = append(lines, explain.Consequences(m)...)
		}
		lines = append(lines, m.Name+": "+explain.SignoffStory(m))
	}
	return a.say(lines...)
}
