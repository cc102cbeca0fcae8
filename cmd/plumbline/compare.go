package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/data/render/cli"
	"plumbline/model/spread"
)

func (a *app) compareCommand() *cobra.Command {
	var metrics []string
	var by, reference string
	command := &cobra.Command{
		Use:   "compare",
		Short: "Set engines, profiles, hardware, or warm and cold side by side",
		Long: "Compare the variants of each config, with ratios, and 95% intervals where there are repeats. " +
			"It needs results alone, dated or not.",
		Example: `  plumbline compare --results matrix.json --metric images_per_minute
  plumbline compare --results matrix.json --by profile
  plumbline compare --by hardware --reference H100`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			axis, err := choose("by", by, spread.Axes)
			if err != nil && by != "" {
				return err
			}
			measured, err := a.measure(metrics)
			if err != nil {
				return err
			}
			tables := spread.Compare(measured.Series, axis, reference)
			if len(tables) == 0 {
				return errors.New("nothing to compare: no model has two engines, profiles, kinds of hardware, " +
					"or both warm and cold runs; `plumbline variance` shows what there is")
			}
			leads := func(t spread.Table) bool { return t.Variants[0] == reference }
			if reference != "" && !slices.ContainsFunc(tables, leads) {
				return fmt.Errorf("--reference %q is no variant; choose from %s",
					reference, strings.Join(tables[0].Variants, ", "))
			}
			return a.print(cli.Compare(measured.Header, tables, a.format))
		},
	}
	addMetricFlag(command, &metrics)
	command.Flags().StringVar(&by, "by", "",
		"`AXIS` to set side by side: engine, profile, hardware or start (default: whatever differs)")
	command.Flags().StringVar(&reference, "reference", "",
		"the `VARIANT` that ratios are taken to (default: the first by name)")
	complete(command, "by", spread.Axes)
	return command
}
