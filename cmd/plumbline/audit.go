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
		Use:   "audit OLD...NEW | OLD NEW",
		Short: "Say what any baseline change loosens or removes",
		Long: `Compare two sets of baselines by identity. OLD...NEW shows what the revision NEW changed since it left OLD, as a
pull request does. OLD NEW compares two folders, files or revisions as they are; so does OLD..NEW, for revisions.
It needs no review and no results.`,
		Example: `  plumbline audit origin/main...HEAD --format markdown
  plumbline audit old/ new/ --fail-on relax,removed`,
		Args: takes(1, 2),
		RunE: func(_ *cobra.Command, sides []string) error {
			kinds, err := chooseEach("fail-on", failOn, audit.Kinds)
			if err != nil {
				return err
			}
			result, err := a.project.Audit(sides)
			if err != nil {
				return err
			}
			if err := a.print(cli.Audit(result, a.format)); err != nil {
				return err
			}
			if failing := result.Matching(kinds); failing > 0 {
				return finding{fmt.Errorf("--fail-on matches %s", words.Count(failing, "change"))}
			}
			if unread := result.UnreadChanges(); unread > 0 && len(kinds) > 0 {
				const unknown = "--fail-on may match what changed in %s that could not be read"
				return finding{fmt.Errorf(unknown, words.Count(unread, "path"))}
			}
			return nil
		},
	}
	command.Flags().StringSliceVar(&failOn, "fail-on", nil,
		"exit 1 on these `KINDS`: relax, removed, changed, added, tighten")
	complete(command, "fail-on", audit.Kinds)
	return command
}
