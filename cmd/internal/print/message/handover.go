package message

import (
	"plumbline/cmd/internal/app"
	"plumbline/model/words"
)

// Handover gives the shell commands that take the review to its PR, and a sentence that leads to them.
func Handover(handover app.Handover) (lead string, commands []string) {
	if handover.NewBranch != "" {
		commands = append(commands, "git switch -c "+words.ShellQuote(handover.NewBranch))
	}
	command := "plumbline pr"
	for _, flag := range handover.Flags {
		command += " " + words.ShellQuote(flag)
	}
	commands = append(commands, command)
	if !handover.InRepository {
		return "This folder is in no git repository. In one, this would open the PR:", commands
	}
	return "Next, to open the PR on GitHub, or bring it up to date:", commands
}
