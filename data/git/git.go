// Package git asks git the few things that plumbline needs. Without git, the answers are empty.
package git

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"plumbline/data/paths"
)

func run(input string, arguments ...string) ([]byte, error) {
	command := exec.Command("git", arguments...)
	command.Stdin = strings.NewReader(input)
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(string(failed.Stderr)))
	}
	return output, err
}

// WorkTree returns the top of the work tree that holds dir, or "".
func WorkTree(dir string) string {
	dir, err := paths.Abs(dir)
	for err == nil {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
		if filepath.Dir(dir) == dir {
			break
		}
		dir = filepath.Dir(dir)
	}
	return ""
}
