package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"plumbline/data/baseline"
	"plumbline/data/render/prbody"
	"plumbline/data/safefile"
	"plumbline/data/textfile"
)

func (a *app) reportCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use:   "report",
		Short: "Print or write the PR body",
		Long:  "Make the PR body, in GitHub markdown. What does not fit in 65,536 characters goes to numbered files beside --output, for comments.",
		Example: `  plumbline report --output body.md
  gh pr create --title "Update the baselines" --body-file body.md`,
		Args: takes(0, 0),
		RunE: func(*cobra.Command, []string) error {
			s, err := a.openAsFrozen()
			if err != nil {
				return err
			}
			pages, err := s.body()
			if err != nil {
				return err
			}
			if path != "" && path != "-" {
				return a.writePages(path, pages)
			}
			if len(pages) > 1 {
				a.tell(fmt.Sprintf("warning: this is part 1 of %d; give --output FILE to get the continuation files too", len(pages)))
			}
			return a.print([]byte(pages[0]))
		},
	}
	command.Flags().StringVarP(&path, "output", "o", "", "write to this `FILE`, and any continuations beside it")
	return command
}

func (a *app) writePages(path string, pages []string) error {
	// A device or a pipe, such as /dev/stdout, must be written to and never replaced.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		if len(pages) > 1 {
			return fmt.Errorf("the body has %d parts, and %s is not a file to put them beside; give --output a file", len(pages), path)
		}
		if err := os.WriteFile(path, []byte(pages[0]), 0o666); err != nil {
			return fmt.Errorf("cannot write %s: %w; give --output a file", path, textfile.Cause(err))
		}
		return nil
	}
	var files []safefile.File
	var lines []string
	for page, text := range pages {
		name := prbody.PartName(path, page)
		lines = append(lines, "Wrote "+name)
		if real, err := baseline.RealPath(name); err == nil && page == 0 {
			name = real
		}
		files = append(files, safefile.File{Path: name, Content: []byte(text)})
	}
	if err := safefile.Write(files...); err != nil {
		return err
	}
	removeLaterParts(path, len(pages))
	return a.say(lines...)
}

// removeLaterParts deletes the continuations that a longer body left behind.
func removeLaterParts(path string, pages int) {
	for page := pages; ; page++ {
		name := prbody.PartName(path, page)
		if old, err := os.ReadFile(name); err != nil || !prbody.IsContinuation(old) || os.Remove(name) != nil {
			return
		}
	}
}
