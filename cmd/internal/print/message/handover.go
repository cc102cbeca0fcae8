package message

import (
	"strings"

	"plumbline/cmd/internal/app"
	"plumbline/model/words"
)

// Handover gives the shell commands that open the PR, and a sentence that leads to them.
func Handover(handover app.Handover) (lead string, commands []string) {
	const title = `"Update the performance baselines"`
	if handover.NewBranch != "" {
		commands = append(commands, "git switch -c "+words.ShellQuote(handover.NewBranch))
	}
	paths := make([]string, len(handover.Paths))
	for i, path := range handover.Paths {
		paths[i] = words.ShellQuote(path)
	}
	commands = append(commands,
		"git add -- "+strings.Join(paths, " "),
		"git commit -m "+title,
		"git push -u origin HEAD",
		"gh pr create --title "+title+" --body-file "+words.ShellQuote(handover.BodyFiles[0]),
	)
	for _, continuation := range handover.BodyFiles[1:] {
		commands = append(commands, "gh pr comment --body-file "+words.ShellQuote(continuation))
	}
	if !handover.InRepository {
		return "This folder is in no git repository. In one, these commands would open the PR:", commands
	}
	return "Next, these commands open the PR:", commands
}
