package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"plumbline/cmd/internal/setup"
	"plumbline/data/config"
	"plumbline/data/results"
)

// Setup gives a project its configuration and its first baselines.
type Setup struct{ *Project }

// Init writes a first configuration from what it finds. Only force lets it replace one.
func (s Setup) Init(ctx context.Context, force bool) (setup.Outcome, error) {
	path := cmp.Or(s.Inputs.Config, config.FileName)
	if _, err := os.Lstat(path); err == nil && !force {
		return s.completeConfiguration(ctx, path)
	}
	if isOtherFile(path) {
		return setup.Outcome{}, fmt.Errorf("%s is not a configuration, so it is not replaced; check --config", path)
	}
	progress := &results.Progress{}
	done := s.Listener.Reading(progress)
	outcome, err := setup.Prepare(ctx, path, s.Inputs, progress)
	done()
	return s.writeSetup(outcome, err)
}

// completeConfiguration makes the first baselines for a configuration that names results alone.
func (s Setup) completeConfiguration(ctx context.Context, path string) (setup.Outcome, error) {
	settings, err := config.Load(path)
	if err != nil || settings.Baselines != nil || len(settings.Layouts) > 0 || len(settings.ResultPaths()) == 0 {
		return setup.Outcome{}, fmt.Errorf("%s already exists; edit it, or give --force to replace it", path)
	}
	return s.writeSetup(setup.Complete(ctx, settings, s.Inputs))
}

func (s Setup) writeSetup(outcome setup.Outcome, err error) (setup.Outcome, error) {
	if err != nil {
		return outcome, err
	}
	if err := s.checkWarnings(outcome.Header); err != nil {
		return outcome, err
	}
	return outcome, outcome.Write()
}

// isOtherFile reports whether path holds something that neither is a configuration nor is named like one.
func isOtherFile(path string) bool {
	_, err := config.Load(path)
	return err != nil && !errors.Is(err, fs.ErrNotExist) && filepath.Ext(path) != ".toml"
}
