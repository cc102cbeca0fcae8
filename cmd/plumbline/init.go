package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"plumbline/data/config"
	"plumbline/data/setup"
)

func (a *app) initCommand() *cobra.Command {
	var force bool
	command := &cobra.Command{
		Use:   "init",
		Short: "Write plumbline.toml from what is here",
		Long: `Find the baseline files and the results, group the models, take owners from CODEOWNERS, and
write plumbline.toml. Where there are only results, also write a first baseline file.`,
		Example: `  plumbline init
  plumbline init --results bench.csv`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			path := cmp.Or(a.inputs.Config, config.FileName)
			if _, err := os.Lstat(path); err == nil && !force {
				return fmt.Errorf("%s already exists; edit it, or give --force to replace it", path)
			}
			hide := a.showProgress()
			outcome, err := setup.Prepare(a.ctx, path, a.inputs, &a.progress)
			hide()
			if err != nil {
				return err
			}
			if err := a.vet(outcome.Header); err != nil {
				return err
			}
			if err := outcome.Write(); err != nil {
				return err
			}
			return a.say(outcome.Lines...)
		},
	}
	command.Flags().BoolVar(&force, "force", false, "replace an existing configuration")
	return command
}
