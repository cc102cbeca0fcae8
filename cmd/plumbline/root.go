package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plumbline/model"
)

func (a *application) root() *cobra.Command {
	review := a.reviewCommand()
	root := &cobra.Command{
		Use:   "plumbline",
		Short: "Review performance baselines against nightly results",
		Long: `plumbline reads nightly benchmark results, proposes a new value for each baseline, lets
each model's owner accept, reject or override it, then edits the baseline files and writes
the PR body. With no command it opens the current review, starting one if there is none.

Exit codes: 0 done; 1 a failed check (check, gate, --fail-on, a stale apply); 2 bad usage or input.`,
		Example: `  plumbline demo
  plumbline --baselines tests/perf --results ../nightly
  plumbline plan --from 2026-06-01 --to 2026-06-08 --format json`,
		Version:           versionText(),
		RunE:              review.RunE,
		PersistentPreRunE: a.prepare,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	cobra.EnableCommandSorting = false
	root.SetVersionTemplate("plumbline {{.Version}}\n")
	root.SetFlagErrorFunc(usageError)
	a.addFlags(root)
	group(root, "To begin:",
		without(a.demoCommand(), "config baselines results"),
		without(a.initCommand(), tableFormats+"review as"),
		without(a.recordCommand(), ruleFlags+tableFormats+"baselines review from to builds history-weeks model as"),
		without(a.fetchCommand(), ruleFlags+tableFormats+"baselines review to builds history-weeks model as strict"),
	)
	group(root, "Every month:",
		review,
		without(a.planCommand(), "as"),
		without(a.startCommand(), tableFormats+"as"),
		without(a.statusCommand(), "baselines as"),
		without(a.triageCommand(), "as"),
		without(a.decideCommand(), tableFormats+"baselines"),
		without(a.excludeCommand(), tableFormats+"baselines"),
		without(a.acknowledgeCommand(), tableFormats+"baselines"),
		without(a.adoptCommand(), tableFormats+"baselines"),
		without(a.renameCommand(), ruleFlags+tableFormats+"as"),
		without(a.signCommand(), tableFormats+"baselines"),
		without(a.applyCommand(), tableFormats+"as"),
		without(a.reportCommand(), "as"),
		without(a.syncCommand(), ruleFlags+evidenceFlags+tableFormats+"model hardware as"),
		without(a.prCommand(), ruleFlags+evidenceFlags+tableFormats+"model hardware as"),
	)
	group(root, "Every morning:",
		without(a.nightlyCommand(), ruleFlags+"from builds as"),
		without(a.watchCommand(), ruleFlags+"from builds"),
		without(a.bisectCommand(), ruleFlags+"from builds as"),
		a.trackCommand(),
		without(a.untrackCommand(), ruleFlags+evidenceFlags+tableFormats+"baselines hardware strict as"),
	)
	group(root, "On a pull request:",
		without(a.gateCommand(), ruleFlags+"from builds"),
		without(a.checkCommand(), "as"),
		without(a.auditCommand(), "as"),
	)
	group(root, otherCommands,
		without(a.warningsCommand(), "as"),
		without(a.varianceCommand(), ruleFlags+"baselines as"),
		without(a.compareCommand(), ruleFlags+"baselines as"),
	)
	root.SetHelpCommandGroupID(otherCommands)
	root.SetCompletionCommandGroupID(otherCommands)
	return root
}

const otherCommands = "Now and then:"

// group adds the commands of one job, which the help lists under a title. Unless they say so, they take no arguments.
func group(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		if command.Args == nil && !command.HasSubCommands() {
			command.Args = takes(0, 0)
		}
		root.AddCommand(command)
	}
}

var needNoConfiguration = []string{"init", "demo", "help", "completion", cobra.ShellCompRequestCmd}

// prepare runs before every command.
func (a *application) prepare(command *cobra.Command, _ []string) error {
	tuneCollector(command.Name())
	path := strings.Fields(command.CommandPath()) // such as plumbline completion bash
	needsConfiguration := len(path) == 1 || !slices.Contains(needNoConfiguration, path[1])
	if err := a.project.Load(); err != nil && needsConfiguration {
		return err
	}
	in := &a.project.Inputs
	if err := a.parseDate("from", a.from, &in.From); err != nil {
		return err
	}
	if err := a.parseDate("to", a.to, &in.To); err != nil {
		return err
	}
	if err := in.Check(); err != nil {
		return err
	}
	if command.Name() != "apply" {
		a.services.Reviews.WarnIfHalfApplied(a.ctx)
	}
	a.warnOfUnused(command, "", command.Annotations[unusedAnnotation])
	if in.Rule.Policy == model.Guard {
		a.warnOfUnused(command, "with --policy guard", "margin")
	}
	return nil
}

func usageError(command *cobra.Command, err error) error {
	return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
}

// takes checks the number of arguments, and shows the command's form if it is wrong.
func takes(least, most int) cobra.PositionalArgs {
	return func(command *cobra.Command, arguments []string) error {
		if len(arguments) < least || len(arguments) > most {
			form := command.Parent().CommandPath() + " " + command.Use
			return usageError(command, fmt.Errorf("wrong number of arguments; the form is `%s`", form))
		}
		return nil
	}
}
