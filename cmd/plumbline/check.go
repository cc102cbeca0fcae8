package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/model/explain"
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
		RunE: func(*cobra.Command, []string) error {
			checked, err := a.services.Reviews.Check()
			if checked.Opened != nil {
				a.introduce(checked.Opened)
			}
			if err != nil {
				return err
			}
			if err := a.print(a.out.Check(checked.Findings)); err != nil {
				return err
			}
			if checked.Opened != nil {
				a.tell(explain.WithoutRuns(checked.Opened.Review))
			}
			if scope := a.project.Inputs.Scope; len(scope.Models) > 0 || scope.Hardware != "" {
				a.tell("Only what --model and --hardware name was checked.")
			}
			if len(checked.Findings) == 0 {
				return nil
			}
			problems := words.Count(len(checked.Findings), "problem")
			return finding{fmt.Errorf("the review in %s is not ready: %s", checked.Dir, problems)}
		},
	}
}
