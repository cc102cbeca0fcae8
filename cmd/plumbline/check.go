package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/cli"
	"plumbline/model/words"
)

func (a *application) checkCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check",
		Short: "For CI: all signed, nothing stale, the files as decided",
		Long: `Exit 1, listing what is missing, unless every model that needs it is signed or skipped, no
sign-off is stale, and the baseline files hold exactly what was decided.`,
		Example: `  plumbline check
  plumbline check --review .plumbline/2026-06-08 --format markdown`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			opened, err := a.open()
			if err != nil {
				return err
			}
			findings, err := opened.Check()
			if err != nil {
				return err
			}
			if err := a.print(cli.Check(findings, a.format)); err != nil || len(findings) == 0 {
				return err
			}
			problems := words.Count(len(findings), "problem")
			return finding{fmt.Errorf("the review in %s is not ready: %s", opened.Dir(), problems)}
		},
	}
}
