package main

import (
	"github.com/spf13/cobra"
)

func (a *application) initCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Write plumbline.toml from what is here",
		Long: `Find the baseline files and the results, group the models, take owners from CODEOWNERS, and
write plumbline.toml. A baseline file of another shape gets a [[layout]] to fill in; give it with
--baselines if its name does not say what it is. Where there are only results, also write a first
baseline file; so too for a plumbline.toml that names results alone.`,
		Example: `  plumbline init
  plumbline init --results bench.csv`,
		RunE: func(*cobra.Command, []string) error {
			outcome, err := a.services.Setup.Init(a.ctx, force)
			if err != nil {
				return err
			}
			return a.say(outcome.Lines...)
		},
	}
	command.Flags().BoolVar(&force, "force", false, "replace an existing configuration")
	return command
}
