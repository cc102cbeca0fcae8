package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"plumbline/model/audit"
	"plumbline/model/words"
)

func (a *application) auditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "audit OLD...NEW | OLD NEW",
		Short: "Say what any baseline change loosens or removes",
		Long: `Compare two sets of baselines by identity.
OLD...NEW shows what the revision NEW changed since it left OLD, as a pull request does.
OLD NEW compares two folders, files or revisions as they are; so does OLD..NEW, for revisions.
It needs no review, and no results unless --verify is to check the new numbers against the rule.`,
		Example: `  plumbline audit origin/main...HEAD --format markdown
  plumbline audit origin/main...HEAD --verify --from 2026-06-01 --to 2026-06-08 --fail-on disagree
  plumbline audit old/ new/ --fail-on relax,removed`,
		Args: takes(1, 2),
	}
	kinds := failOnFlag(command,
		"exit 1 on these `KINDS`: relax, removed, changed, added, tighten, and with --verify, disagree",
		append(slices.Clone(audit.Kinds), audit.Disagree)...)
	verify := command.Flags().Bool("verify", false, "check each change against the rule and the results")
	a.addRepoFlag(command)
	command.RunE = func(_ *cobra.Command, sides []string) error {
		if !*verify {
			if slices.Contains(*kinds, audit.Disagree) {
				return errors.New("--fail-on disagree has nothing to go by; add --verify")
			}
			a.warnOfUnused(command, "without --verify", evidenceFlags+ruleFlags+"strict repo")
		}
		result, err := a.services.Audits.Audit(a.ctx, sides, *verify)
		if err != nil {
			return err
		}
		if err := a.print(a.out.Audit(result)); err != nil {
			return err
		}
		return cmp.Or(failOn(result.Matching(*kinds), "change"), failOnUnaudited(result, *kinds))
	}
	return command
}

func failOnUnaudited(result audit.Result, kinds []audit.Kind) error {
	if unread := result.UnreadChanges(); unread > 0 && len(kinds) > 0 {
		const unknown = "--fail-on may match what changed in %s that could not be read"
		return finding{fmt.Errorf(unknown, words.Count(unread, "path"))}
	}
	if unverified := result.Unverified(); unverified > 0 && slices.Contains(kinds, audit.Disagree) {
		const unknown = "--fail-on disagree may match %s that could not be verified"
		return finding{fmt.Errorf(unknown, words.Count(unverified, "change"))}
	}
	return nil
}
