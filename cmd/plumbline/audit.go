package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"plumbline/data/render/cli"
	"plumbline/model/audit"
	"plumbline/model/words"
)

func (a *app) auditCommand() *cobra.Command {
	var failOn []string
	command := &cobra.Command{
		Use:   "audit OLD NEW",
		Short: "Say what any baseline change loosens or removes",
		Long: `Compare two sets of baselines by identity. OLD and NEW are folders, files or git revisions.
It needs no review and no results.`,
		Example: `  plumbline audit origin/main HEAD --format markdown
  plumbline audit old/ new/ --fail-on relax,removed`,
		Args: takes(2, 2),
		RunE: func(_ *cobra.Command, sides []string) error {
			kinds, err := chooseEach("fail-on", failOn, audit.Kinds)
			if err != nil {
				return err
			}
			result, err := a.project.Audit(sides[0], sides[1])
			if err != nil {
				return err
			}
			if err := a.print(cli.Audit(result, a.format)); err != nil {
				return err
			}
			if failing := result.Matching(kinds); failing > 0 {
				return finding{fmt.Errorf("--fail-on matches %s", words.Count(failing, "change"))}
			}
			return nil
		},
	}
	command.Flags().StringSliceVar(&failOn, "fail-on", nil,
		"exit 1 on these `KINDS`: relax, removed, changed, added, tighten")
	complete(command, "fail-on", audit.Kinds)
	return command
}
