package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
	"plumbline/cmd/internal/demo"
	"plumbline/data/config"
	"plumbline/model/words"
)

func (a *application) demoCommand() *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "demo",
		Short: "Open a review of built-in synthetic data",
		Long: "Write a synthetic project of ten models and twelve weeks to a scratch folder, " +
			"and open its second monthly review.",
		Example: `  plumbline demo
  plumbline demo --dir playground`,
		RunE: func(*cobra.Command, []string) error {
			dir, isNew, err := prepareDemo(dir)
			if err != nil {
				return fmt.Errorf("cannot make the demo: %w", err)
			}
			inDemo := app.Project{Inputs: a.project.Inputs, Strict: a.project.Strict, Listener: a}
			inDemo.Inputs.Config = ""
			inDemo.Inputs.Baselines = nil
			inDemo.Inputs.Results = nil
			if a.project.ReviewDir != "" {
				inDemo.ReviewDir, _ = filepath.Abs(a.project.ReviewDir)
			}
			if err := os.Chdir(dir); err != nil {
				return err
			}
			if isNew {
				if err := demo.Review(a.ctx); err != nil {
					return fmt.Errorf("cannot make the demo: %w", err)
				}
			}
			a.project = inDemo
			if err := a.project.Load(); err != nil {
				return err
			}
			a.as = cmp.Or(a.as, demo.Owner)
			if err := a.openScreen(); err != nil {
				return err
			}
			a.tell(fmt.Sprintf("The demo's synthetic data is in %s. Every command works there, "+
				"and `plumbline demo --dir %s` resumes.", dir, words.ShellQuote(dir)))
			return nil
		},
	}
	command.Flags().StringVar(&dir, "dir", "", "keep the demo in this `DIR`, and resume it if it is there")
	return command
}

// prepareDemo writes the demo to a new or empty folder, and leaves an earlier demo as it is.
func prepareDemo(dir string) (_ string, isNew bool, err error) {
	if dir == "" {
		if dir, err = os.MkdirTemp("", "plumbline-demo-"); err != nil {
			return "", false, err
		}
	}
	if settings, err := os.ReadFile(filepath.Join(dir, config.FileName)); err == nil && demo.Wrote(settings) {
		return dir, false, nil
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return "", false, fmt.Errorf("%s is not empty; give --dir a new folder", dir)
	}
	return dir, true, demo.Write(dir)
}
