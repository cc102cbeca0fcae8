package main

import (
	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/message"
	"plumbline/model/explain"
	"plumbline/model/review"
)

func (a *application) adoptCommand() *cobra.Command {
	var note func() review.Note
	command := &cobra.Command{
		Use:   "adopt [NAME --reason T]",
		Short: "List what has no baseline, or give it its first ones",
		Long: `Give a hardware, a model or a case its first baselines, in one step. Each is the rule's
candidate, for the metrics that its neighbours have baselines for. With no NAME, list what could be adopted.`,
		Example: `  plumbline adopt
  plumbline adopt H200 --reason "the H200 runners are stable now"
  plumbline adopt long --model chat --reason "a new case"`,
		Args:              takes(0, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(_ *cobra.Command, names []string) error {
			if len(names) == 0 {
				opened, err := a.open()
				if err != nil {
					return err
				}
				return a.say(message.Adoptions(opened.Review)...)
			}
			var adoption review.Adoption
			_, err := a.update(func(r *review.Review) (_ review.Patch, err error) {
				if adoption, err = r.FindAdoption(names[0]); err != nil {
					return review.Patch{}, err
				}
				return r.Adopt(adoption, note())
			})
			if err != nil {
				return err
			}
			return a.say(explain.Adopted(adoption))
		},
	}
	note = a.noteFlags(command.Flags(), reasonForThePR)
	return command
}
