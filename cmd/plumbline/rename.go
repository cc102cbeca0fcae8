package main

import (
	"errors"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/print/message"
	"plumbline/model"
)

func (a *application) renameCommand() *cobra.Command {
	var no bool
	command := &cobra.Command{
		Use:   "rename [OLD NEW] [--no]",
		Short: "Say that a test was renamed, and keep its history",
		Long: `Say that two names are one test's, so that its history, its reference and any known regression
carry over. They are vllm-omni's test names, two models' ids, or two configs. No baseline file is changed. The review
under way takes the answer in, on the builds that it has. With no names, list the open questions and the answers.`,
		Example: `  plumbline rename
  plumbline rename test_tts test_qwen3_tts
  plumbline rename short brief --model chat --no`,
		Args:              takes(0, 2),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, names []string) error {
			service := a.services.Renames
			if len(names) == 0 && !no {
				open, err := service.Open(a.ctx)
				if err != nil {
					return err
				}
				return a.say(message.Renames(open, service.Known())...)
			}
			if len(names) < 2 {
				return usageError(command, errors.New("give the old name and the new one"))
			}
			found, err := service.Find(a.ctx, names[0], names[1])
			if err != nil {
				return err
			}
			answers := model.Renames{Same: found}
			if no {
				answers = model.Renames{Different: found}
			}
			answered, err := service.Answer(a.ctx, answers)
			if err != nil {
				return err
			}
			return a.say(message.Answered(answered)...)
		},
	}
	command.Flags().BoolVar(&no, "no", false, "they are two tests; this also takes a yes back, and overrules git")
	return command
}
