// Package warnings is the page that lists what was wrong with the input.
package warnings

import (
	"plumbline/tui/screen"
	"plumbline/tui/widget"
)

// About offers the page.
func About() screen.About {
	return screen.About{Key: widget.Binding{Keys: "!", Help: "warnings about the input"}}
}

// Open shows the review's warnings.
func Open(shell screen.Shell) {
	var paragraphs []string
	for _, warning := range shell.Review().Warnings {
		paragraphs = append(paragraphs, warning.File, "  "+warning.Message)
	}
	if len(paragraphs) == 0 {
		paragraphs = []string{"Every result file was read, and every run fits a case."}
	}
	shell.Push(screen.NewTextPage(shell, "Warnings about the input", paragraphs))
}
