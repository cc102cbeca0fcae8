package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"plumbline/cmd/internal/app"
)

// defaultTimeout is long enough for a model to be loaded and served.
const defaultTimeout = time.Hour

func addMeasuringFlags(command *cobra.Command, into *app.Commands) {
	set := command.Flags()
	set.StringVar(&into.Run, "run", "", "shell `CMD` that prints results, or writes them under $PLUMBLINE_OUT")
	set.StringVar(&into.Setup, "setup", "", "shell `CMD` that runs once for each commit, before --run")
	set.DurationVar(&into.Timeout, "timeout", defaultTimeout, "stop a --setup or a --run after this `TIME`, as 90s")
}

// checkMeasuringFlags refuses an empty --run, and without one, the flags that need it.
func checkMeasuringFlags(command *cobra.Command, commands app.Commands, others ...string) error {
	if command.Flags().Changed("run") && strings.TrimSpace(commands.Run) == "" {
		return errors.New("--run is empty")
	}
	for _, flag := range append(others, "setup", "timeout", "max-runs") {
		if commands.Run == "" && command.Flags().Changed(flag) {
			return fmt.Errorf("--%s needs --run", flag)
		}
	}
	if commands.Timeout <= 0 {
		return errors.New("--timeout must be above 0")
	}
	return nil
}
