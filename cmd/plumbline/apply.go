package main

import (
	"github.com/spf13/cobra"

	"plumbline/data/apply"
	"plumbline/model"
)

func (a *app) applyCommand() *cobra.Command {
	var dryRun bool
	command := &cobra.Command{
		Use:   "apply",
		Short: "Write the decided numbers to the baseline files",
		Long: `Replace the bytes of the decided numbers, and nothing else. If somebody else has changed one of
them since the review started, nothing is written and the exit code is 1. It is safe to run again.`,
		Example: `  plumbline apply --dry-run
  plumbline apply --model "Qwen3 TTS"`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			s, err := a.openAsFrozen()
			if err != nil {
				return err
			}
			if dryRun {
				return s.printDiff()
			}
			return s.locked(func() error {
				lines, plan, err := s.write()
				if err != nil {
					return err
				}
				a.caution(plan)
				return a.say(append(lines, s.outstanding()...)...)
			})
		},
	}
	command.Flags().BoolVar(&dryRun, "dry-run", false, "print a unified diff, and write nothing")
	return command
}

func (s *session) printDiff() error {
	plan, err := s.prepare()
	if err != nil {
		return err
	}
	if s.caution(plan); len(plan.Edits) == 0 {
		s.tell("Nothing to write: the baseline files already hold what was decided.")
	}
	return s.print([]byte(plan.Diff()))
}

func (a *app) caution(plan *apply.Plan) {
	var warnings []model.Warning
	for _, caution := range plan.Cautions {
		warnings = append(warnings, model.Warning{Message: caution})
	}
	a.warn(warnings)
}
